import { unlessAborted, type Job } from './job.ts'

/** Runs work one at a time, in the order asked. A cancelled job leaves the queue at once. */
export class Lock {
  #last: Promise<unknown> = Promise.resolve()

  async run<T>({ signal }: Job, work: () => T | Promise<T>): Promise<T> {
    const earlier = this.#last
    let release!: () => void
    const released = new Promise<void>((resolve) => (release = resolve))
    this.#last = earlier.then(() => released)
    try {
      await unlessAborted(earlier, signal)
      return await work()
    } finally {
      release()
    }
  }
}
