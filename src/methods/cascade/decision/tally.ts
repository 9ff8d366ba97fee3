/** Costs below this are the noise of pixels and files. */
export const NOISE = 0.05
/** A shape whose cost is this share more than the least has e times less say. A drawn query's costs lie closer together. */
const SOFTNESS = { rings: 0.1, strokes: 0.03, links: 0.1 }
/** A lead of more than this many e-foldings proves no more. */
const LONGEST_LEAD = 30
/** The cost of a rival that is always there in the margin, so that a library with one label has one too. */
const STRANGER_COST = 0.9

/** Neighbours name a label, by its number, together: where kinds are close, the nearest alone is often there by chance. */
export class Tally {
  /** The cost over which a neighbour's say falls by e. */
  readonly softness: number
  readonly #least: number
  readonly #examplesOf: (label: number) => number
  // A query fills over a hundred tallies, most with a few labels: lists are several times quicker than a map.
  readonly #labels: number[] = []
  readonly #weights: number[] = []
  readonly #says: number[] = []

  /** `examplesOf` tells how many shapes with a label could have had a say. */
  constructor(leastCost: number, costsOf: keyof typeof SOFTNESS, examplesOf: (label: number) => number) {
    this.#least = leastCost
    this.#examplesOf = examplesOf
    this.softness = SOFTNESS[costsOf] * (leastCost + NOISE)
  }

  add(label: number, cost: number): void {
    const labels = this.#labels
    let at = 0
    while (at < labels.length && labels[at] !== label) at++
    if (at === labels.length) {
      labels.push(label)
      // A plain sum would let a large label drown a small one, and a mean would count its far examples against it.
      this.#weights.push(1 / Math.sqrt(this.#examplesOf(label)))
      this.#says.push(0)
    }
    this.#says[at] += this.#weights[at] * this.#sayAt(cost)
  }

  /** Of two that tie, the one that was added first. */
  get winner(): number {
    const says = this.#says
    let best = 0
    for (let at = 1; at < says.length; at++) if (says[at] > says[best]) best = at
    return this.#labels[best]
  }

  /**
   * How far a label is ahead of the others, for the size of the costs: 0 in a tie with one, and about 4 at most. Rivals
   * count by the cube of their say, so that many far ones weigh less than one that is near.
   */
  leadOf(label: number): number {
    const cubes = this.#rivals(label, (share) => share * share * share)
    return Math.asinh(Math.min(LONGEST_LEAD, -Math.log(cubes) / 3))
  }

  /** The same as a difference in cost. */
  marginOf(label: number): number {
    const stranger = this.#sayAt(Math.max(STRANGER_COST, this.#least)) / this.#says[this.#labels.indexOf(label)]
    return -this.softness * Math.log(stranger + this.#rivals(label, (share) => share))
  }

  #sayAt(cost: number): number {
    return Math.exp((this.#least - cost) / this.softness)
  }

  /** The sum over the other labels of a function of their say as a share of this one's. */
  #rivals(label: number, weigh: (share: number) => number): number {
    const says = this.#says
    const own = this.#labels.indexOf(label)
    let sum = 0
    for (let at = 0; at < says.length; at++) if (at !== own) sum += weigh(says[at] / says[own])
    return sum
  }
}
