// One fragment's vote is right near that fragment and ever less so further off, where clutter offers wrong edges. So the
// outline is followed outwards from there. A Kalman filter over the pose says how far to look for each next point, and
// Wald's sequential test gives up as soon as chance is the better account, which for most votes is within a few points.
import type { Placement } from '../placement.ts'
import { LEAST_DENSITY, type Level } from './level.ts'
import type { Model } from './model.ts'

/** Where a vote came from: a place in the level, and how far round it the edges are known to agree already. */
export interface Anchor {
  x: number
  y: number
  reach: number
}

/** In pixels: the spacing of the marks, and the farthest that an edge is looked for. */
const SPACING = 10
const FARTHEST = 7
const MOST_MARKS = 96
/** Standard deviations: of an edge, in pixels; and of a vote's place and of its size and turn, as shares. */
const EDGE_ERROR = 0.5
const VOTE_ERROR = 0.06
/** How many deviations off an edge is still taken. */
const GATE = 2.5
/** Log odds: against a mark without an edge, and against each more in a row. A hit counts in part, as the next is no news. */
const MISS = 1.4
const FURTHER_MISS = 0.8
const HIT_SHARE = 0.7
/** The test gives up this far below a share of its best so far. */
const GIVE_UP = 2.5
const KEPT_SHARE = 0.3
const ROOT_TWO_PI = Math.sqrt(2 * Math.PI)

/** The log odds of the outline against chance over the root of its marks, or −∞. It moves the placement to the fit. */
export function follow(level: Level, model: Model, placement: Placement, anchor: Anchor): number {
  const { radius } = placement
  const flip = placement.mirrored ? -1 : 1
  // A point (u, v) from the anchor lies at (x + a u − b v, y + b u + a v), which is linear in the four unknowns.
  let { x, y } = anchor
  let a = radius * Math.cos(placement.angle)
  let b = radius * Math.sin(placement.angle)
  const cos = a / radius
  const sin = b / radius
  const u0 = (cos * (x - placement.x) + sin * (y - placement.y)) / radius
  const v0 = (cos * (y - placement.y) - sin * (x - placement.x)) / radius
  const marks = model.marks(radius, SPACING, MOST_MARKS)
  const { values, leastRadii } = marks
  const order = marks.outwardsFrom(flip * u0, v0)
  const known = (anchor.reach / radius) ** 2
  // The covariance of x, y, a and b.
  let xx = (EDGE_ERROR + VOTE_ERROR * anchor.reach) ** 2
  let aa = (VOTE_ERROR * radius) ** 2
  let yy = xx
  let bb = aa
  let xy = 0
  let xa = 0
  let xb = 0
  let ya = 0
  let yb = 0
  let ab = 0
  // A specimen strays from a large shape by more.
  const noise = EDGE_ERROR ** 2 * (1 + (radius / 100) ** 2)
  let odds = 0
  let best = 0
  let missed = 0
  for (let n = 0; n < order.length; n++) {
    if (leastRadii[order[n]] > radius) continue
    if (odds < KEPT_SHARE * best - GIVE_UP) return -Infinity
    const at = 4 * order[n]
    const u = flip * values[at] - u0
    const v = values[at + 1] - v0
    const px = x + a * u - b * v
    const py = y + b * u + a * v
    if (!level.contains(px, py)) {
      odds -= FURTHER_MISS
      continue
    }
    const tu = flip * values[at + 2]
    const nx = sin * tu + cos * values[at + 3]
    const ny = sin * values[at + 3] - cos * tu
    const ha = nx * u + ny * v
    const hb = ny * u - nx * v
    const kx = xx * nx + xy * ny + xa * ha + xb * hb
    const ky = xy * nx + yy * ny + ya * ha + yb * hb
    const ka = xa * nx + ya * ny + aa * ha + ab * hb
    const kb = xb * nx + yb * ny + ab * ha + bb * hb
    const variance = kx * nx + ky * ny + ka * ha + kb * hb + noise
    const deviation = Math.sqrt(variance)
    const gap = level.across(px, py, nx, ny, Math.min(FARTHEST, GATE * deviation))
    const surprise = (gap * gap) / variance
    if (!(surprise < GATE * GATE)) {
      odds -= missed++ > 0 ? FURTHER_MISS : MISS
      continue
    }
    missed = 0
    const chance = ROOT_TWO_PI * deviation * (level.densityAt(px, py, nx, ny) + LEAST_DENSITY)
    if (u * u + v * v > known) odds -= HIT_SHARE * (Math.log(chance) + surprise / 2)
    if (odds > best) best = odds
    // A far edge may be a wrong one, so it pulls less.
    const w = 1 / (variance + (gap * gap) / 2)
    x += kx * w * gap
    y += ky * w * gap
    a += ka * w * gap
    b += kb * w * gap
    xx -= kx * kx * w
    xy -= kx * ky * w
    xa -= kx * ka * w
    xb -= kx * kb * w
    yy -= ky * ky * w
    ya -= ky * ka * w
    yb -= ky * kb * w
    aa -= ka * ka * w
    ab -= ka * kb * w
    bb -= kb * kb * w
  }
  placement.x = x - a * u0 + b * v0
  placement.y = y - b * u0 - a * v0
  placement.angle = Math.atan2(b, a)
  placement.radius = Math.sqrt(a * a + b * b)
  return odds / Math.sqrt(order.length)
}
