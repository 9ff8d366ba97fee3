import type { Evidence } from './evidence.ts'
import { LEAST_BEND, MOST_BEND } from './tolerance.ts'

// A find is judged by its misfit beside the least misfit that chance would give. The powers and weights are rounded
// from a logistic regression of right against wrong finds, in generated scenes over several sets of shapes.
/** For one shape, wholly seen, that turns by one circle. */
const CHANCE_MISFIT = 0.115
/** Chance does better the more shapes it has to choose from, and worse the more of one is seen and the more that bends. */
const CHOICE_POWER = -0.38
const VISIBLE_POWER = 1.8
const BEND_POWER = 0.5
/** In the logarithm: for each notch and against each loose end, up to so many; and against what is in the background. */
const END_WEIGHT = 0.13
const MOST_NOTCHES = 6
const MOST_LOOSE_ENDS = 4
const BACKGROUND_WEIGHT = 2.5

/** 1 for a perfect fit, and one half where chance would do as well among `choice` different shapes. */
export function scoreOf(
  { visible, bend, misfit, astray, hollow, notches, looseEnds }: Evidence,
  choice: number,
): number {
  const ends = Math.min(notches, MOST_NOTCHES) - Math.min(looseEnds, MOST_LOOSE_ENDS)
  const chance =
    CHANCE_MISFIT *
    choice ** CHOICE_POWER *
    visible ** VISIBLE_POWER *
    (LEAST_BEND + Math.min(bend, MOST_BEND)) ** BEND_POWER *
    Math.exp(END_WEIGHT * ends - BACKGROUND_WEIGHT * (astray + hollow))
  return 1 / (1 + (misfit / chance) ** 2) || 0
}

export const EVEN_SCORE = 0.5
/** Past this many shapes, only fits at the limit of the pixels pass, and chance gives hardly more of those. */
export const MOST_CHOICE = 200
/** Unexplained edges give chance more places to try, which helps it most with a shape that bends little. */
const CLUTTER_POWER = 1.2
/** Real specimens leave this much clutter by their own flaws. */
export const FLAWS = 0.3
/** Up to this slack, the part in sight is enough to say where the rest is. */
const FIRM = 6
/** Where a plain shape's edges run straight on instead of going behind another, even an exact fit proves little. */
const LOOSE_END_MISFIT = 0.12

export interface Context {
  choice: number
  /** The length of unexplained edge round a find, over the length that it explains. */
  clutter: number
  slack: number
}

export function scoreAmid(score: number, evidence: Evidence, { choice, clutter, slack }: Context): number {
  const { bend, visible, misfit, notches, looseEnds } = evidence
  const bent = LEAST_BEND + bend
  const tries = (1 + Math.max(0, clutter - FLAWS)) ** (CLUTTER_POWER / bent)
  const luck = Math.min(tries, (choice / MOST_CHOICE) ** CHOICE_POWER)
  const leastMisfit = LOOSE_END_MISFIT * (looseEnds - notches) * ((1 - visible) / bent) ** 2
  const doubt = luck * Math.max(1, leastMisfit / misfit) * Math.max(1, slack / FIRM) ** 3
  return 1 / (1 + (1 / score - 1) * doubt ** 2)
}
