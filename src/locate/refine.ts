import { PoseStep } from '../outline/pose-step.ts'
import { confine, type Limits } from './limits.ts'
import type { Pairs } from './pairing.ts'
import type { Placement } from './placement.ts'

/** In weights of one pair. It keeps still what the pairs leave open, such as a circle's turn. */
const DAMPING = 0.02
/** The swell could stand in for the radius, so it is pulled towards 0: by this share of the pairs' weight in an exact fit. */
const SWELL_PULL = 0.01

/** Its extra unknown is the swell. */
const step = new PoseStep(1)

/**
 * One Gauss–Newton step that brings each sample onto its partner's tangent, with Tukey's weights, which reach 0 where
 * the partner lies so many pixels `inward` or `outward` of the outline. Returns the mean weight.
 */
export function refine(placement: Placement, pairing: Pairs, limits: Limits, inward: number, outward = inward): number {
  const { count, placed, partners, gaps } = pairing
  const { values } = pairing.edges
  const { radius } = placement
  let total = 0
  for (let i = 0; i < count; i++) {
    if (gaps[i] >= inward) continue
    const partner = 4 * partners[i]
    const nx = (values[partner + 3] + placed[4 * i + 3]) / 2
    const ny = -(values[partner + 2] + placed[4 * i + 2]) / 2
    const x = (placed[4 * i] - placement.x) / radius
    const y = (placed[4 * i + 1] - placement.y) / radius
    const across = nx * (values[partner] - placed[4 * i]) + ny * (values[partner + 1] - placed[4 * i + 1])
    const reach = across > 0 ? outward : inward
    const weight = Math.max(0, 1 - (gaps[i] / reach) ** 2) ** 2
    step.pull(weight, x, y, nx, ny, across, limits.swell > 0 ? 1 : 0)
    total += weight
  }
  step.pull(SWELL_PULL * total * (inward / (limits.swell || 1)) ** 2, 0, 0, 0, 0, -placement.swell, 1)
  const change = step.solve(DAMPING)
  placement.x += change[0]
  placement.y += change[1]
  placement.radius *= Math.exp(change[2] / radius)
  placement.angle += change[3] / radius
  placement.swell += change[4]
  confine(placement, limits)
  return total / count
}
