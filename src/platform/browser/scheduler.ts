export const countCores = (): number => navigator.hardwareConcurrency

/** Resolves once messages have had a turn. A timer would add 4 ms, and far more in a hidden tab. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  return new Promise((resolve) => {
    port1.addEventListener('message', () => resolve(port1.close()))
    port1.start()
    port2.postMessage(null)
  })
}

/** Returns what cancels the timer. */
export function whenIdleFor(ms: number, action: () => void): () => void {
  const timer = setTimeout(action, ms)
  return () => clearTimeout(timer)
}
