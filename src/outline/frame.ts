import { farthestFrom, norm } from './measure.ts'

/** Where a shape lies and how large it is (thesis, section 3.1.1). Every length of line weighs the same. */
export interface Frame {
  x: number
  y: number
  /** The principal axis, in radians clockwise on screen, from −π/2 to π/2. */
  axis: number
  /** Standard deviations along the axis and across it. */
  major: number
  minor: number
  rmsRadius: number
  /** The distance of the farthest point. */
  radius: number
}

/** The moments are exact integrals along the edges, so they do not depend on how densely the paths are sampled. */
export function frameOf(paths: readonly Float64Array[], closed: boolean): Frame {
  const x0 = paths[0][0]
  const y0 = paths[0][1]
  let length = 0
  let sumX = 0
  let sumY = 0
  let sumXX = 0
  let sumXY = 0
  let sumYY = 0
  for (const path of paths) {
    for (let i = closed ? 0 : 2, j = closed ? path.length - 2 : 0; i < path.length; j = i, i += 2) {
      const dx = path[i] - path[j]
      const dy = path[i + 1] - path[j + 1]
      const midX = path[j] - x0 + dx / 2
      const midY = path[j + 1] - y0 + dy / 2
      const weight = norm(dx, dy)
      length += weight
      sumX += weight * midX
      sumY += weight * midY
      sumXX += weight * (midX * midX + (dx * dx) / 12)
      sumXY += weight * (midX * midY + (dx * dy) / 12)
      sumYY += weight * (midY * midY + (dy * dy) / 12)
    }
  }
  const meanX = sumX / length
  const meanY = sumY / length
  const xx = sumXX / length - meanX * meanX
  const xy = sumXY / length - meanX * meanY
  const yy = sumYY / length - meanY * meanY
  const spread = norm((xx - yy) / 2, xy)
  const x = x0 + meanX
  const y = y0 + meanY
  let radius = 0
  for (const path of paths) {
    const i = farthestFrom(path, x, y)
    radius = Math.max(radius, norm(path[i] - x, path[i + 1] - y))
  }
  return {
    x,
    y,
    axis: Math.atan2(2 * xy, xx - yy) / 2,
    major: Math.sqrt((xx + yy) / 2 + spread),
    minor: Math.sqrt(Math.max(0, (xx + yy) / 2 - spread)),
    rmsRadius: Math.sqrt(xx + yy),
    radius,
  }
}
