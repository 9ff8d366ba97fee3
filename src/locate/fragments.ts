import { FRAGMENT_BYTES } from './kernels/constants.ts'
import { norm, pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'
import { smooth } from '../outline/simplify.ts'

/** A stretch of outline round a bend. The object is reused, so copy what you keep. */
export interface Fragment {
  /** The same wherever the stretch lies, and however it is turned or scaled. */
  description: Int8Array
  /** Its own frame: the centroid, and an x axis that runs along it. */
  x: number
  y: number
  axisX: number
  axisY: number
}

/** A curve, smoothed and sampled at equal steps. */
export interface Coarsening {
  points: Float64Array
  closed: boolean
  step: number
}

/** Each level's step over the one before. A fragment then meets its like within 7 % of its own length. */
const LEVEL_RATIO = 2 ** (1 / 5)
const POINTS = 12
/** Steps between a fragment's points. */
const STRIDE = 2.2
const HALF_SPAN = (STRIDE * (POINTS - 1)) / 2
const HARMONICS = FRAGMENT_BYTES / 2
/** A description counts this many to the length of the axis. */
const UNIT = 110
/** A description shorter than this is a straight edge, which says nothing of place or scale. */
const STRAIGHT = 12
const SIGN_MARK = 24
/** An arc of even curvature has no bend to centre on, so it gets a fragment every so many steps. */
const LONGEST_GAP = 10

const COSINES = Float64Array.from({ length: HARMONICS * POINTS }, (_, i) => {
  const harmonic = Math.floor(i / POINTS) + 1
  return Math.cos((Math.PI * harmonic * ((i % POINTS) + 0.5)) / POINTS) / POINTS
})
/** Finer harmonics are smaller, and tell more. */
const GAINS = Float64Array.from({ length: HARMONICS }, (_, k) => UNIT * ((k + 1) / 2) ** 1.2)

/** Ever coarser copies of a curve, for as long as one holds a fragment. Each is as smooth as the next, for its step. */
export function* coarseningsOf(curve: Float64Array, closed: boolean, firstStep: number): Generator<Coarsening> {
  for (let step = firstStep, points = curve; ; step *= LEVEL_RATIO) {
    const count = Math.round(pathLength(points, closed) / step)
    if (count < 2 * HALF_SPAN + 3) return
    points = smooth(resample(points, closed, count), closed)
    yield { points, closed, step }
  }
}

let turns = new Float64Array()

/** Visits a fragment round each sharpest point of a level. */
export function forEachFragment(level: Coarsening, visit: (fragment: Fragment, x: number, y: number) => void): void {
  const { points, closed } = level
  const count = points.length / 2
  if (turns.length < count) turns = new Float64Array(2 * count)
  for (let i = 0, before = count - 1; i < count; before = i++) {
    const after = i + 1 < count ? i + 1 : 0
    const x = points[2 * i]
    const y = points[2 * i + 1]
    turns[i] =
      (x - points[2 * before]) * (points[2 * after + 1] - y) - (y - points[2 * before + 1]) * (points[2 * after] - x)
  }
  const margin = closed ? 0 : Math.ceil(HALF_SPAN + 0.5)
  for (let i = margin, last = margin - LONGEST_GAP / 2; i < count - margin; i++) {
    const sign = turns[i] < 0 ? -1 : 1
    const fall = sign * (turns[i] - turns[i > 0 ? i - 1 : count - 1])
    const drop = sign * (turns[i] - turns[i + 1 < count ? i + 1 : 0])
    const isSharpest = fall > 0 && drop >= 0
    if (!isSharpest && i - last < LONGEST_GAP) continue
    last = i
    const middle = isSharpest ? i + (fall - drop) / (fall + drop) / 2 : i
    if (describe(points, middle, sign)) visit(fragment, points[2 * i], points[2 * i + 1])
  }
}

const fragment: Fragment = { description: new Int8Array(FRAGMENT_BYTES), x: 0, y: 0, axisX: 0, axisY: 0 }
const samples = new Float64Array(2 * POINTS)
const harmonics = new Float64Array(2 * HARMONICS)

/** The cosine transform of the points as complex numbers, divided by the axis. False for a straight edge. */
function describe(points: Float64Array, middle: number, sign: number): boolean {
  const count = points.length >> 1
  let sumX = 0
  let sumY = 0
  for (let j = 0; j < POINTS; j++) {
    const at = middle - HALF_SPAN + j * STRIDE + count
    const whole = at | 0
    const from = 2 * (whole % count)
    const to = from + 2 < points.length ? from + 2 : 0
    sumX += samples[2 * j] = points[from] + (at - whole) * (points[to] - points[from])
    sumY += samples[2 * j + 1] = points[from + 1] + (at - whole) * (points[to + 1] - points[from + 1])
  }
  fragment.x = sumX / POINTS
  fragment.y = sumY / POINTS
  for (let k = 0; k < HARMONICS; k++) {
    let x = 0
    let y = 0
    for (let j = 0; j < POINTS; j++) {
      x += COSINES[k * POINTS + j] * samples[2 * j]
      y += COSINES[k * POINTS + j] * samples[2 * j + 1]
    }
    harmonics[2 * k] = x
    harmonics[2 * k + 1] = y
  }
  // The chord plus the bulge, turned to lie along it: a hairpin has no chord, and a gentle arc no bulge.
  const axisX = (fragment.axisX = sign * harmonics[3] - harmonics[0])
  const axisY = (fragment.axisY = -sign * harmonics[2] - harmonics[1])
  const inverse = 1 / norm(axisX, axisY) ** 2
  let energy = 0
  for (let k = 1; k < HARMONICS; k++) {
    const along = (harmonics[2 * k] * axisX + harmonics[2 * k + 1] * axisY) * inverse * GAINS[k]
    const across = (harmonics[2 * k + 1] * axisX - harmonics[2 * k] * axisY) * inverse * GAINS[k]
    fragment.description[2 * k] = toByte(along)
    fragment.description[2 * k + 1] = toByte(across)
    energy += along * along + across * across
  }
  // The first harmonic follows from the second, so its place keeps bulges and dents apart.
  fragment.description[1] = sign * SIGN_MARK
  return energy > STRAIGHT ** 2 && energy < Infinity
}

const toByte = (value: number): number => Math.max(-127, Math.min(127, Math.floor(value + 0.5)))

/** Turns a description into that of the mirror image, which also runs the other way. */
export function mirrorDescription(bytes: Int8Array, at: number): void {
  for (let k = 1; k < HARMONICS; k++) bytes[at + 2 * k + (k & 1 ? 0 : 1)] *= -1
}

/** Turns a description into that of the same stretch walked the other way, whose axis is turned by half a circle. */
export function reverseDescription(description: Int8Array): void {
  description[1] *= -1
  for (let i = 2; i < FRAGMENT_BYTES; i++) if (i & 2) description[i] *= -1
}
