import { farthestFrom, norm } from '../../outline/measure.ts'

/** The convex hull, clockwise on screen (Quickhull, which on flat arrays needs no sort), true to about `least`. */
export function hullOf(points: Float64Array, least: number): Float64Array {
  const places = new Int32Array(points.length / 2)
  for (let i = 0; i < places.length; i++) places[i] = 2 * i
  const wrapping = { points, places, least, hull: new Float64Array(points.length + 2), size: 0 }
  const first = farthestFrom(points, points[0], points[1])
  const second = farthestFrom(points, points[first], points[first + 1])
  wrap(wrapping, second, first, wrap(wrapping, first, second, 0, places.length), places.length)
  return wrapping.hull.subarray(0, wrapping.size)
}

interface Wrapping {
  points: Float64Array
  places: Int32Array
  least: number
  hull: Float64Array
  size: number
}

/** Adds the hull from point `a` up to point `b`. Only the points in `places` from `from` on can lie between. */
function wrap(wrapping: Wrapping, a: number, b: number, from: number, to: number): number {
  const { points, places, least, hull } = wrapping
  const x = points[a]
  const y = points[a + 1]
  const dx = points[b] - x
  const dy = points[b + 1] - y
  let end = from
  let farthest = -1
  let most = 0
  for (let i = from; i < to; i++) {
    const at = places[i]
    const height = (points[at] - x) * dy - (points[at + 1] - y) * dx
    if (height <= 0) continue
    places[i] = places[end]
    places[end++] = at
    if (height <= most) continue
    most = height
    farthest = at
  }
  if (most > least * (Math.abs(dx) + Math.abs(dy)))
    wrap(wrapping, farthest, b, wrap(wrapping, a, farthest, from, end), end)
  else {
    hull[wrapping.size++] = x
    hull[wrapping.size++] = y
  }
  return end
}

/** The largest and the least Feret diameter of a hull, by rotating calipers. */
export function calipersOf(hull: Float64Array): { length: number; width: number } {
  const after = (at: number) => (at + 2 < hull.length ? at + 2 : 0)
  const gap = (a: number, b: number) => norm(hull[a] - hull[b], hull[a + 1] - hull[b + 1])
  // Along a straight side, rounding makes points seem to rise and fall.
  const slack = 1e-9 * gap(0, farthestFrom(hull, hull[0], hull[1]))
  let length = 0
  let width = Infinity
  for (let i = 0, far = 2; i < hull.length; i += 2) {
    const next = after(i)
    const side = gap(i, next)
    if (side < 1e3 * slack) continue
    const dx = (hull[next] - hull[i]) / side
    const dy = (hull[next + 1] - hull[i + 1]) / side
    const height = (at: number) => (hull[at + 1] - hull[i + 1]) * dx - (hull[at] - hull[i]) * dy
    for (; ; far = after(far)) {
      length = Math.max(length, gap(i, far), gap(next, far))
      if (after(far) === i || height(after(far)) < height(far) - slack) break
    }
    width = Math.min(width, Math.abs(height(far)))
  }
  return { length, width }
}
