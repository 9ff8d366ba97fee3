/** Runs work one at a time, in the order asked. A failure holds up nothing after it. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve()

  /** Work whose signal is aborted while it waits leaves the queue at once. */
  async run<T>(work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    const earlier = this.#last
    let release!: () => void
    const released = new Promise<void>((resolve) => (release = resolve))
    this.#last = earlier.then(() => released)
    try {
      await (signal ? unlessAborted(earlier, signal) : earlier)
      return await work()
    } finally {
      release()
    }
  }
}

/** Settles as `work` does, or rejects as soon as the signal is aborted. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}
