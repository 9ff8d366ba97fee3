import { ANGLE_BINS, TILE_SIDE } from './kernels/constants.ts'
import { cellOf, moved, packPose, isMirrored, turnOf } from './packing.ts'
import { FULL_VOTE, type Increments } from './parameters.ts'
import type { Peak } from './search.ts'

/**
 * The peak of the 5 × 5 window with equation 3.15: each look-up uses up 1 / N of the model, and a spent cell gives
 * nothing. The window lies round the shape's centre if `centred`, or else round `peak`.
 * `cells` comes from `modelCells`.
 */
export function saturated(
  features: Int32Array,
  cells: Int32Array,
  peak: Peak,
  centred: boolean,
  increments: Increments,
): Peak {
  const centre = centred ? packPose(0, 0, turnOf(peak.pose), isMirrored(peak.pose)) : peak.pose
  const half = TILE_SIDE >> 1
  let best = { ...peak, score: -1 }
  for (let y = -half; y <= half; y++) {
    for (let x = -half; x <= half; x++) {
      const pose = moved(centre, x, y)
      const score = saturatedVotes(features, cells, pose, increments) / (FULL_VOTE * features.length)
      if (score > best.score) best = { ...peak, score, pose }
    }
  }
  return best
}

function saturatedVotes(features: Int32Array, cells: Int32Array, pose: number, { table, reach }: Increments): number {
  // In units of 1 / (model points × target points), which keeps the sums exact.
  const left = new Map<number, number>()
  for (const cell of cells) left.set(cell, (left.get(cell) ?? 0) + features.length)
  let votes = 0
  for (const feature of features) {
    const target = cellOf(feature, pose)
    let [nearest, least] = [-1, reach * reach]
    for (let i = 0; i < cells.length; i++) {
      const apart = Math.abs((cells[i] >> 16) - (target >> 16))
      const theta = Math.min(apart, ANGLE_BINS - apart)
      if (theta >= reach) continue
      const kappa = (cells[i] & 255) - (target & 255)
      const d = ((cells[i] >> 8) & 255) - ((target >> 8) & 255)
      const gap = kappa * kappa + d * d + theta * theta
      if (gap < least) [nearest, least] = [cells[i], gap]
    }
    const mass = left.get(nearest) ?? 0
    if (mass <= 0 || table[least] === 0) continue
    left.set(nearest, mass - cells.length)
    votes += table[least]
  }
  return votes
}
