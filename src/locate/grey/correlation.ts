import { chain } from '../../outline/matrix.ts'
import type { Matrix, Pixels } from '../../types.ts'
import { confine, type Limits } from '../limits.ts'
import { matrixOf, type Placement } from '../placement.ts'
import type { Template } from '../template.ts'

/** A pattern's tones are compared in a grid of this many cells across, each the mean of so many by so many pixels. */
const CELLS = 12
const PROBES = 2
/** The steps by which a pose climbs, as shares of its radius. */
const CLIMB = [0.1, 0.05, 0.03]

/** The mean colour of each cell of the unit square, as `matrix` lays it on a picture. NaN where it runs off. */
export function tonesUnder({ width, height, data }: Pixels, [a, b, c, d, e, f]: Matrix): Float32Array {
  const tones = new Float32Array(3 * CELLS * CELLS)
  const side = CELLS * PROBES
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const x = (a * (column + 0.5) + c * (row + 0.5)) / side + e
      const y = (b * (column + 0.5) + d * (row + 0.5)) / side + f
      const isInside = x >= 0 && y >= 0 && x < width && y < height
      const cell = ((row / PROBES) | 0) * CELLS + ((column / PROBES) | 0)
      for (let channel = 0, at = 4 * ((y | 0) * width + (x | 0)); channel < 3; channel++) {
        tones[channel * CELLS * CELLS + cell] += isInside ? data[at + channel] : NaN
      }
    }
  }
  return tones
}

/** Pearson's correlation in the channel where it is greatest, whatever its sign: a negative is as good a match. */
function correlation(a: Float32Array, b: Float32Array): number {
  let best = 0
  for (let first = 0; first < a.length; first += CELLS * CELLS) {
    let [n, sumA, sumB, aa, ab, bb] = [0, 0, 0, 0, 0, 0]
    for (let i = first; i < first + CELLS * CELLS; i++) {
      if (Number.isNaN(a[i] + b[i])) continue
      n++
      sumA += a[i]
      sumB += b[i]
      aa += a[i] * a[i]
      ab += a[i] * b[i]
      bb += b[i] * b[i]
    }
    best = Math.max(best, Math.abs(n * ab - sumA * sumB) / Math.sqrt((n * aa - sumA ** 2) * (n * bb - sumB ** 2)) || 0)
  }
  return Math.min(1, best)
}

/** How well a placed pattern's tones correlate with a picture's, to whose pixels `toPixels` leads. 0 for an outline. */
export function likenessOf(
  { pattern, toUnit }: Template,
  placement: Placement,
  picture: Pixels,
  toPixels: Matrix,
): number {
  if (!pattern) return 0
  const matrix = chain([pattern.width, 0, 0, pattern.height, 0, 0], toUnit, matrixOf(placement), toPixels)
  return correlation(pattern.tones, tonesUnder(picture, matrix))
}

/**
 * The nearby pose with the best likeness. Edges alone hardly tell a made thing from its turned or mirrored self, nor its
 * rim from one a little further out.
 */
export function climbed<P extends Placement>(start: P, limits: Limits, mirror: boolean, likeness: (pose: P) => number) {
  let best = { pose: start, likeness: -1 }
  function consider(pose: P): void {
    confine(pose, limits)
    const value = likeness(pose)
    if (value > best.likeness) best = { pose, likeness: value }
  }
  for (const share of CLIMB) {
    const { pose: from } = best
    for (let i = 0; i < (mirror ? 8 : 4); i++)
      consider({ ...from, angle: from.angle + (i * Math.PI) / 2, mirrored: i >= 4 })
    for (const name of ['x', 'y', 'radius', 'angle'] as const) {
      const { pose } = best
      const step = name === 'angle' ? share : share * pose.radius
      for (const change of [step, -step]) consider({ ...pose, [name]: pose[name] + change })
    }
  }
  return best
}
