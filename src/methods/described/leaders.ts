export interface Candidate {
  slot: number
  distance: number
  /** Which view of the query it is nearest to. */
  view: number
}

/** The k nearest shapes so far, and the nearest with another label than the first. Earlier slots win ties. */
export class Leaders {
  readonly best: Candidate[] = []
  readonly #k: number
  readonly #labels: readonly string[]
  #rival = Infinity

  constructor(k: number, labels: readonly string[]) {
    this.#k = k
    this.#labels = labels
  }

  /** The distance beyond which this shape would change nothing. */
  limitFor(slot: number): number {
    const last = this.best[this.#k - 1]?.distance ?? Infinity
    return this.#isRival(slot) ? Math.max(last, this.#rival) : last
  }

  offer(candidate: Candidate): void {
    const { best } = this
    if (this.#isRival(candidate.slot))
      this.#rival = Math.min(this.#rival, Math.max(candidate.distance, best[0].distance))
    best.splice(best.findLastIndex(({ distance }) => distance <= candidate.distance) + 1, 0, candidate)
    if (best.length > this.#k) best.pop()
  }

  /** From 0, where another label is as near, to 1. The rival is taken to be no farther than `farthest`. */
  lead(farthest: number): number {
    return Math.max(0, 1 - this.best[0]?.distance / Math.min(this.#rival, farthest)) || 0
  }

  #isRival(slot: number): boolean {
    return this.best.length > 0 && this.#labels[slot] !== this.#labels[this.best[0].slot]
  }
}
