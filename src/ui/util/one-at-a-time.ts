/** Runs `work` on request, never twice at once. However many requests come meanwhile, it runs once more. */
export function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let running = false
  let wanted = false
  return async () => {
    wanted = true
    if (running) return
    running = true
    try {
      while (wanted) {
        wanted = false
        await work()
      }
    } finally {
      running = false
    }
  }
}
