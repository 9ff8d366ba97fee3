// Seen from the 25 cells of a window, a contour point falls in a small box of the model space. One pass over the model
// picks the occupied cells near that box, and each is then measured against all 25 at once, a lane for each.
import { ANGLE_BINS, DISTANCE_BINS, MODEL_PLANE, PLANE_ORIGIN } from './constants'
import { isMirrored, polarOf, posedAngle } from './feature'
import { firstCell, leastOfEight } from './nearest'

/** The result: a u16 squared distance for each cell of the window, row by row. */
export const GAPS = memory.data(64, 16)
const ROW = 4 * PLANE_ORIGIN
const HALF_TURN = ANGLE_BINS / 2

function greatestLane(lanes: v128): i32 {
  return 0xffff - inline.always(leastOfEight(v128.not(lanes)))
}

/** Differences of θ, the short way round. */
function wrapped(turn: v128): v128 {
  const full = i16x8.splat(i16(ANGLE_BINS))
  const above = v128.and(i16x8.gt_s(turn, i16x8.splat(i16(HALF_TURN))), full)
  return i16x8.add(i16x8.sub(turn, above), v128.and(i16x8.lt_s(turn, i16x8.splat(i16(-HALF_TURN))), full))
}

/** Each lane's θ less that of the window's centre, as the posed model sees it. */
function anglesOf(places: v128, centre: i32, pose: i32): v128 {
  const turn = wrapped(i16x8.sub(v128.and(places, i16x8.splat(255)), i16x8.splat(i16(centre & 255))))
  return isMirrored(pose) ? i16x8.neg(turn) : turn
}

function gapOf(kappaSquared: v128, d: v128, theta: v128): v128 {
  return i16x8.add_sat_u(i16x8.add_sat_u(kappaSquared, i16x8.mul(d, d)), i16x8.mul(theta, theta))
}

function greatestOf(a: v128, b: v128, c: v128, d: v128): i32 {
  return greatestLane(i16x8.max_u(i16x8.max_u(a, b), i16x8.max_u(c, d)))
}

/**
 * Does what `nearest` does, for each cell of a window from whose first cell the point lies at (`left`, `top`).
 * Returns false, having done nothing, where the point is so near the window that θ might wrap, or is out of range.
 */
export function nearestForTile(
  model: usize,
  polar: usize,
  kappa: i32,
  left: i32,
  top: i32,
  pose: i32,
  reach: i32,
): bool {
  const centre = polarOf(polar, left - 2, top - 2)
  // A window's corner is less than three cells from its centre.
  if ((centre >> 8) + 3 >= DISTANCE_BINS + reach) return false

  // Each load is a row of the window from its last cell to its first.
  const at = polar + (top + PLANE_ORIGIN) * ROW + 2 * (left - 4 + PLANE_ORIGIN)
  const placesA = i16x8.shuffle(v128.load(at), v128.load(at - ROW), 4, 3, 2, 1, 0, 12, 11, 10)
  const rows = i16x8.shuffle(v128.load(at - ROW), v128.load(at - 2 * ROW), 1, 0, 12, 11, 10, 9, 8, 8)
  const placesB = i16x8.replace_lane(rows, 7, load<i16>(at - 3 * ROW, 8))
  const placesC = i16x8.shuffle(v128.load(at - 3 * ROW), v128.load(at - 4 * ROW), 3, 2, 1, 0, 12, 11, 10, 9)
  const placesD = v128.load16_splat(at - 4 * ROW)
  const dA = i16x8.shr_u(placesA, 8)
  const dB = i16x8.shr_u(placesB, 8)
  const dC = i16x8.shr_u(placesC, 8)
  const dD = i16x8.shr_u(placesD, 8)
  const thetaA = anglesOf(placesA, centre, pose)
  const thetaB = anglesOf(placesB, centre, pose)
  const thetaC = anglesOf(placesC, centre, pose)
  const thetaD = anglesOf(placesD, centre, pose)
  const spread = greatestOf(i16x8.abs(thetaA), i16x8.abs(thetaB), i16x8.abs(thetaC), i16x8.abs(thetaD))
  if (spread + reach >= HALF_TURN) return false

  const theta = posedAngle(centre & 255, pose)
  let gapA = i16x8.splat(i16(reach * reach))
  let gapB = gapA
  let gapC = gapA
  let gapD = gapA
  let worst = reach * reach
  const count = firstCell(model, ANGLE_BINS)
  const start = firstCell(model, theta) & ~7
  // Outwards from the point's own θ, first up and then down, until no cell can be nearer than `worst`.
  for (let direction = 8; direction >= -8; direction -= 16) {
    for (let i = direction > 0 ? start : start - 8, seen = 0; seen < count; i += direction, seen += 8) {
      i = i < 0 ? (count - 1) & ~7 : i >= count ? 0 : i
      const kappas = i16x8.sub(v128.load8x8_u(model + i), i16x8.splat(i16(kappa)))
      const ds = v128.load8x8_u(model + i, MODEL_PLANE)
      const thetas = wrapped(i16x8.sub(v128.load8x8_u(model + i, 2 * MODEL_PLANE), i16x8.splat(i16(theta))))
      const outsideD = i16x8.sub_sat_u(i16x8.abs(i16x8.sub(ds, i16x8.splat(i16(centre >> 8)))), i16x8.splat(3))
      const outsideTheta = i16x8.sub_sat_u(i16x8.abs(thetas), i16x8.splat(i16(spread)))
      const limit = i16x8.splat(i16(worst))
      if (seen > 0 && !v128.any_true(i16x8.lt_u(i16x8.mul(outsideTheta, outsideTheta), limit))) break
      const kappasSquared = i16x8.mul(kappas, kappas)
      let near = i16x8.bitmask(i16x8.lt_u(gapOf(kappasSquared, outsideD, outsideTheta), limit))
      if (!near) continue
      v128.store(GAPS, kappasSquared)
      v128.store(GAPS, ds, 16)
      v128.store(GAPS, thetas, 32)
      for (; near; near &= near - 1) {
        const lane = GAPS + 2 * ctz(near)
        const cellKappa = v128.load16_splat(lane)
        const cellD = v128.load16_splat(lane, 16)
        const cellTheta = v128.load16_splat(lane, 32)
        gapA = i16x8.min_u(gapA, gapOf(cellKappa, i16x8.sub(dA, cellD), i16x8.sub(thetaA, cellTheta)))
        gapB = i16x8.min_u(gapB, gapOf(cellKappa, i16x8.sub(dB, cellD), i16x8.sub(thetaB, cellTheta)))
        gapC = i16x8.min_u(gapC, gapOf(cellKappa, i16x8.sub(dC, cellD), i16x8.sub(thetaC, cellTheta)))
        gapD = i16x8.min_u(gapD, gapOf(cellKappa, i16x8.sub(dD, cellD), i16x8.sub(thetaD, cellTheta)))
      }
      worst = greatestOf(gapA, gapB, gapC, gapD)
    }
  }
  v128.store(GAPS, gapA)
  v128.store(GAPS, gapB, 16)
  v128.store(GAPS, gapC, 32)
  v128.store(GAPS, gapD, 48)
  return true
}
