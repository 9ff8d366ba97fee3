import { helperMemoryBytes } from '#platform/threads'
import { Helper } from './helper.ts'
import type { Job } from '../job.ts'

/** What a pool needs of the engine that it serves. */
interface Host {
  readonly revision: number
  readonly threads: number
  readonly isDisposed: boolean
  saveLibrary(job: Job): Promise<Uint8Array>
}

/** An engine's helpers, started as they are needed. */
export class Pool {
  readonly #engine: Host
  readonly #helpers: Helper[] = []

  constructor(engine: Host) {
    this.#engine = engine
  }

  /** Readies the helpers numbered `from` to `to`. Each promise gives null if its helper cannot start. */
  async enlist(job: Job, from: number, to: number, withLibrary: boolean): Promise<Promise<Helper | null>[]> {
    const { revision } = this.#engine
    const joining: Promise<Helper | null>[] = []
    let copy: Uint8Array | undefined
    for (let i = from; i < to; i++) {
      const isCurrent = this.#helpers[i]?.revision === revision && !this.#helpers[i].isStopped
      if (withLibrary && !isCurrent) copy ??= await this.#engine.saveLibrary(job)
      if (this.#engine.isDisposed || (copy && (i + 1) * copy.length > helperMemoryBytes())) break
      joining.push(this.#ready(i, isCurrent ? undefined : copy).catch(() => null))
    }
    return joining
  }

  /** A helper with nothing to do, if there is one. Otherwise it starts another, within the limit, for next time. */
  spare(): Helper | undefined {
    const idle = this.#helpers.find((helper) => helper.isIdle)
    const stopped = this.#helpers.findIndex((helper) => helper.isStopped)
    const free = stopped < 0 ? this.#helpers.length : stopped
    if (!idle && free < this.#engine.threads - 1 && !this.#engine.isDisposed) this.#ready(free).catch(() => {})
    return idle
  }

  dispose(): void {
    for (const helper of this.#helpers) helper.retire()
  }

  async #ready(i: number, copy?: Uint8Array): Promise<Helper> {
    const { revision } = this.#engine
    const isNew = this.#helpers[i]?.isStopped ?? true
    const helper = isNew ? (this.#helpers[i] = new Helper()) : this.#helpers[i]
    if (isNew || copy) await helper.open(copy)
    if (copy) helper.revision = revision
    return helper
  }
}
