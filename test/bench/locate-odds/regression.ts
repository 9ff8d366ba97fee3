import { fit as regress } from '../../../scripts/odds/regression.ts'

/** One fit that a search made. `thing` names what it is a right find of, if anything. */
export interface Trial {
  clues: Record<string, number>
  thing?: string
}

function logistic(trials: Trial[], names: string[]): Record<string, number> {
  const weights = regress(
    trials.map(({ clues, thing }) => ({
      clues: names.map((name) => clues[name]),
      outcome: thing !== undefined,
      weight: 1,
    })),
  )
  return Object.fromEntries(names.map((name, i) => [name, weights[i]]))
}

export const oddsOf = ({ clues }: Trial, weights: Record<string, number>): number =>
  Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * clues[name], 0)

/** The wrong trials, and of each thing's right ones the best: a thing is found if any one of its fits passes. */
export function decisive(trials: Trial[], weights: Record<string, number>): Trial[] {
  const right = trials.filter(({ thing }) => thing).sort((a, b) => oddsOf(a, weights) - oddsOf(b, weights))
  return [...trials.filter(({ thing }) => !thing), ...new Map(right.map((trial) => [trial.thing, trial])).values()]
}

/** Logistic regression over the decisive trials. */
export function fit(all: Trial[]): Record<string, number> {
  const trials = all.filter(({ clues }) => Object.values(clues).every(Number.isFinite))
  const names = Object.keys(trials[0].clues)
  let weights = logistic(trials, names)
  for (let round = 0; round < 3; round++) weights = logistic(decisive(trials, weights), names)
  return weights
}
