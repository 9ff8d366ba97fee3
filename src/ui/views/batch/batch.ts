import type { BatchOptions, Outline, Reading, SegmentOptions } from '../../../index.ts'
import { shelf } from '../../state/libraries/shelf.ts'
import { byName } from '../../util/format.ts'
import { Task } from '../../state/task.ts'
import { Model } from '../../state/model.ts'
import { pack } from '../../util/packed.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { readFiles, type Leftovers } from '../../io/read-files.ts'
import { classify, conditions, filledLibrary } from './classify.ts'
import { load, save } from './saved.ts'
import { rowsOf, sourceOf, type Row, type Source } from './source.ts'

/** The files to classify, and what is known of each. Every change is stored as it is made. */
export class Batch extends Model {
  readonly job = new Task()
  readonly sources = new Map<string, Source>()
  /** By the source's key. Pictures are too large to store, so after a reload only their outlines are left. */
  readonly files = new Map<string, () => Promise<Blob>>()
  rows: Row[] = []
  leftovers: Leftovers = { failed: [], skipped: [] }
  /** Whether the pictures that are added get a row for each object. */
  isSplit = false
  /** Whether the browser has refused to store some of the table. */
  isUnsaved = false
  readonly #restored = this.#restore().catch(console.warn)

  /** Whether the library or the settings have changed since some of the answers were given. */
  get isStale(): boolean {
    const now = conditions()
    return !!shelf.current && !this.job.isRunning && [...this.sources.values()].some((each) => each.conditions !== now)
  }

  /** Rows appear as they are ready, and stay if the rest is cancelled. */
  async add(picked: PickedFile[]): Promise<void> {
    await this.#run(async (options) => {
      const found: Leftovers = { failed: [], skipped: [] }
      for await (const files of readFiles((await filledLibrary()).matcher, picked, found, options)) {
        const sources = files.map(({ path, bytes, reading }) =>
          this.#sourceFor(path, reading, async () => new Blob([(await bytes()) as BufferSource])),
        )
        this.#note(
          found,
          files.map(({ path }) => path),
        )
        this.#keep(await classify(sources))
      }
      this.#note(found)
      this.#keep([])
    })
  }

  /** Gives each object in a picture a row of its own. */
  async addObjects(name: string, reading: Reading, file: Blob): Promise<void> {
    await this.#run(async (options) =>
      this.#keep(await classify([this.#sourceFor(name, reading, async () => file)], options, true)),
    )
  }

  async classifyAgain(sources = [...this.sources.values()], isSplit?: boolean): Promise<void> {
    await this.#run(async (options) => this.#keep(await classify(sources, options, isSplit)))
  }

  async split(isSplit: boolean): Promise<void> {
    this.isSplit = isSplit
    await this.classifyAgain(
      [...this.sources.values()].filter(({ objects }) => objects.length > 0),
      isSplit,
    )
  }

  /** Without a label, the row goes back to the matcher's answer. */
  correct(row: Row, label: string | undefined): void {
    row.corrected = label
    this.#keep([this.sources.get(row.key)!])
  }

  async redraw(row: Row, shape: Outline, corrections: SegmentOptions): Promise<void> {
    const source = this.sources.get(row.key)
    if (!source) throw new Error('That row is no longer in the Batch table.')
    Object.assign(row, { shape: pack(shape, true), corrections })
    await this.classifyAgain([source])
  }

  clear(): void {
    const removed = [...this.sources.values()]
    this.sources.clear()
    this.files.clear()
    this.leftovers = { failed: [], skipped: [] }
    this.isUnsaved = false
    this.#keep([], removed)
  }

  #run(work: (options: Required<BatchOptions>) => Promise<void>): Promise<void> {
    return this.job.run('Classifying', (options) => this.#restored.then(() => work(options)))
  }

  /** A file that is here already keeps its rows, with all that the user did to them. */
  #sourceFor(path: string, reading: Reading, file: () => Promise<Blob>): Source {
    const source = sourceOf(path, reading)
    this.files.set(source.key, file)
    return this.sources.get(source.key) ?? { ...source, isSplit: this.isSplit }
  }

  /** A file that is dropped twice is listed once, and one that has been mended is no longer listed. */
  #note(found: Leftovers, mended: string[] = []): void {
    const failed = new Map([...this.leftovers.failed, ...found.failed.splice(0)].map((file) => [file.path, file]))
    for (const path of mended) failed.delete(path)
    const skipped = new Set([...this.leftovers.skipped, ...found.skipped.splice(0)])
    this.leftovers = { failed: [...failed.values()], skipped: [...skipped] }
  }

  async #restore(): Promise<void> {
    const { sources, leftovers = this.leftovers } = await load()
    this.leftovers = leftovers
    this.#show(sources.sort((a, b) => byName(a.key, b.key)))
  }

  #keep(changed: Source[], removed: Source[] = []): void {
    this.#show(changed)
    save(changed, removed, this.leftovers).catch(() => {
      this.isUnsaved = true
      this.changed()
    })
  }

  #show(changed: Source[]): void {
    for (const source of changed) this.sources.set(source.key, source)
    this.rows = [...this.sources.values()].flatMap(rowsOf)
    this.changed()
  }
}
