import { Matrix, solve } from 'ml-matrix'

/** One fit that a search made. `thing` names what it is a right find of, if anything. */
export interface Trial {
  clues: Record<string, number>
  thing?: string
}

/** Holds the weights a little towards 0, so that clues which tell the trials apart perfectly stay finite. */
const RIDGE = 0.02

function logistic(trials: Trial[], names: string[]): Record<string, number> {
  const clues = new Matrix(trials.map((trial) => names.map((name) => trial.clues[name])))
  const weights = Matrix.zeros(names.length, 1)
  for (let round = 0; round < 20; round++) {
    const chances = clues
      .mmul(weights)
      .to1DArray()
      .map((odds) => 1 / (1 + Math.exp(-odds)))
    const errors = Matrix.columnVector(chances.map((p, i) => Number(trials[i].thing !== undefined) - p))
    const curvature = clues
      .transpose()
      .mulRowVector(chances.map((p) => p * (1 - p)))
      .mmul(clues)
    const slope = clues.transpose().mmul(errors).sub(Matrix.mul(weights, RIDGE))
    weights.add(solve(curvature.add(Matrix.eye(names.length, names.length, RIDGE)), slope))
  }
  return Object.fromEntries(names.map((name, i) => [name, Number(weights.get(i, 0).toFixed(2))]))
}

export const oddsOf = ({ clues }: Trial, weights: Record<string, number>): number =>
  Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * clues[name], 0)

/** The wrong trials, and of each thing's right ones the best: a thing is found if any one of its fits passes. */
export function decisive(trials: Trial[], weights: Record<string, number>): Trial[] {
  const right = trials.filter(({ thing }) => thing).sort((a, b) => oddsOf(a, weights) - oddsOf(b, weights))
  return [...trials.filter(({ thing }) => !thing), ...new Map(right.map((trial) => [trial.thing, trial])).values()]
}

/** Logistic regression by Newton's method, over the decisive trials. */
export function fit(all: Trial[]): Record<string, number> {
  const trials = all.filter(({ clues }) => Object.values(clues).every(Number.isFinite))
  const names = Object.keys(trials[0].clues)
  let weights = logistic(trials, names)
  for (let round = 0; round < 3; round++) weights = logistic(decisive(trials, weights), names)
  return weights
}
