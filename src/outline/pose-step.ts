import { NormalEquations } from './normal-equations.ts'

/**
 * One Gauss–Newton step of iterated closest points: the small move that best brings points to their partners.
 * Its unknowns are x, y, the share of growth and the turn in radians, and then any that the caller adds.
 */
export class PoseStep {
  readonly #equations: NormalEquations
  readonly #extras: number

  constructor(extras = 0) {
    this.#extras = extras
    this.#equations = new NormalEquations(4 + extras)
  }

  /**
   * Asks the point (x, y), measured from the pivot, to move by `gap` along the direction (nx, ny). `first` and `second`
   * are how far one unit of each extra unknown would move it that way.
   */
  pull(weight: number, x: number, y: number, nx: number, ny: number, gap: number, first = 0, second = 0): void {
    const equations = this.#equations
    const growth = nx * x + ny * y
    const turn = ny * x - nx * y
    if (this.#extras === 0) return equations.addFour(weight, nx, ny, growth, turn, gap)
    const { row } = equations
    row[0] = nx
    row[1] = ny
    row[2] = growth
    row[3] = turn
    row[4] = first
    row[5] = second
    row[4 + this.#extras] = gap
    equations.add(weight)
  }

  /** Solves, and starts afresh. `damping` keeps still what the points leave open, such as a circle's turn. */
  solve(damping: number): number[] {
    return this.#equations.solve(damping)
  }
}
