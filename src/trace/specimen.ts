import { boundsOf, pathLength } from '../outline/measure.ts'
import { similarity, transformPath } from '../outline/matrix.ts'
import { Bitmap } from '../outline/bitmap.ts'
import { normalFrom, seededRandom } from '../outline/random-shape.ts'
import { resample } from '../outline/resample.ts'
import type { Pixels } from '../types.ts'

// Seeded pictures to trace, for the page's examples, the tests and the benchmark.

/** The ring, turned by `radians`, `across` pixels wide or high, in the middle of a square picture. */
export function posed(ring: Float64Array, radians: number, across: number, side: number): Float64Array {
  const turned = transformPath(similarity(radians, 1), ring)
  const { left, top, right, bottom } = boundsOf([turned])
  const scale = across / Math.max(right - left, bottom - top)
  const shift = (from: number, to: number) => (side - scale * (from + to)) / 2
  return transformPath(similarity(0, scale, shift(left, right), shift(top, bottom)), turned)
}

function pixelsOf(side: number, levelAt: (x: number, y: number) => number): Pixels {
  const data = new Uint8ClampedArray(4 * side * side).fill(255)
  for (let i = 0; i < side * side; i++) data.fill(levelAt(i % side, Math.floor(i / side)), 4 * i, 4 * i + 3)
  return { width: side, height: side, data }
}

export interface Damage {
  /** The share of the outline that is left out. */
  missing: number
  /** The share of all pixels that are set at random. */
  salt: number
  /** In pixels. */
  longestGap?: number
  lineWidth?: number
}

const SAMPLES_A_PIXEL = 4

/** A white outline on black, with gaps and specks. The ring must lie inside the picture. */
export function brokenOutline(ring: Float64Array, side: number, damage: Damage, seed: number): Pixels {
  const { missing, salt, longestGap = 8, lineWidth = 1 } = damage
  const random = seededRandom(seed)
  const count = Math.ceil(SAMPLES_A_PIXEL * pathLength(ring, true))
  const points = resample(ring, true, count)
  const gaps: number[] = []
  for (let left = missing * count; left > 0; left -= gaps.at(-1)!) {
    gaps.push(SAMPLES_A_PIXEL * Math.ceil(random() * longestGap))
  }
  // What is drawn is shared out at random, with a pixel at least between two gaps.
  const spare = count - gaps.reduce((sum, gap) => sum + gap + SAMPLES_A_PIXEL, 0)
  const places = gaps.map(() => Math.floor(random() * spare)).sort((a, b) => a - b)
  const isMissing = new Uint8Array(count)
  gaps.reduce((before, gap, n) => {
    isMissing.fill(1, before + places[n], before + places[n] + gap)
    return before + gap + SAMPLES_A_PIXEL
  }, 0)

  const ink = new Bitmap(side, side)
  for (let i = 0; i < count; i++) {
    const [x, y] = [0, 1].map((axis) => Math.floor(points[2 * i + axis] - (lineWidth - 1) / 2))
    for (let n = 0; n < lineWidth ** 2 && !isMissing[i]; n++)
      ink.set(x + (n % lineWidth), y + Math.floor(n / lineWidth))
  }
  return pixelsOf(side, (x, y) => (random() < salt || ink.has(x, y) ? 255 : 0))
}

/** A shape of level 176 on 80, with Gaussian noise of deviation `sigma` in those levels. */
export function noisyShape(ring: Float64Array, side: number, sigma: number, seed: number): Pixels {
  const random = seededRandom(seed)
  const shape = new Bitmap(side, side).fill([ring])
  return pixelsOf(side, (x, y) => (shape.has(x, y) ? 176 : 80) + sigma * normalFrom(random))
}
