import { FEATURE_RING_POINTS, POINT_FEATURES } from './kernels/constants.ts'
import type { Heap } from '../../backend/heap.ts'
import { frameOf } from '../../outline/frame.ts'
import { transformPath } from '../../outline/matrix.ts'
import { norm } from '../../outline/measure.ts'
import { resample } from '../../outline/resample.ts'
import { levelling } from './level.ts'

const M = FEATURE_RING_POINTS

/** A ring, levelled and evenly sampled from its own first point. */
export interface EvenRing {
  xs: Float32Array
  ys: Float32Array
  /** The length of ring between two points. */
  step: number
  /** The same ring as x, y pairs, sampled twice as finely. */
  fine: Float64Array
  /** Minor over major axis, before levelling. */
  axisRatio: number
}

export function evenRing(ring: Float64Array): EvenRing {
  const frame = frameOf([ring], true)
  const level = transformPath(levelling(frame), ring)
  const fine = resample(level, true, 2 * M)
  const { rmsRadius } = frameOf([level], true)
  const xs = new Float32Array(M)
  const ys = new Float32Array(M)
  let length = 0
  for (let i = 0; i < M; i++) {
    xs[i] = fine[4 * i] / rmsRadius
    ys[i] = fine[4 * i + 1] / rmsRadius
  }
  for (let i = 0, before = M - 1; i < M; before = i++) length += norm(xs[i] - xs[before], ys[i] - ys[before])
  return { xs, ys, step: length / M, fine, axisRatio: frame.minor / frame.major }
}

/** `POINT_FEATURES` at each of `points` places. Each blends in the places halfway, so that the start matters little. */
export function trackFeatures(heap: Heap, { xs, ys, step }: EvenRing, points: number): Float32Array {
  return heap.temporarily(() => {
    const length = 2 * points * POINT_FEATURES
    const out = heap.reserve(4 * length)
    heap.routines.pointFeatures(heap.put(xs), heap.put(ys), step, 2 * points, out)
    return blended(new Float32Array(heap.buffer, out, length))
  })
}

function blended(dense: Float32Array): Float32Array {
  const { length } = dense
  const features = new Float32Array(length / 2)
  for (
    let at = 0, before = length - POINT_FEATURES;
    at < length;
    before = at + POINT_FEATURES, at += 2 * POINT_FEATURES
  ) {
    for (let f = 0; f < POINT_FEATURES; f++) {
      features[at / 2 + f] = dense[at + f] / 2 + (dense[before + f] + dense[at + POINT_FEATURES + f]) / 4
    }
  }
  return features
}

/**
 * The angle of the ring's first harmonic. Starting a share of the way further round adds that share of a circle, and
 * so does turning the ring by it: two phases tell what turn an alignment stands for.
 */
export function phaseOf({ xs, ys }: EvenRing): number {
  const stepCos = Math.cos((2 * Math.PI) / M)
  const stepSin = Math.sin((2 * Math.PI) / M)
  let real = 0
  let imaginary = 0
  for (let i = M - 1; i >= 0; i--) {
    const turned = real * stepCos + imaginary * stepSin
    imaginary = imaginary * stepCos - real * stepSin + ys[i]
    real = turned + xs[i]
  }
  return Math.atan2(imaginary, real)
}
