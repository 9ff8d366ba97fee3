// How near an edge a sample must lie to count as seen. All lengths are in pixels.
import type { Pairs } from './pairing.ts'
import type { Placement } from './placement.ts'
import type { Template } from './template.ts'

/** A specimen strays from its template by up to this share of its girth; a traced edge from the true one by this much. */
const VARIATION = 0.16
export const PIXEL_ERROR = 1.2
/** In pixels: the noise of the best of fits. */
export const LEAST_NOISE = 0.1
/** In circles: what a straight edge counts as, and the most bend that proves anything. A ragged outline fits anywhere. */
export const LEAST_BEND = 0.1
export const MOST_BEND = 6
/** A sample is seen within this many times the noise. */
const NOISE_REACH = 3
/** A normal distribution's standard deviation over the median of its absolute values. */
const MEDIAN_TO_SIGMA = 1.48

export const widestGap = ({ girth }: Template, { radius }: Placement): number =>
  Math.max(2 * PIXEL_ERROR, VARIATION * girth * radius)

export const toleranceFor = (noise: number, widest: number): number =>
  Math.min(widest, Math.max(PIXEL_ERROR, NOISE_REACH * noise))

/** A histogram on a square-root scale, so that its bins are fine where exact fits lie. */
const bins = new Int32Array(64)

/** The standard deviation, by their median, of the gaps that may be errors rather than hidden parts. */
export function noiseOf({ count, gaps }: Pairs, widest: number): number {
  bins.fill(0)
  let near = 0
  for (let i = 0; i < count; i++) {
    if (!(gaps[i] < widest)) continue
    bins[Math.floor(Math.sqrt(gaps[i] / widest) * bins.length)]++
    near++
  }
  if (near === 0) return widest
  let bin = 0
  let left = near / 2
  while (left > bins[bin]) left -= bins[bin++]
  return MEDIAN_TO_SIGMA * widest * ((bin + left / bins[bin]) / bins.length) ** 2
}
