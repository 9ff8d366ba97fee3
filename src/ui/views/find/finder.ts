import { ShapevoteError, type LocateOptions, type Box, type Point } from '../../../index.ts'
import type { Survey } from '../../../inspect.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { messageOf } from '../../util/format.ts'
import { Task } from '../../state/task.ts'
import { Model } from '../../state/model.ts'
import { notices } from '../../state/notices.ts'
import { oneAtATime } from '../../util/one-at-a-time.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { exampleScene } from '../../state/example-scene.ts'
import { specimenOf, surveyFor, type Specimen } from './specimen.ts'

export type Options = Required<
  Omit<LocateOptions, 'threshold' | 'like' | 'previous' | 'frame' | 'onProgress' | 'signal'>
>

export interface Finding extends Survey {
  picture: PickedFile
  /** What was looked for, if not the library's shapes. */
  specimen: Specimen | null
  ms: number
}

/** What the open library finds in a picture, kept up to date with one search in flight. */
export class Finder extends Model {
  readonly job = new Task()
  finding: Finding | null = null
  options: Options = {
    minScore: 0.5,
    maxMatches: Infinity,
    maxOverlap: 1,
    angle: [-180, 180],
    scale: [0, Infinity],
    mirror: true,
    invert: false,
  }
  /** An object of the picture, which is looked for in place of the library's shapes. */
  specimen: Specimen | null = null
  #own: PickedFile | undefined
  #example: PickedFile | undefined
  #library: unknown[] = []

  /** Without a picture, a new example. */
  open(picture?: PickedFile): Promise<void> {
    this.#own = picture
    this.#example = undefined
    this.specimen = null
    return this.set({ invert: false, maxMatches: Infinity })
  }

  /** Looks for the like of the object at a point, of what a box holds, or of a typical object. */
  async pick(at?: Point | Box): Promise<void> {
    const { matcher } = await shelf.ready()
    const picture = this.finding?.picture
    try {
      if (picture)
        this.specimen =
          at && 'x' in at ? at : await specimenOf(matcher, picture.file, { at, invert: this.options.invert })
    } finally {
      this.changed()
    }
    await this.#search()
  }

  useLibrary(): Promise<void> {
    this.specimen = null
    return this.set({})
  }

  set(options: Partial<Options>): Promise<void> {
    this.options = { ...this.options, ...options }
    this.changed()
    return this.#search()
  }

  /** Call it whenever the library may have changed. */
  async refresh(): Promise<void> {
    const library = [shelf.current, shelf.current?.revision, shelf.backend]
    if (library.every((part, i) => part === this.#library[i])) return
    if (library[0] !== this.#library[0]) [this.#example, this.specimen] = [undefined, null]
    this.#library = library
    await this.#search()
  }

  readonly #search = oneAtATime(async () => {
    const library = await shelf.ready()
    const picture = this.#own ?? (library.size > 0 ? (this.#example ??= await exampleScene(library)) : undefined)
    if (!picture) {
      this.finding = null
      return this.changed()
    }
    const { specimen } = this
    try {
      const start = performance.now()
      // The view cuts the list short, so that it can say how many there are.
      const result = await this.job.run('Searching', (hooks) =>
        surveyFor(specimen, library.matcher, picture.file, { ...this.options, ...hooks }),
      )
      if (result) {
        this.finding = { ...result, picture, specimen, ms: performance.now() - start }
        notices.dismissError()
      } else this.#keepShown(picture, specimen)
    } catch (error) {
      // The library was opened afresh meanwhile, which searches again.
      if (error instanceof ShapevoteError && error.code === 'disposed') return
      this.#keepShown(picture, specimen)
      throw new Error(`${picture.path}: ${messageOf(error)}`, { cause: error })
    } finally {
      this.changed()
    }
  })

  /** After a search that gave nothing, what is in view is what the next one is about, unless more was asked meanwhile. */
  #keepShown(picture: PickedFile, specimen: Specimen | null): void {
    if (picture !== (this.#own ?? this.#example) || specimen !== this.specimen) return
    this.#own = this.finding?.picture === this.#example ? undefined : this.finding?.picture
    this.specimen = this.finding?.specimen ?? null
  }
}
