import { norm, pathLength } from './measure.ts'

/** `count` points at equal steps along a path, from its first point; on an open path, to its last. */
export function resample(path: Float64Array, closed: boolean, count: number): Float64Array {
  const step = pathLength(path, closed) / (closed ? count : Math.max(1, count - 1))
  const points = new Float64Array(2 * count)
  const last = closed ? path.length : path.length - 2
  let x = path[0]
  let y = path[1]
  let n = 0
  let walked = 0
  for (let i = 2; i <= last; i += 2) {
    const j = i === path.length ? 0 : i
    const dx = path[j] - x
    const dy = path[j + 1] - y
    const length = norm(dx, dy)
    for (; n < count && n * step < walked + length; n++) {
      const t = (n * step - walked) / length
      points[2 * n] = x + t * dx
      points[2 * n + 1] = y + t * dy
    }
    walked += length
    x = path[j]
    y = path[j + 1]
  }
  for (; n < count; n++) {
    points[2 * n] = x
    points[2 * n + 1] = y
  }
  return points
}

/** The same ring, starting from the point whose x is at `index`. */
export function startingAt(ring: Float64Array, index: number): Float64Array {
  const turned = new Float64Array(ring.length)
  turned.set(ring.subarray(index))
  turned.set(ring.subarray(0, index), ring.length - index)
  return turned
}

/** The same ring from the same first point, the other way round. */
export function reversed(ring: Float64Array): Float64Array {
  const back = ring.slice()
  for (let i = 2; i < ring.length; i += 2) {
    back[i] = ring[ring.length - i]
    back[i + 1] = ring[ring.length - i + 1]
  }
  return back
}

/** A ring as an open path that ends where it starts. */
export function looped(ring: Float64Array): Float64Array {
  const path = new Float64Array(ring.length + 2)
  path.set(ring)
  path.set(ring.subarray(0, 2), ring.length)
  return path
}
