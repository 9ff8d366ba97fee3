import type { Listing, ShapeFile } from '../../../files.ts'
import type { BatchOptions, Outline } from '../../../index.ts'
import { readPacked } from '../../../inspect.ts'
import type { PickedFile } from '../../io/pick-files.ts'
import { listFiles, pathOf, readFiles, type Leftovers } from '../../io/read-files.ts'
import type { Library } from '../../state/libraries/library.ts'
import type { Picture } from '../../state/workspace.ts'
import { areSameOutline, pack } from '../../util/packed.ts'
import { classify, filledLibrary } from './classify.ts'
import { fingerprintOf, lieAlike, recogniser, without } from './same-file.ts'
import { nameOf, sourceOf, type Source } from './source.ts'
import type { LeftoversChange, SourceChange, Table } from './table.ts'

type Options = Required<BatchOptions>

/** A file that is dropped again leaves the lists, until it is known what becomes of it this time. */
const announced =
  (picked: PickedFile[], { files, failed, skipped, reasons }: Listing): LeftoversChange =>
  (old) => {
    const names = files.map(pathOf)
    const paths = [...names, ...skipped, ...[...picked, ...files, ...failed].map(({ path }) => path)]
    return {
      failed: [...without(old.failed, ({ path }) => path, paths), ...failed],
      skipped: [...without(old.skipped, String, paths), ...skipped],
      reasons: new Map([...(old.reasons ?? []), ...reasons]),
      waiting: [...without(old.waiting, String, paths), ...names],
    }
  }

/** Brings files into the table. */
export class Intake {
  /** By the source's key. Pictures are too large to store, so other tabs and later visits have only their outlines. */
  readonly files = new Map<string, () => Promise<Blob>>()
  /** The files of the latest drop that had a row already. */
  known: NonNullable<Leftovers['known']> = []
  /** Whether the pictures that are added get a row for each object. */
  isSplit = false
  /** The files that this tab was given and has not got to, with their places. */
  readonly #rest = new Map<ShapeFile, Source['order']>()
  readonly #table: Table

  constructor(table: Table) {
    this.#table = table
  }

  /** Those of the waiting files that need not be dropped again. */
  get atHand(): ShapeFile[] {
    const waiting = new Set(this.#rest.size > 0 ? this.#table.leftovers.waiting : [])
    return [...this.#rest.keys()].filter((file) => waiting.has(pathOf(file)))
  }

  async add(picked: PickedFile[], options: Options): Promise<void> {
    const library = await filledLibrary()
    const listing = await listFiles(picked, options)
    await this.#table.load()
    const { waiting } = this.#table.leftovers
    const time = Date.now()
    const again = new Set(listing.files.map(pathOf))
    for (const file of this.#rest.keys()) if (again.has(pathOf(file))) this.#rest.delete(file)
    listing.files.forEach((file, i) => this.#rest.set(file, [time, i]))
    this.known = []
    await this.#table.update([], announced(picked, listing))
    await this.#take(library, listing.files, waiting, options)
  }

  async resume(options: Options): Promise<void> {
    await this.#take(await filledLibrary(), this.atHand, this.#table.leftovers.waiting, options)
  }

  /** For a picture from another view: the source that has these very objects of that file, or else a new one. */
  async sourceFor(path: string, shape: Outline, from: Picture): Promise<Source> {
    const { objects, file, corrections: _, doubt, ...picture } = from
    await this.#table.load()
    const fingerprint = await fingerprintOf(new Uint8Array(await file.arrayBuffer()))
    const reading = { shape: pack(shape), objects: objects.map(pack), picture, doubt }
    const isSame = (other: Source) =>
      other.fingerprint === fingerprint &&
      other.objects.length === objects.length &&
      other.objects.every((row, i) => areSameOutline(row.shape, reading.objects[i]))
    const time = Date.now()
    const source =
      [...this.#table.sources.values()].find(isSame) ??
      sourceOf(`${fingerprint} ${time}`, { path, fingerprint, order: [time, 0] }, reading)
    this.files.set(source.key, async () => file)
    return source
  }

  /** Rows are stored as they are ready, each in the transaction that takes its file off the waiting list. */
  async #take(library: Library, files: ShapeFile[], waited: string[], options: Options): Promise<void> {
    const before = new Set(this.#table.sources.values())
    const recognise = recogniser([...before], waited)
    const read = async (file: ShapeFile): Promise<Source[]> => {
      const { path, key, id, unit } = file
      const shape = await file.shape()
      const fingerprint = await fingerprintOf(shape)
      const origin = { path, key, id, unit, fingerprint, order: this.#rest.get(file)! }
      let source = recognise(pathOf(file), fingerprint)
      if (!source?.fingerprint) {
        const reading = await readPacked(library.matcher, shape)
        if (!source || !lieAlike(source.whole.shape, reading.shape))
          source = sourceOf(`${fingerprint} ${pathOf(file)}`, origin, reading)
      }
      const isKnown = before.has(source)
      if (shape instanceof Uint8Array)
        this.files.set(source.key, async () => new Blob([(await file.bytes()) as BufferSource]))
      if (isKnown) this.known.push({ path: pathOf(file), as: nameOf(source.whole) })
      return isKnown ? [] : [{ ...source, isSplit: this.isSplit }]
    }
    for await (const { results, failed, group } of readFiles(files, read, options)) {
      const sources = results.flat()
      const answers = await classify(library, sources, { signal: options.signal })
      const changes = sources.map((source, i): SourceChange => [source.key, (old) => old ?? answers[i](source)])
      const done = new Set(group.map(pathOf))
      await this.#table.update(changes, (old) => ({
        ...old,
        failed: [...old.failed.filter(({ path }) => !done.has(path)), ...failed],
        waiting: old.waiting.filter((path) => !done.has(path)),
      }))
      for (const file of group) this.#rest.delete(file)
    }
  }
}
