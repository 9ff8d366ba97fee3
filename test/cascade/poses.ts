import { chain, invert, transformPoint } from '../../src/outline/matrix.ts'

export const moved = (points, matrix) => points.map(([x, y]) => transformPoint(matrix, x, y))

/** A ring whose radius is 100 × `radiusAt(angle)`. */
export const polar = (radiusAt, count = 360) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count
    return [100 * radiusAt(angle) * Math.cos(angle), 100 * radiusAt(angle) * Math.sin(angle)]
  })

/** What is left of a pose after undoing the true one: the turn in degrees up to the shape's symmetry, and the rest in %. */
export function poseError(pose, truth, { folds = 1, reflects = false, size = 200 } = {}) {
  const [a, b, c, d, e, f] = chain(pose.matrix, invert(truth))
  const period = 360 / folds
  const angle = (Math.atan2(b, a) * 180) / Math.PI
  return {
    degrees: a * d < b * c && !reflects ? Infinity : Math.abs(angle - period * Math.round(angle / period)),
    percent: 100 * Math.max(Math.abs(Math.hypot(a, b) - 1), Math.hypot(e, f) / size),
  }
}
