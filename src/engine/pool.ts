import { whenIdleFor } from '#platform/scheduler'
import { sendableBlob } from '#platform/threads'
import type { Connection } from './connection.ts'
import type { Engine } from './engine.ts'
import type { Job } from './job.ts'
import { connectToThread } from './remote.ts'

/** An idle helper is kept this long for the next batch, and then gives its memory back. */
const IDLE_MS = 10_000
/** The most that the helpers' copies of the library may take together. */
const COPIES_BYTES = 2 ** 30
/** A larger file is read where the batch runs, which can refuse it without loading it. */
const LARGEST_SENT_FILE_BYTES = 2 ** 28

/** Another engine, on its own thread, that takes slices of batches. */
export class Helper {
  /** Of the library that it holds a copy of. */
  revision = -1
  isStopped = false
  readonly #connection: Connection = connectToThread()
  #calls = 0
  #isRetiring = false
  #keepAwake = () => {}

  async open(library?: Uint8Array): Promise<void> {
    await this.#call('open', [{ backend: 'cpu', threads: 1, library }])
  }

  async run(slice: string, items: unknown[], options: unknown): Promise<unknown> {
    return this.#call(slice, [await Promise.all(items.map(sendable)), options])
  }

  /** Stops once idle: ending a thread while a native decoder works for it can crash the process. */
  retire(): void {
    this.isStopped = this.#isRetiring = true
    this.#keepAwake()
    if (this.#calls === 0) this.#connection.close()
  }

  async #call(name: string, args: unknown[]): Promise<unknown> {
    this.#keepAwake()
    this.#calls++
    try {
      const job: Job = { signal: new AbortController().signal, report: () => {}, take: async () => [] }
      return await this.#connection.call(name, args, job)
    } catch (error) {
      this.retire()
      throw error
    } finally {
      this.#calls--
      if (this.#isRetiring) this.retire()
      else if (this.#calls === 0) this.#keepAwake = whenIdleFor(IDLE_MS, () => this.retire())
    }
  }
}

async function sendable(item: unknown): Promise<unknown> {
  const { shape } = item as { shape?: unknown }
  if (!(shape instanceof Blob)) return item
  if (shape.size > LARGEST_SENT_FILE_BYTES) throw new RangeError('The file is too large to send.')
  return { shape: await sendableBlob(shape) }
}

export class Pool {
  readonly #engine: Engine
  readonly #helpers: Helper[] = []
  #isDisposed = false

  constructor(engine: Engine) {
    this.#engine = engine
  }

  /** Readies the helpers numbered `from` to `to`. Each promise gives null if its helper cannot start. */
  async enlist(job: Job, from: number, to: number, withLibrary: boolean): Promise<Promise<Helper | null>[]> {
    const { revision } = this.#engine
    const joining: Promise<Helper | null>[] = []
    let copy: Uint8Array | undefined
    for (let i = from; i < to; i++) {
      const isCurrent = this.#helpers[i]?.revision === revision && !this.#helpers[i].isStopped
      if (withLibrary && !isCurrent) copy ??= await this.#engine.use(job, (library) => library.save(job))
      if (this.#isDisposed || (copy && (i + 1) * copy.length > COPIES_BYTES)) break
      joining.push(this.#ready(i, isCurrent ? undefined : copy, revision).catch(() => null))
    }
    return joining
  }

  dispose(): void {
    this.#isDisposed = true
    for (const helper of this.#helpers) helper.retire()
  }

  async #ready(i: number, copy: Uint8Array | undefined, revision: number): Promise<Helper> {
    const isNew = this.#helpers[i]?.isStopped ?? true
    const helper = isNew ? (this.#helpers[i] = new Helper()) : this.#helpers[i]
    if (isNew || copy) await helper.open(copy)
    if (copy) helper.revision = revision
    return helper
  }
}
