import { whenIdleFor } from '#platform/scheduler'
import { sendableBlob } from '#platform/threads'
import { toFailure } from '../../errors.ts'
import type { Connection } from '../transport/connection.ts'
import type { Job } from '../job.ts'
import { connectToThread } from '../transport/remote.ts'

/** An idle helper is kept this long for the next batch, and then gives its memory back. */
const IDLE_MS = 10_000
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

  get isIdle(): boolean {
    return this.#calls === 0 && !this.isStopped
  }

  async open(library?: Uint8Array): Promise<void> {
    await this.#call('open', async () => [{ backend: 'cpu', threads: 1, library }])
  }

  run(slice: string, items: unknown[], options: unknown): Promise<unknown> {
    return this.#call(slice, async () => [await Promise.all(items.map(sendable)), options])
  }

  /** Stops once idle: ending a thread while a native decoder works for it can crash the process. */
  retire(): void {
    this.isStopped = this.#isRetiring = true
    this.#keepAwake()
    if (this.#calls === 0) this.#connection.close()
  }

  async #call(name: string, args: () => Promise<unknown[]>): Promise<unknown> {
    this.#keepAwake()
    this.#calls++
    try {
      const job: Job = { signal: new AbortController().signal, report: () => {}, take: async () => [] }
      return await this.#connection.call(name, await args(), job)
    } catch (error) {
      if (name === 'open' || toFailure(error).code === 'worker-failed') this.retire()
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
  return { ...(item as object), shape: await sendableBlob(shape) }
}
