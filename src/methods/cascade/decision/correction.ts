import type { Witness } from './witnesses.ts'

/**
 * The log odds that a lead is right, as a line, in a library of which nothing else is known; and how far each term
 * varies. Chosen by hand, as the middle and the spread of that line over the sets that the weights are fitted on.
 */
const USUAL = { intercept: -0.4, slope: 2.1 }
const VARIANCE = { intercept: 0.6 ** 2, slope: 0.8 ** 2 }
const NEWTON_STEPS = 4
/** Keeps a step from overshooting where a witness was thought sure and is wrong. */
const LEAST_CURVATURE = 0.02

export const usualOdds = (lead: number): number => USUAL.intercept + USUAL.slope * lead

/** By how much the log odds of this lead are better here than usual: Platt's scaling, with a Gaussian prior. */
export function correctionOf(witnesses: Witness[], lead: number): number {
  let [intercept, slope] = [0, 0]
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [byIntercept, bySlope] = [-intercept / VARIANCE.intercept, -slope / VARIANCE.slope]
    let [ii, is, ss] = [1 / VARIANCE.intercept, 0, 1 / VARIANCE.slope]
    for (const { lead: x, isRight } of witnesses) {
      const chance = 1 / (1 + Math.exp(-(usualOdds(x) + intercept + slope * x)))
      const [error, curvature] = [Number(isRight) - chance, Math.max(LEAST_CURVATURE, chance * (1 - chance))]
      byIntercept += error
      bySlope += error * x
      ii += curvature
      is += curvature * x
      ss += curvature * x * x
    }
    intercept += (ss * byIntercept - is * bySlope) / (ii * ss - is * is)
    slope += (ii * bySlope - is * byIntercept) / (ii * ss - is * is)
  }
  return intercept + slope * lead
}
