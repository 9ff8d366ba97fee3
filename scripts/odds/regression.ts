import { Matrix, solve } from 'ml-matrix'

export interface Observation {
  clues: number[]
  outcome: boolean
  weight: number
}

/** Keeps a weight finite where its clue separates the outcomes, or is always 0. */
const RIDGE = 0.05
const NEWTON_STEPS = 14

/** Logistic regression by Newton's method. */
export function fit(observations: Observation[]): number[] {
  const clues = new Matrix(observations.map((each) => each.clues))
  const transposed = clues.transpose()
  const fitted = Matrix.zeros(clues.columns, 1)
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const chances = clues
      .mmul(fitted)
      .to1DArray()
      .map((odds) => 1 / (1 + Math.exp(-odds)))
    const errors = observations.map(({ outcome, weight }, i) => weight * (Number(outcome) - chances[i]))
    const slope = transposed.mmul(Matrix.columnVector(errors)).sub(Matrix.mul(fitted, RIDGE))
    const curvature = transposed
      .clone()
      .mulRowVector(observations.map(({ weight }, i) => weight * chances[i] * (1 - chances[i])))
      .mmul(clues)
    fitted.add(solve(curvature.add(Matrix.eye(clues.columns).mul(RIDGE)), slope))
  }
  return fitted.to1DArray().map((weight) => Number(weight.toFixed(2)))
}

/** The same where more of any clue but the first, a constant, must not lower the odds: such a clue is left out. */
export function fitRising(observations: Observation[]): number[] {
  const weights = fit(observations)
  const falling = weights.findIndex((weight, i) => i > 0 && weight < 0)
  if (falling < 0) return weights
  return fitRising(observations.map((each) => ({ ...each, clues: each.clues.with(falling, 0) })))
}
