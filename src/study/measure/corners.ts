import { frameOf, type Frame } from '../../outline/frame.ts'
import { norm } from '../../outline/measure.ts'
import type { Point } from '../../types.ts'

/** How a kind of pixel outline strays from the edge that it stands for. */
export interface Grain {
  /** Rounds of 1:2:1 smoothing that take out its steps. */
  rounds: number
  /** The lengths of arm, in points, that a corner's sides are fitted to: the first that is straight. */
  arms: number[]
  /** The RMS scatter of a straight side, in pixels. */
  scatter: number
}

/** A corner: the index of the point that stands for it in the ring, and the lines that meet there. */
export interface Corner {
  at: number
  before: Frame
  after: Frame
}

/** So many points on each side of a corner are bent by it. */
export const BENT = 2
/** The tip of the sharpest corner lies up to this many pixels from its sides. A blunter one was round to begin with. */
const BLUNTING = 0.55
/** A turn is judged between the chords to the points this far away. */
const REACH = 4
/** The cosine of the least turn worth a look. Smoothing leaves a gentler corner within a tenth of a pixel. */
const GENTLEST = Math.cos(0.22)
/** Sides that are nearer to parallel than this sine meet nowhere in particular. */
const LEAST_SINE = 0.1

/** Where straight sides meet. Pixels cut every corner off, by more than a pixel where it is sharp. */
export function cornersOf(ring: Float64Array, smoothed: Float64Array, grain: Grain, pixel: number): Corner[] {
  const count = ring.length / 2
  return sharpestBends(smoothed).flatMap((at) => {
    const sideOf = (way: number) => {
      for (const arm of grain.arms) {
        const side = 2 * (arm + BENT) < count && straightSide(ring, at + way * (BENT + 1), way * arm, grain, pixel)
        if (side) return side
      }
    }
    const before = sideOf(-1)
    const after = before && sideOf(1)
    if (!before || !after) return []
    const sine = Math.abs(Math.sin(after.axis - before.axis))
    if (sine < LEAST_SINE) return []
    const [x, y] = meeting(before, after)
    // A sharp tip is missing from where it is a pixel wide.
    if (norm(x - ring[2 * at], y - ring[2 * at + 1]) > (BENT + 1 / sine) * pixel) return []
    const opening = Math.atan2(before.y - y, before.x - x) - Math.atan2(after.y - y, after.x - x)
    const allowed = (1.5 * grain.scatter + BLUNTING * Math.abs(Math.cos(opening / 2))) * pixel
    const tip = pointsFrom(ring, at - BENT, 2 * BENT + 1)
    for (let i = 0; i < tip.length; i += 2) {
      if ([before, after].every((side) => Math.abs(gapTo(side, tip[i], tip[i + 1])) > allowed)) return []
    }
    return [{ at, before, after }]
  })
}

/** The line through so many points from `first` on, backwards if negative, where they lie on one. */
export function straightSide(ring: Float64Array, first: number, count: number, { scatter }: Grain, pixel: number) {
  const side = frameOf([pointsFrom(ring, first, count)], false)
  return side.minor <= scatter * pixel ? side : undefined
}

/** The points at which a ring turns more than anywhere near. */
function sharpestBends(ring: Float64Array): number[] {
  const count = ring.length / 2
  const cosines = new Float64Array(count)
  for (let i = 0; i < count; i++) {
    const before = 2 * (i < REACH ? i + count - REACH : i - REACH)
    const after = 2 * (i + REACH < count ? i + REACH : i + REACH - count)
    const ax = ring[2 * i] - ring[before]
    const ay = ring[2 * i + 1] - ring[before + 1]
    const bx = ring[after] - ring[2 * i]
    const by = ring[after + 1] - ring[2 * i + 1]
    cosines[i] = (ax * bx + ay * by) / Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by))
  }
  const bends: number[] = []
  for (let i = 0; i < count; i++) {
    let isSharpest = cosines[i] < GENTLEST
    for (let step = 1; isSharpest && step <= 2 * BENT + 1; step++) {
      isSharpest = cosines[i] < cosines[(i + count - step) % count] && cosines[i] <= cosines[(i + step) % count]
    }
    if (isSharpest) bends.push(i)
  }
  return bends
}

function pointsFrom(ring: Float64Array, first: number, count: number): Float64Array {
  const points = new Float64Array(2 * Math.abs(count))
  for (let i = 0; 2 * i < points.length; i++) {
    const at = (2 * (first + Math.sign(count) * i) + ring.length) % ring.length
    points[2 * i] = ring[at]
    points[2 * i + 1] = ring[at + 1]
  }
  return points
}

const gapTo = (side: Frame, x: number, y: number): number =>
  (y - side.y) * Math.cos(side.axis) - (x - side.x) * Math.sin(side.axis)

export function meeting(first: Frame, second: Frame): Point {
  const along = gapTo(second, first.x, first.y) / Math.sin(second.axis - first.axis)
  return [first.x + along * Math.cos(first.axis), first.y + along * Math.sin(first.axis)]
}
