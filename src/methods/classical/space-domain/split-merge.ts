import { norm } from '../../../outline/measure.ts'

/**
 * Levner's section 3.3: the corners of a polygon that strays from a ring of points by at most `tolerance`. Sides are
 * split at their farthest point until all fit. Then neighbours are merged while they still fit, the best first, which
 * takes out corners that only the order of splitting put there.
 */
export function splitAndMerge(points: Float64Array, tolerance: number): Float64Array {
  const count = points.length / 2
  const at = (i: number) => 2 * (i % count)

  /** The point that strays farthest from the side between two others. */
  function worst(from: number, to: number) {
    const [x, y] = points.subarray(at(from))
    const [dx, dy] = [points[at(to)] - x, points[at(to) + 1] - y]
    let [index, error] = [from, 0]
    for (let i = from + 1; i < (to > from ? to : to + count); i++) {
      const [px, py] = [points[at(i)] - x, points[at(i) + 1] - y]
      const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy) || 0))
      const gap = norm(px - along * dx, py - along * dy)
      if (gap > error) [index, error] = [i, gap]
    }
    return { index, error }
  }

  function split(from: number, to: number): number[] {
    const { index, error } = worst(from, to)
    return error > tolerance ? [...split(from, index), ...split(index, to)] : [from]
  }

  const corners = split(0, count)
  const errorWithout = (i: number) => worst(corners.at(i - 1)!, corners[(i + 1) % corners.length]).error
  while (corners.length > 3) {
    const errors = corners.map((_, i) => errorWithout(i))
    const least = Math.min(...errors)
    if (least > tolerance) break
    corners.splice(errors.indexOf(least), 1)
  }
  return Float64Array.from(corners.flatMap((i) => [points[at(i)], points[at(i) + 1]]))
}
