import type { Job } from '../job.ts'

/** The way to an engine, on this thread or another. `#connect` is the one that suits the platform. */
export interface Connection {
  /** Runs one of `operations.ts`. */
  call(name: string, args: unknown[], job: Job): Promise<unknown>
  close(): void
}
