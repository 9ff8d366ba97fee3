import type { Step } from './backend.ts'
import type { BackendName } from '../types.ts'

/** Timings of each back end before a class of job is settled. The best one counts: the first pays for compiling. */
const TRIALS = 3

const groupsIn = (steps: Step[]): number => steps.reduce((sum, step) => sum + step.groups, 1)

/** A class of job is the same stages and kernels on a similar amount of work. */
export const classOf = (steps: Step[]): string =>
  [Math.round(Math.log2(groupsIn(steps))), ...new Set(steps.map(({ stage, kernel }) => stage + kernel))].join()

/** Learns which back end is faster for each class of job, by timing real runs on both. */
export class Pacer {
  /** Milliseconds a workgroup. */
  readonly #timings = new Map<string, Record<BackendName, number[]>>()

  /** The back end to give these steps to, and where to say how long it took. */
  plan(steps: Step[]): { name: BackendName; record(ms: number): void } {
    const groups = groupsIn(steps)
    const key = classOf(steps)
    const timings = this.#timings.get(key) ?? { cpu: [], gpu: [] }
    this.#timings.set(key, timings)
    const untried = (['cpu', 'gpu'] as const).find((name) => timings[name].length < TRIALS)
    if (untried) return { name: untried, record: (ms) => timings[untried].push(ms / groups) }
    return { name: Math.min(...timings.gpu) < Math.min(...timings.cpu) ? 'gpu' : 'cpu', record: () => {} }
  }
}
