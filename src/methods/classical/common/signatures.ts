// Levner's one-dimensional characteristic functions of an outline (section 2.1 and appendix A).
import { wrapped } from '../../../outline/angle.ts'
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { norm } from '../../../outline/measure.ts'
import { resample } from '../../../outline/resample.ts'
import { silhouette } from '../../../outline/silhouette.ts'

/** Smoothing works on this many points, so that detail between the final samples is averaged and not picked from. */
const DENSE_POINTS = 512

/** Equation 4: a ring of equally spaced points convolved with a Gaussian, whose σ is in points. */
export function gaussianSmoothed(ring: Float64Array, sigma: number): Float64Array {
  const reach = Math.ceil(3 * sigma)
  const weights = Array.from({ length: 2 * reach + 1 }, (_, i) => Math.exp(-((i - reach) ** 2) / (2 * sigma * sigma)))
  const total = weights.reduce((a, b) => a + b)
  const n = ring.length
  const padded = new Float64Array(n + 4 * reach)
  for (let i = 0; i < padded.length; i++) padded[i] = ring[(i + reach * (n - 2)) % n]
  const smoothed = new Float64Array(n)
  for (let i = 0; i < n; i++) {
    let sum = 0
    for (let w = 0; w < weights.length; w++) sum += weights[w] * padded[i + 2 * w]
    smoothed[i] = sum / total
  }
  return smoothed
}

/** `count` points at equal steps, clockwise round the silhouette. `smoothing` is a σ, in per cent of its length. */
export function boundaryPoints(figure: Figure, count: number, smoothing = 0): Float64Array {
  const ring = silhouette(figure)
  if (smoothing === 0) return resample(ring, true, count)
  return resample(gaussianSmoothed(resample(ring, true, DENSE_POINTS), (smoothing * DENSE_POINTS) / 100), true, count)
}

/** Equation 7, as real and imaginary parts in turn, in units of the RMS radius. */
export function complexCoordinates(points: Float64Array): Float64Array {
  const { x, y, rmsRadius } = frameOf([points], true)
  return points.map((value, i) => (value - (i & 1 ? y : x)) / rmsRadius)
}

/** The distance of each point from the centroid, in units of the RMS radius. */
export function centroidDistance(points: Float64Array): Float64Array {
  const z = complexCoordinates(points)
  return new Float64Array(z.length / 2).map((_, i) => norm(z[2 * i], z[2 * i + 1]))
}

/** The direction of the chord to each point from the one `window` before it, in radians clockwise on screen. */
export function chordDirections(points: Float64Array, window: number): Float64Array {
  const n = points.length
  return new Float64Array(n / 2).map((_, i) => {
    const back = (2 * (i - window) + n) % n
    return Math.atan2(points[2 * i + 1] - points[back + 1], points[2 * i] - points[back])
  })
}

/** Equation 6: the turn from one chord of `window` steps to the next, in radians; positive where convex. */
export function curvature(points: Float64Array, window: number): Float64Array {
  const directions = chordDirections(points, window)
  return directions.map((direction, i) => wrapped(direction - directions.at(i - 1)!))
}
