import type { Limits } from '../limits.ts'
import type { Placement } from '../placement.ts'
import { refine } from '../refine.ts'
import { noiseOf, toleranceFor, widestGap } from '../tolerance.ts'
import { EdgePairing } from './edge-pairing.ts'
import type { Level } from './level.ts'
import type { Model } from './model.ts'

/** A model, fitted to a level's edges. A mark within `tolerance` pixels of its partner is seen. */
export interface Fit {
  model: Model
  placement: Placement
  pairing: EdgePairing
  tolerance: number
  noise: number
}

/** In pixels: the spacing of the marks, and how far the first round looks. Beyond that, clutter is nearer. */
const SPACING = 3
const FARTHEST = 4
const MOST_MARKS = 384
const ROUNDS = 4

/** Robust least squares from a placement that is right to a pixel or two. */
export function fit(level: Level, model: Model, start: Placement, limits: Limits): Fit {
  const placement = { ...start }
  const pairing = new EdgePairing(level, model.marks(placement.radius, SPACING, MOST_MARKS))
  const widest = Math.min(FARTHEST, widestGap(model.template, placement))
  // Only a solid shape has an outside to swell to.
  const swelling = model.template.kind === 'rings' ? limits : { ...limits, swell: 0 }
  for (let round = 0; ; round++) {
    const noise = noiseOf(pairing.pair(placement, widest), widest)
    const tolerance = toleranceFor(noise, widest)
    if (round === ROUNDS) return { model, placement, pairing, tolerance, noise }
    refine(placement, pairing, swelling, round === 0 ? widest : Math.min(widest, 1.5 * tolerance))
  }
}
