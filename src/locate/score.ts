import type { Evidence } from './evidence.ts'

// A find is judged by its misfit beside the least misfit that chance would give. The powers and weights are rounded
// from a logistic regression of right against wrong finds, in generated scenes over several sets of shapes.
/** For one shape, wholly seen, that turns by one circle. */
const CHANCE_MISFIT = 0.115
/** Chance does better the more shapes it has to choose from, and worse the more of one is seen and the more that bends. */
const CHOICE_POWER = -0.38
const VISIBLE_POWER = 1.8
const BEND_POWER = 0.5
/** In circles: what a straight edge counts as. */
const LEAST_BEND = 0.1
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
    (LEAST_BEND + bend) ** BEND_POWER *
    Math.exp(END_WEIGHT * ends - BACKGROUND_WEIGHT * (astray + hollow))
  return 1 / (1 + (misfit / chance) ** 2) || 0
}

export const EVEN_SCORE = 0.5
/** Past this many shapes, only fits at the limit of the pixels pass, and chance gives hardly more of those. */
export const MOST_CHOICE = 200
/** Unexplained edges give chance more places to try, which helps it most with a shape that bends little. */
const CLUTTER_POWER = 1.2
/** Up to this slack, the part in sight is enough to say where the rest is. */
const FIRM = 6
/** A plain shape whose edges run straight on where it is said to go behind another is only a piece of that other. */
const LOOSE_END_COST = 80

export interface Context {
  choice: number
  /** The length of unexplained edge round a find, over the length that it explains. */
  clutter: number
  slack: number
}

export function scoreAmid(score: number, evidence: Evidence, { choice, clutter, slack }: Context): number {
  const { bend, visible, notches, looseEnds } = evidence
  const loose = 1 + LOOSE_END_COST * Math.max(0, looseEnds - notches) * ((1 - visible) / (LEAST_BEND + bend)) ** 2
  const luck = Math.min((1 + clutter) ** (CLUTTER_POWER / (LEAST_BEND + bend)), (choice / MOST_CHOICE) ** CHOICE_POWER)
  return 1 / (1 + (1 / score - 1) * (luck * loose * Math.max(1, slack / FIRM) ** 3) ** 2)
}
