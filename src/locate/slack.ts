import type { Pairs } from './pairing.ts'
import type { Placement } from './placement.ts'

/** The share of a sample's weight that it keeps while hidden, so that a motion which moves nothing counts as 1. */
const HIDDEN_WEIGHT = 1e-4
/** So many samples at each end of a seen stretch do not count: they may be round a corner that is not really there. */
const MARGIN = 3

/**
 * How loosely the part in sight holds the rest: about how many times as far as that part the whole outline can move.
 * It is 1 for a shape wholly seen, and large for a straight edge or a lone corner, which fit at any size.
 */
export function slackOf(view: { placement: Placement; pairing: Pairs; tolerance: number }): number {
  const { placement, tolerance } = view
  const { count, placed, gaps } = view.pairing
  // How far each sample moves along its normal, under a shift in x or y, a growth and a turn.
  const motions = [0, 1, 2, 3].map(() => new Float64Array(count))
  for (let i = 0; i < count; i++) {
    const [x, y, tx, ty] = placed.subarray(4 * i, 4 * i + 4)
    const [u, v] = [x - placement.x, y - placement.y]
    ;[motions[0][i], motions[1][i], motions[2][i], motions[3][i]] = [ty, -tx, ty * u - tx * v, tx * u + ty * v]
  }
  const weights = new Float64Array(count).fill(1)
  for (let i = 0; i < count; i++) {
    for (let j = i - MARGIN; j <= i + MARGIN && gaps[i] >= tolerance; j++) weights[(j + count) % count] = HIDDEN_WEIGHT
  }
  const seen = (a: Float64Array, b: Float64Array) => a.reduce((sum, value, i) => sum + weights[i] * value * b[i], 0)
  let ratios = 0
  // Gram–Schmidt over the part in sight leaves motions that it tells apart.
  motions.forEach((motion, m) => {
    for (const earlier of motions.slice(0, m)) {
      const share = seen(motion, earlier) / (seen(earlier, earlier) || 1)
      for (let i = 0; i < count; i++) motion[i] -= share * earlier[i]
    }
    ratios += motion.reduce((sum, value) => sum + value * value, 0) / seen(motion, motion) || 1
  })
  return Math.sqrt(ratios / motions.length)
}
