import { Matrix, solve } from 'ml-matrix'

/** One query: the method's clues, whether the library has its kind, and whether the first label was right. */
export interface Trial {
  clues: number[]
  known: boolean
  right: boolean
}

/** Logistic regression by Newton's method. A query of an unknown kind weighs `strangers`, beside 1 for a known one. */
export function fit(trials: Trial[], outcome: 'known' | 'right', strangers: number): number[] {
  const clues = new Matrix(trials.map((trial) => trial.clues))
  const weights = trials.map(({ known }) => (known ? 1 : strangers))
  const fitted = Matrix.zeros(clues.columns, 1)
  for (let round = 0; round < 20; round++) {
    const chances = clues
      .mmul(fitted)
      .to1DArray()
      .map((odds) => 1 / (1 + Math.exp(-odds)))
    const errors = Matrix.columnVector(chances.map((p, i) => weights[i] * (Number(trials[i][outcome]) - p)))
    const curvature = clues
      .transpose()
      .mulRowVector(chances.map((p, i) => weights[i] * p * (1 - p)))
      .mmul(clues)
    fitted.add(solve(curvature, clues.transpose().mmul(errors)))
  }
  return fitted.to1DArray().map((weight) => Number(weight.toFixed(2)))
}
