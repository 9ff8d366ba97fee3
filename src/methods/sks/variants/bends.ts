// The two estimators of appendix A, each giving the curvature and the tangent all round a digitised outline.
import type { Backend } from '../../../backend/backend.ts'
import { wrapped } from '../../../outline/angle.ts'
import { resample } from '../../../outline/resample.ts'
import { circleCurvature, segmentEnds, type Digitised } from '../contour.ts'
import { chordDirections } from '../../classical/common/signatures.ts'

export interface Bends {
  /** x, y pairs, in pixels. */
  points: ArrayLike<number>
  /** In 1 / pixels; positive where the outline is convex. */
  curvatures: Float64Array
  /** In radians. */
  tangents: Float64Array
}

/** Appendix A.3: the circle through the ends of a point's two straight segments, and the line that joins them. */
export async function bySegments(outline: Digitised, cpu: Backend): Promise<Bends> {
  const { pixels } = outline
  const { back, forward } = await segmentEnds(outline, cpu)
  const chord = (i: number, axis: number) => pixels[2 * forward[i] + axis] - pixels[2 * back[i] + axis]
  return {
    points: pixels,
    curvatures: new Float64Array(back.length).map((_, i) => circleCurvature(pixels, back[i], i, forward[i])),
    tangents: new Float64Array(back.length).map((_, i) => Math.atan2(chord(i, 1), chord(i, 0))),
  }
}

/** The mean length of a step on an 8-connected contour, in pixels (equation A.1). */
const MEAN_STEP = 1.107
/** In σ. */
const KERNEL_REACH = 3.5

/** A 4-connected ring with its corners cut, wherever two steps make one diagonal step. */
function eightConnected(pixels: number[]): Float64Array {
  const kept = pixels.slice(0, 2)
  for (let i = 2; i < pixels.length; i += 2) {
    const next = (i + 2) % pixels.length
    const isCorner = Math.abs(pixels[next] - kept.at(-2)!) === 1 && Math.abs(pixels[next + 1] - kept.at(-1)!) === 1
    if (!isCorner) kept.push(pixels[i], pixels[i + 1])
  }
  return Float64Array.from(kept)
}

/**
 * Equations A.1 and A.2: the tangent angle θ of the resampled contour, filtered with the derivative of a Gaussian of
 * `sigma` points. θ * G′ is worked out as θ′ * G, which is the same and has no jump where θ passes a full turn.
 */
export function byGaussian(pixels: number[], sigma: number): Bends {
  const contour = eightConnected(pixels)
  const count = contour.length / 2
  const points = resample(contour, true, count)
  const theta = chordDirections(points, 1)
  const turns = theta.map((angle, i) => wrapped(theta[(i + 1) % count] - angle))
  const reach = Math.ceil(KERNEL_REACH * sigma)
  const kernel = Array.from({ length: 2 * reach + 1 }, (_, j) => Math.exp(-((j - reach) ** 2) / (2 * sigma * sigma)))
  const total = kernel.reduce((a, b) => a + b)
  const filtered = (valueAt: (i: number) => number) =>
    theta.map((_, i) => kernel.reduce((sum, g, j) => sum + g * valueAt((i + j - reach + reach * count) % count), 0))
  const [across, down] = [theta.map(Math.cos), theta.map(Math.sin)].map((part) => filtered((i) => part[i]))
  return {
    points,
    curvatures: filtered((i) => turns[i] / (total * MEAN_STEP)),
    tangents: across.map((x, i) => Math.atan2(down[i], x)),
  }
}
