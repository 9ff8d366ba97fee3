import { BENT, cornersOf, meeting, straightSide, type Corner, type Grain } from './corners.ts'

/** Shades of grey place an edge within a tenth of a pixel; black and white, within a half. */
const SHADED: Grain = { rounds: 2, arms: [16, 8], scatter: 0.075 }
const STEPPED: Grain = { rounds: 12, arms: [64, 40, 24, 16], scatter: 0.28 }
/** Smoothing moves no point by more than this many pixels, so fine teeth and hairs stay. */
const MOST_MOVE = 0.6
/** A shorter ring is a few pixels across, and has no edge to recover. */
const LEAST_POINTS = 16

/** Whether each step from one point to the next is a whole number of `unit`s, and at most `most` of them, each way. */
export function stepsBy(ring: Float64Array, unit: number, most: number): boolean {
  for (let i = 2; i < ring.length; i++) {
    const steps = Math.abs(ring[i] - ring[i - 2]) / unit
    if (steps > most + 0.01 || Math.abs(steps - Math.round(steps)) > 0.01) return false
  }
  return ring.length >= 2 * LEAST_POINTS
}

/** The edge that a ring through pixels stands for: without its steps, which add 5 % to a length, and with its corners. */
export function trueEdge(ring: Float64Array, pixel: number): Float64Array {
  if (ring.length < 2 * LEAST_POINTS) return ring
  const grain = stepsBy(ring, pixel / 2, 2) ? STEPPED : SHADED
  const smoothed = unstepped(ring, [], grain, pixel)
  const corners = cornersOf(ring, smoothed, grain, pixel)
  if (corners.length === 0) return smoothed
  const { sharpened, pins } = withCorners(ring, corners, grain, pixel)
  return unstepped(sharpened, pins, grain, pixel)
}

/** Puts each corner in place of the points that it bends, and rules the sides that are straight throughout. */
function withCorners(ring: Float64Array, corners: Corner[], grain: Grain, pixel: number) {
  const spans = corners.map(({ at }, c) => {
    const first = at + BENT + 1
    const count = (corners[c + 1]?.at ?? corners[0].at + ring.length / 2) - BENT - first
    const isLong = count >= grain.arms.at(-1)!
    return { first, count, side: isLong ? straightSide(ring, first, count, grain, pixel) : undefined }
  })
  const points: number[] = []
  const pins = corners.map(({ before, after }, c) => {
    const { first, count, side } = spans[c]
    const pin = points.push(...meeting(spans.at(c - 1)!.side ?? before, side ?? after)) - 2
    for (let i = 2 * first; !side && i < 2 * (first + count); i++) points.push(ring[i % ring.length])
    return pin
  })
  return { sharpened: Float64Array.from(points), pins }
}

/** Smoothing shrinks a curve, and smoothing again shows by how much (Tukey's twicing). */
function unstepped(ring: Float64Array, pins: number[], { rounds }: Grain, pixel: number): Float64Array {
  const once = blurred(ring, pins, rounds)
  const edge = blurred(once, pins, rounds)
  const most = MOST_MOVE * pixel
  for (let i = 0; i < ring.length; i++) {
    edge[i] = ring[i] + Math.max(-most, Math.min(most, 2 * once[i] - edge[i] - ring[i]))
  }
  return edge
}

function blurred(ring: Float64Array, pins: number[], rounds: number): Float64Array {
  const points = ring.slice()
  const last = ring.length - 2
  for (let round = 0; round < rounds; round++) {
    for (let axis = 0; axis < 2; axis++) {
      const first = points[axis]
      let before = points[last + axis]
      for (let i = axis; i < ring.length; i += 2) {
        const here = points[i]
        points[i] = (before + 2 * here + (i < last ? points[i + 2] : first)) / 4
        before = here
      }
      for (const pin of pins) points[pin + axis] = ring[pin + axis]
    }
  }
  return points
}
