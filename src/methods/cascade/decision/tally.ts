/** Costs below this are the noise of pixels and files. */
export const NOISE = 0.05
/** A shape whose cost is this share more than the least has e times less say. A drawn query's costs lie closer together. */
const SOFTNESS = { rings: 0.1, strokes: 0.04, links: 0.1 }
/** A label's say is divided by its number of examples to this power: at 0 a large label drowns a small one. */
const EVENING = 0.5
/** In the lead, rivals count by this power of their say, so that many far ones weigh less than one that is near. */
const SHARPNESS = 3
/** A lead of more than this many e-foldings proves no more. */
const LONGEST_LEAD = 30
/** The cost of a rival that is always there in the margin, so that a library with one label has one too. */
const STRANGER_COST = 0.9

/** Neighbours name a label together: where kinds are close, the nearest one alone is often there by chance. */
export class Tally {
  /** The cost over which a neighbour's say falls by e. */
  readonly softness: number
  readonly #least: number
  readonly #says = new Map<string, number>()

  constructor(leastCost: number, costsOf: keyof typeof SOFTNESS) {
    this.#least = leastCost
    this.softness = SOFTNESS[costsOf] * (leastCost + NOISE)
  }

  /** `examples` is how many shapes with this label could have had a say. */
  add(label: string, cost: number, examples: number): void {
    this.#says.set(label, (this.#says.get(label) ?? 0) + this.#sayAt(cost) / examples ** EVENING)
  }

  /** Of two that tie, the one that was added first. */
  get winner(): string {
    let [winner, most] = ['', -1]
    for (const [label, say] of this.#says) if (say > most) [winner, most] = [label, say]
    return winner
  }

  /** How far a label is ahead of the others, for the size of the costs: 0 in a tie with one, and about 4 at most. */
  leadOf(label: string): number {
    return Math.asinh(Math.min(LONGEST_LEAD, -Math.log(this.#rivals(label, SHARPNESS)) / SHARPNESS))
  }

  /** The same as a difference in cost. */
  marginOf(label: string): number {
    const stranger = this.#sayAt(Math.max(STRANGER_COST, this.#least)) / this.#says.get(label)!
    return -this.softness * Math.log(stranger + this.#rivals(label, 1))
  }

  #sayAt(cost: number): number {
    return Math.exp((this.#least - cost) / this.softness)
  }

  #rivals(label: string, power: number): number {
    const own = this.#says.get(label)!
    let sum = 0
    for (const [other, say] of this.#says) if (other !== label) sum += (say / own) ** power
    return sum
  }
}
