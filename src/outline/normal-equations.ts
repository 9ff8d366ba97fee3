/** Weighted linear least squares in a few unknowns. */
export class NormalEquations {
  /** The next equation: its coefficients, then its value. */
  readonly row: Float64Array
  readonly #unknowns: number
  readonly #system: Float64Array

  constructor(unknowns: number) {
    this.#unknowns = unknowns
    this.row = new Float64Array(unknowns + 1)
    this.#system = new Float64Array(unknowns * (unknowns + 1))
  }

  /** Adds the equation that is in `row`. */
  add(weight: number): void {
    const { row } = this
    const system = this.#system
    const n = this.#unknowns
    for (let i = 0; i < n; i++) {
      const factor = weight * row[i]
      for (let j = i; j <= n; j++) system[i * (n + 1) + j] += factor * row[j]
    }
  }

  /** `add` for the four unknowns of a pose, unrolled, since a query adds thousands of these. */
  addFour(weight: number, a: number, b: number, c: number, d: number, value: number): void {
    const system = this.#system
    let factor = weight * a
    system[0] += factor * a
    system[1] += factor * b
    system[2] += factor * c
    system[3] += factor * d
    system[4] += factor * value
    factor = weight * b
    system[6] += factor * b
    system[7] += factor * c
    system[8] += factor * d
    system[9] += factor * value
    factor = weight * c
    system[12] += factor * c
    system[13] += factor * d
    system[14] += factor * value
    system[18] += weight * d * d
    system[19] += weight * d * value
  }

  /** Solves, and starts afresh. `damping` holds each unknown towards 0, so what the equations leave open stays put. */
  solve(damping: number): number[] {
    const system = this.#system
    const n = this.#unknowns
    const width = n + 1
    for (let i = 0; i < n; i++) {
      system[i * width + i] += damping
      for (let below = i + 1; below < n; below++) {
        const factor = system[i * width + below] / system[i * width + i]
        for (let j = below; j <= n; j++) system[below * width + j] -= factor * system[i * width + j]
      }
    }
    const solution: number[] = []
    for (let i = 0; i < n; i++) solution.push(system[i * width + n])
    for (let i = n - 1; i >= 0; i--) {
      for (let j = i + 1; j < n; j++) solution[i] -= system[i * width + j] * solution[j]
      solution[i] /= system[i * width + i]
    }
    system.fill(0)
    return solution
  }
}
