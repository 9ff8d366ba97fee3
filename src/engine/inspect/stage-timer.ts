import { words, type Backend, type Scratch, type Step } from '../../backend/backend.ts'

/**
 * A back end that adds up the time of each stage. Scratch memory lasts for one run only, so a stage cannot run by
 * itself: its time is what it adds to a run of the stages before it.
 */
export class StageTimer implements Backend {
  readonly name: Backend['name']
  readonly ms = new Map<string, number>()
  /** All the time spent in `run`, repeats included. */
  spentMs = 0
  readonly #inner: Backend

  constructor(inner: Backend) {
    this.name = inner.name
    this.#inner = inner
  }

  async run(steps: Step[], read: Scratch[]): Promise<Int32Array[]> {
    let blocks: Int32Array[] | undefined
    let before = 0
    for (const [i, { stage }] of steps.entries()) {
      if (steps[i + 1]?.stage === stage) continue
      const start = performance.now()
      // Reading one word makes a GPU finish its work.
      blocks = await this.#inner.run(steps.slice(0, i + 1), i + 1 === steps.length ? read : [words(1)])
      const ms = performance.now() - start
      this.ms.set(stage, (this.ms.get(stage) ?? 0) + ms - before)
      this.spentMs += before = ms
    }
    return blocks ?? this.#inner.run(steps, read)
  }
}
