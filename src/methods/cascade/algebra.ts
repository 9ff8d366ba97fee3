import type { Heap } from '../../backend/heap.ts'

/** Matrices are stored row by row; `right` has `columns` of them, a multiple of 8. */
function multiply(heap: Heap, left: Float32Array, right: Float32Array, columns: number): Float32Array {
  const inner = right.length / columns
  const rows = left.length / inner
  return heap.temporarily(() => {
    const out = heap.reserve(4 * rows * columns)
    heap.routines.multiply(heap.put(left), heap.put(right), out, rows, inner, columns)
    return new Float32Array(heap.buffer, out, rows * columns).slice()
  })
}

/** An affine map with small whole weights: `scale` × features × `weights` + `bias`. */
export interface Projection {
  /** i8 in base64, a row for each feature. */
  weights: string
  scale: number
  bias: number[]
}

const decoded = new WeakMap<Projection, Float32Array>()

/** Projects each row of features. */
export function project(heap: Heap, features: Float32Array, projection: Projection): Float32Array {
  const { weights, scale, bias } = projection
  if (!decoded.has(projection)) {
    const bytes = atob(weights)
    const matrix = new Float32Array(bytes.length)
    for (let i = 0; i < matrix.length; i++) matrix[i] = scale * ((bytes.charCodeAt(i) << 24) >> 24)
    decoded.set(projection, matrix)
  }
  const projected = multiply(heap, features, decoded.get(projection)!, bias.length)
  for (let i = 0; i < projected.length; i++) projected[i] += bias[i % bias.length]
  return projected
}

const HARMONICS = 9

/** Rows of cosines and sines of the first `HARMONICS` multiples of each angle, divided by the number of angles. */
export function wavesAt(angles: ArrayLike<number>): Float32Array {
  const count = angles.length
  const waves = new Float32Array(2 * HARMONICS * count)
  for (let i = 0; i < count; i++) {
    const stepCos = Math.cos(angles[i])
    const stepSin = Math.sin(angles[i])
    for (let h = 0, cos = 1 / count, sin = 0; h < HARMONICS; h++) {
      waves[2 * h * count + i] = cos
      waves[(2 * h + 1) * count + i] = sin
      const turned = cos * stepCos - sin * stepSin
      sin = sin * stepCos + cos * stepSin
      cos = turned
    }
  }
  return waves
}

/**
 * The amplitude of each harmonic in each channel, which no turn, mirroring or change of start alters. It is
 * square-rooted above `floor`, so that one strong harmonic does not drown the rest.
 */
export function spectrum(heap: Heap, waves: Float32Array, values: Float32Array, channels: number, floor: number) {
  const sums = multiply(heap, waves, values, channels)
  const amplitudes = new Float32Array(HARMONICS * channels)
  for (let i = 0; i < amplitudes.length; i++) {
    const at = i + i - (i % channels)
    amplitudes[i] = Math.sqrt(Math.sqrt(sums[at] ** 2 + sums[at + channels] ** 2) + floor)
  }
  return amplitudes
}
