import { nextTask } from '#platform/scheduler'
import type { Failure } from '../errors.ts'
import type { Tick } from '../library/method.ts'
import type { Shape } from '../types.ts'

/** A caller's shape on its way to the engine, or why it cannot go. */
export type Parcel = { shape: Shape } | { error: Failure }

/** The caller's side of one operation, on whichever thread the caller is. */
export interface Job {
  /** Its reason is the error to end with. */
  signal: AbortSignal
  /** Progress, or a partial result. */
  report(...news: unknown[]): void
  /** Some of a batch's shapes. They are fetched as needed, so a large batch is never copied whole. */
  take(from: number, to: number): Promise<Parcel[]>
}

/** The longest that work runs before messages, timers and other callers get a turn: less than a frame. */
const YIELD_AFTER_MS = 12
let lastYield = 0

/** Long work awaits this often. It throws once the job is cancelled. */
export async function yieldToEvents({ signal }: Job): Promise<void> {
  if (performance.now() - lastYield > YIELD_AFTER_MS) {
    await nextTask()
    lastYield = performance.now()
  }
  signal.throwIfAborted()
}

/** Marks a report as one for `onPrepare`. One goes out for every so many shapes. */
export const PREPARING = 'preparing'
const SHAPES_A_REPORT = 64

export const tickOf =
  (job: Job): Tick =>
  (done, total) => {
    if (done && done % SHAPES_A_REPORT === 0) job.report(PREPARING, done, total)
    return yieldToEvents(job)
  }

/** Reports a job's progress in whole steps up to `total`, each step once. */
export function reporterOf(job: Job, total: number): (done?: number, all?: number) => void {
  let reported = 0
  return (done = 0, all = 1) => {
    const now = Math.floor((total * done) / all)
    if (now > reported) job.report((reported = now), total)
  }
}

/** The same as a tick, which yields to events. */
export function progressOf(job: Job, total: number): Tick {
  const report = reporterOf(job, total)
  return (done, all) => {
    report(done, all)
    return yieldToEvents(job)
  }
}
