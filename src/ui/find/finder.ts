import { ShapevoteError, type LocateOptions } from '../../index.ts'
import { survey, type Survey } from '../../inspect.ts'
import { shelf } from '../libraries/shelf.ts'
import { messageOf } from '../shared/format.ts'
import { Job } from '../shared/job.ts'
import { Model } from '../shared/model.ts'
import { notices } from '../shared/notices.ts'
import { oneAtATime } from '../shared/one-at-a-time.ts'
import type { PickedFile } from '../shared/pick-files.ts'
import { exampleScene } from './example.ts'

export type Options = Required<Omit<LocateOptions, 'threshold' | 'onProgress' | 'signal'>>

export interface Finding extends Survey {
  picture: PickedFile
  ms: number
}

/** What the open library finds in a picture, kept up to date with one search in flight. */
export class Finder extends Model {
  readonly job = new Job()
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
  #own: PickedFile | undefined
  #example: PickedFile | undefined
  #library: unknown[] = []

  /** Without a picture, a new example. */
  open(picture?: PickedFile): Promise<void> {
    this.#own = picture
    this.#example = undefined
    return this.set({ invert: false })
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
    if (library[0] !== this.#library[0]) this.#example = undefined
    this.#library = library
    await this.#search()
  }

  readonly #search = oneAtATime(async () => {
    const library = await shelf.ready()
    if (library.size === 0) {
      this.finding = null
      return this.changed()
    }
    const picture = this.#own ?? (this.#example ??= await exampleScene(library))
    try {
      const start = performance.now()
      const result = await this.job.run('Searching', (hooks) =>
        survey(library.matcher, picture.file, { ...this.options, ...hooks }),
      )
      if (result) this.finding = { ...result, picture, ms: performance.now() - start }
      if (result) notices.dismissError()
    } catch (error) {
      // The library was opened afresh meanwhile, which searches again.
      if (error instanceof ShapevoteError && error.code === 'disposed') return
      // What was showing stays.
      const shown = this.finding?.picture
      this.#own = shown === this.#example ? undefined : shown
      throw new Error(`${picture.path}: ${messageOf(error)}`, { cause: error })
    }
    this.changed()
  })
}
