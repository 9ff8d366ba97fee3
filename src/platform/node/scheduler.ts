export { availableParallelism as countCores } from 'node:os'

/** Resolves once timers and messages have had a turn. */
export const nextTask = (): Promise<void> => new Promise((resolve) => setImmediate(resolve))

/** A timer that does not keep the process alive. Returns what cancels it. */
export function whenIdleFor(ms: number, action: () => void): () => void {
  const timer = setTimeout(action, ms).unref()
  return () => clearTimeout(timer)
}
