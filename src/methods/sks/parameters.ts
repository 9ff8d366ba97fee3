import { BEND_UNIT, CURVATURE_BINS } from './kernels/constants.ts'
import type { Settings } from '../../library/method.ts'

/** The radius, in pixels, at which an outline is digitised. Chosen, like `ALPHA`, by the thesis's Table 4.2. */
export const PIXEL_RADIUS = 64
/** α of equation 3.4, for curvature × the largest radius. */
export const ALPHA = 0.08
/** An increment of 1, in fixed point. A sum over the longest contour stays far below 2³¹. */
export const FULL_VOTE = 2 ** 14
/** Beyond this many σ the Gaussian is below 0.0025, and counts as 0. */
const GAUSSIAN_REACH = 3.5
/** In cells. A difference of θ, taken the long way round a search window, must still square within 16 bits. */
const LONGEST_REACH = 75

/** Equation 3.4, quantised. `bend` is curvature × radius. */
export const curvatureBin = (bend: number): number =>
  Math.min(CURVATURE_BINS - 1, Math.floor(CURVATURE_BINS / (1 + Math.exp(-ALPHA * bend))))

/** Equation 3.4 turned round: the |curvature| × radius at which each bin above the middle one starts. */
export const curvatureThresholds = (): Int32Array =>
  Int32Array.from({ length: CURVATURE_BINS / 2 - 1 }, (_, level) => {
    const share = 0.5 + (level + 1) / CURVATURE_BINS
    return Math.ceil((Math.log(share / (1 - share)) / ALPHA) * BEND_UNIT)
  })

export interface Increments {
  /** The fixed-point increment for each squared distance to the nearest occupied cell, up to reach², where it is 0. */
  table: Int32Array
  reach: number
}

/** Equations 3.12 (`exact`), 3.13 (`box`, with δ = σ) and 3.14 (`gaussian`). */
export function incrementsOf({ increment, sigma }: Pick<Settings, 'increment' | 'sigma'>): Increments {
  const radius = { exact: 0, box: sigma, gaussian: GAUSSIAN_REACH * sigma }[increment]
  const reach = Math.min(Math.floor(radius) + 1, LONGEST_REACH)
  const table = new Int32Array(reach * reach + 1).fill(FULL_VOTE, 0, 1)
  for (let gap = 1; gap < reach * reach && gap <= radius * radius; gap++) {
    table[gap] = Math.round(FULL_VOTE * (increment === 'gaussian' ? Math.exp(-gap / (2 * sigma * sigma)) : 1))
  }
  return { table, reach }
}
