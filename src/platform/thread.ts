import type { Endpoint } from 'comlink'

/** A worker that runs `engine/worker.ts`. */
export interface Thread {
  endpoint: Endpoint
  /** Whether the thread keeps a Node process alive. */
  hold(busy: boolean): void
  stop(): void
}
