import type { Evidence } from './evidence.ts'
import { probabilityOf } from './logistic.ts'
import { ON_BOUNDARIES } from './odds.ts'
import { LEAST_BEND, MOST_BEND } from './tolerance.ts'

/** More notches or loose ends than these say no more. */
const MOST_NOTCHES = 6
const MOST_LOOSE_ENDS = 4

/** What tells a fit to boundaries from chance among `choice` different shapes. Its log odds are a weighted sum of these. */
export const cluesOf = ({ visible, bend, misfit, astray, hollow, notches, looseEnds }: Evidence, choice: number) => ({
  one: 1,
  misfit: Math.log(misfit),
  choice: Math.log(choice),
  visible: Math.log(visible),
  bend: Math.log(LEAST_BEND + Math.min(bend, MOST_BEND)),
  ends: Math.min(notches, MOST_NOTCHES) - Math.min(looseEnds, MOST_LOOSE_ENDS),
  background: astray + hollow,
})

/** 1 for a perfect fit, and one half where chance would do as well. */
export const scoreOf = (evidence: Evidence, choice: number): number =>
  probabilityOf(cluesOf(evidence, choice), ON_BOUNDARIES)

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
  const luck = Math.min(tries, (choice / MOST_CHOICE) ** (ON_BOUNDARIES.choice / -ON_BOUNDARIES.misfit))
  const leastMisfit = LOOSE_END_MISFIT * (looseEnds - notches) * ((1 - visible) / bent) ** 2
  const doubt = luck * Math.max(1, leastMisfit / misfit) * Math.max(1, slack / FIRM) ** 3
  return 1 / (1 + (1 / score - 1) * doubt ** 2)
}
