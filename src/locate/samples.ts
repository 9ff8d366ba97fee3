import { norm, pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'
import type { Curve } from './edges.ts'

/** Points along curves at about equal steps. */
export interface Samples {
  /** x, y and the unit tangent's x, y for each. */
  values: Float32Array
  /** How much the curve turns at each, in circles, not counting ripples. */
  bends: Float32Array
  /** Where each curve's points end. */
  ends: number[]
  /** Between points. */
  step: number
}

/** A tangent is taken over this share of the radius each way, which is about the scene's on a shape of middling size. */
const TANGENT_REACH = 0.02
/** A bend is the angle between chords of this share of the radius. */
const BEND_REACH = 0.08

/** The index `steps` on from `i` among `length`: round a closed curve, or up to the end of an open one. */
const stepped = (i: number, steps: number, length: number, closed: boolean): number =>
  closed ? (i + length + steps) % length : Math.max(0, Math.min(length - 1, i + steps))

/** About `count` points of curves that have a radius of 1. */
export function sampled(curves: Curve[], count: number): Samples {
  const lengths = curves.map(({ points, closed }) => pathLength(points, closed))
  const step = lengths.reduce((a, b) => a + b) / count
  const split = Math.ceil(step / TANGENT_REACH)
  const reach = Math.max(1, Math.round(TANGENT_REACH / step))
  const values: number[] = []
  const ends = curves.map(({ points, closed }, c) => {
    const length = split * Math.round(lengths[c] / step)
    const dense = resample(points, closed, length)
    for (let i = closed ? 0 : split >> 1; i < length && length > 2 * reach; i += split) {
      const [before, after] = [2 * stepped(i, -reach, length, closed), 2 * stepped(i, reach, length, closed)]
      const dx = dense[after] - dense[before]
      const dy = dense[after + 1] - dense[before + 1]
      const chord = norm(dx, dy) || 1
      values.push(dense[2 * i], dense[2 * i + 1], dx / chord, dy / chord)
    }
    return values.length / 4
  })
  return {
    values: new Float32Array(values),
    bends: bendsOf(curves, values, ends, Math.ceil(BEND_REACH / step)),
    ends,
    step,
  }
}

function bendsOf(curves: Curve[], values: number[], ends: number[], reach: number): Float32Array {
  const bends = new Float32Array(values.length / 4)
  ends.forEach((end, c) => {
    const first = ends[c - 1] ?? 0
    const length = end - first
    const at = (i: number, steps: number) => 4 * (first + stepped(i, steps, length, curves[c].closed))
    for (let i = 0; i < length && length > 2 * reach; i++) {
      const [before, here, after] = [at(i, -reach), at(i, 0), at(i, reach)]
      if (before === here || here === after) continue
      bends[first + i] = Math.abs(turnAt(values, before, here, after)) / (2 * Math.PI * reach)
    }
  })
  return bends
}

/** The clockwise turn, in radians, of the way through three points, given by the indices of their x. */
export function turnAt(values: ArrayLike<number>, a: number, b: number, c: number): number {
  const ux = values[b] - values[a]
  const uy = values[b + 1] - values[a + 1]
  const vx = values[c] - values[b]
  const vy = values[c + 1] - values[b + 1]
  return Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy)
}
