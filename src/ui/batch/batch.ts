import type { BatchOptions, MatchResult, Outline, Reading } from '../../index.ts'
import type { Library } from '../libraries/library.ts'
import { shelf } from '../libraries/shelf.ts'
import { Job } from '../shared/job.ts'
import { Model } from '../shared/model.ts'
import { pack, type Packed } from '../shared/packed.ts'
import type { PickedFile } from '../shared/pick-files.ts'
import { readFiles, type Leftovers } from '../shared/read-files.ts'
import { workspace } from '../shared/workspace.ts'

/** Below this confidence an answer is marked for a second look. */
const DOUBTFUL = 0.8

export interface Source {
  path: string
  file(): Promise<Blob>
  shape: Packed
  /** Empty unless there are several. */
  objects: Packed[]
}

export function sourceOf(path: string, file: Source['file'], { shape, objects, picture }: Reading): Source {
  const packed = (outline: Outline) => pack(outline, !!picture)
  return { path, file, shape: packed(shape), objects: objects.length > 1 ? objects.map(packed) : [] }
}

export interface Row {
  source: Source
  /** Which of the picture's objects this is, from 1. */
  object?: number
  shape: Packed
  result: MatchResult
  /** The outline of the best match, as it was in the library. */
  nearest?: Outline
  corrected?: string
}

export const isDoubtful = ({ corrected, result }: Row): boolean =>
  corrected === undefined && (result.label === null || result.confidence < DOUBTFUL)

export const nameOf = ({ source, object }: Row): string => (object ? `${source.path} #${object}` : source.path)

const blobOf = (bytes: () => Promise<Uint8Array>) => async () => new Blob([(await bytes()) as BufferSource])

const conditions = () => JSON.stringify([shelf.chosenId, shelf.current?.revision, workspace.options])

/** The files to classify, and what is known of each. */
export class Batch extends Model {
  readonly job = new Job()
  rows: Row[] = []
  leftovers: Leftovers = { failed: [], skipped: [] }
  sources: Source[] = []
  /** Whether each object in a picture has a row of its own. */
  isSplit = false
  hasUnsavedCorrections = false
  /** The library that gave the latest answers. */
  libraryName = ''
  /** By outline, so that they outlast classifying again. */
  readonly #corrections = new WeakMap<Packed, string>()
  #classifiedUnder = ''

  /** Whether the library or the settings have changed since some of the answers were given. */
  get isStale(): boolean {
    return this.rows.length > 0 && !this.job.isRunning && this.#classifiedUnder !== conditions()
  }

  /** Rows appear as they are ready, and stay if the rest is cancelled. */
  async add(picked: PickedFile[]): Promise<void> {
    await this.job.run('Classifying', async (options) => {
      const library = await this.#library()
      if (this.rows.length === 0) this.#classifiedUnder = conditions()
      for await (const files of readFiles(library.matcher, picked, this.leftovers, options)) {
        const sources = files.map(({ path, bytes, reading }) => sourceOf(path, blobOf(bytes), reading))
        this.rows = this.rows.concat(await this.#classify(library, sources, this.isSplit, {}))
        this.sources.push(...sources)
      }
    })
  }

  async classifyAgain(isSplit = this.isSplit, more: Source[] = []): Promise<void> {
    await this.job.run('Classifying', async (options) => {
      const [library, sources, under] = [await this.#library(), this.sources.concat(more), conditions()]
      const rows = await this.#classify(library, sources, isSplit, options)
      Object.assign(this, { rows, sources, isSplit })
      this.#classifiedUnder = under
    })
  }

  correct(row: Row, label: string): void {
    row.corrected = label
    this.#corrections.set(row.shape, label)
    this.hasUnsavedCorrections = true
    this.changed()
  }

  clear(): void {
    Object.assign(this, { rows: [], sources: [], leftovers: { failed: [], skipped: [] }, hasUnsavedCorrections: false })
    this.changed()
  }

  async #library(): Promise<Library> {
    const library = await shelf.ready()
    if (library.size > 0) return library
    throw new Error(`“${library.info.name}” is empty. Add labelled examples under Library, or choose another library.`)
  }

  async #classify(
    { matcher, info }: Library,
    sources: Source[],
    isSplit: boolean,
    options: BatchOptions,
  ): Promise<Row[]> {
    const items = sources.flatMap((source): Omit<Row, 'result'>[] =>
      isSplit && source.objects.length > 0
        ? source.objects.map((shape, i) => ({ source, shape, object: i + 1 }))
        : [{ source, shape: source.shape }],
    )
    const results = await matcher.matchMany(
      items.map(({ shape }) => shape),
      { ...workspace.options, ...options },
    )
    const best = await matcher.get([...new Set(results.flatMap(({ matches }) => matches[0]?.id ?? []))])
    const outlines = new Map(best.map(({ id, shape }) => [id, shape]))
    this.libraryName = info.name
    return items.map((item, i) => ({
      ...item,
      result: results[i],
      nearest: outlines.get(results[i].matches[0]?.id),
      corrected: this.#corrections.get(item.shape),
    }))
  }
}
