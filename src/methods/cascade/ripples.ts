import { pathLength } from '../../outline/measure.ts'

/** In points of the ring. */
const ARMS = [1, 2, 4, 8]
/** A bend of less than this many radians is no ripple, and one of three times as much is a whole one. */
const [FAINT, BOLD] = [0.03, 0.08]

export const RIPPLE_MEASURES = 2 * ARMS.length

/**
 * How often a ring turns from bending one way to the other, as a logarithm, for faint and for bold bends at each scale.
 * That counts the teeth of a leaf or a gear, which are too fine to align. The ring's points are evenly spaced, and their
 * number is a power of two.
 */
export function ripplesOf(ring: Float64Array): number[] {
  const step = pathLength(ring, true) / (ring.length / 2)
  const bends = new Float64Array(ring.length / 2)
  return ARMS.flatMap((arm) => {
    findBends(ring, arm, step, bends)
    return [FAINT, BOLD].map((least) => Math.log(1 + swings(bends, least) / 2))
  })
}

function findBends(ring: Float64Array, arm: number, step: number, bends: Float64Array): void {
  const wrap = ring.length - 1
  const unit = 1 / (arm * step) ** 2
  for (let i = 0; i < ring.length; i += 2) {
    const before = (i - 2 * arm) & wrap
    const after = (i + 2 * arm) & wrap
    const cross =
      (ring[i] - ring[before]) * (ring[after + 1] - ring[i + 1]) -
      (ring[i + 1] - ring[before + 1]) * (ring[after] - ring[i])
    bends[i >> 1] = cross * unit
  }
}

/** Sign changes round a ring, counted through a backlash so that the count does not jump with small changes. */
function swings(values: Float64Array, least: number): number {
  let side = 0
  let travel = 0
  // The first lap only finds the side that the ring comes round on.
  for (let lap = 0; lap < 2; lap++) {
    travel = 0
    for (let i = 0; i < values.length; i++) {
      const push = values[i] / least
      const next = push - 2 > side ? Math.min(1, push - 2) : push + 2 < side ? Math.max(-1, push + 2) : side
      travel += Math.abs(next - side)
      side = next
    }
  }
  return travel / 2
}
