import type { Point } from '../../../index.ts'
import type { Contour } from '../../../inspect.ts'

export const pointOf = ({ points }: Contour, index: number): Point => [points[2 * index], points[2 * index + 1]]

/** The contour point nearest to a position, if any is within reach. */
export function nearestPoint({ points }: Contour, [x, y]: Point, reach: number): number | null {
  let nearest = null
  for (let i = 0; i < points.length; i += 2) {
    const distance = Math.hypot(points[i] - x, points[i + 1] - y)
    if (distance < reach) [nearest, reach] = [i / 2, distance]
  }
  return nearest
}
