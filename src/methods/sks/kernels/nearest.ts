import { ANGLE_BINS, MODEL_PLANE, NEAR_BINS } from './constants'

/** Where the model's cells with this θ start. */
export function firstCell(model: usize, theta: i32): i32 {
  return load<u16>(model + 2 * theta, 3 * MODEL_PLANE)
}

export function leastOfEight(lanes: v128): i32 {
  lanes = i16x8.min_u(lanes, i64x2.shuffle(lanes, lanes, 1, 0))
  lanes = i16x8.min_u(lanes, i64x2.shr_u(lanes, 32))
  return i16x8.extract_lane_u(i16x8.min_u(lanes, i32x4.shr_u(lanes, 16)), 0)
}

function squared(lanes: v128): v128 {
  return i16x8.mul(lanes, lanes)
}

/** The last vector may run on into other cells, or into padding that is far from everything: neither does harm. */
function scan(model: usize, from: i32, to: i32, kappa: v128, d: v128, theta: i32, least: v128): v128 {
  const thetas = i16x8.splat(i16(theta))
  for (let at = model + firstCell(model, from), end = model + firstCell(model, to); at < end; at += 8) {
    const across = i16x8.add_sat_u(
      squared(i16x8.sub(v128.load8x8_u(at), kappa)),
      squared(i16x8.sub(v128.load8x8_u(at, MODEL_PLANE), d)),
    )
    const round = i16x8.sub(v128.load8x8_u(at, 2 * MODEL_PLANE), thetas)
    least = i16x8.min_u(least, i16x8.add_sat_u(across, squared(round)))
  }
  return least
}

function nearestWithin(model: usize, kappa: v128, d: v128, theta: i32, window: i32): i32 {
  const from = theta - window
  const to = theta + window + 1
  let least = inline.always(scan(model, max(from, 0), min(to, ANGLE_BINS), kappa, d, theta, i16x8.splat(-1)))
  if (from < 0) least = scan(model, from + ANGLE_BINS, ANGLE_BINS, kappa, d, theta + ANGLE_BINS, least)
  if (to > ANGLE_BINS) least = scan(model, 0, to - ANGLE_BINS, kappa, d, theta - ANGLE_BINS, least)
  return inline.always(leastOfEight(least))
}

/** |v − g(v)|² of equation 3.14: the squared distance to the nearest occupied cell, or reach² if that is less. */
export function nearest(model: usize, kappa: i32, d: i32, theta: i32, reach: i32): i32 {
  const kappas = i16x8.splat(i16(kappa))
  const ds = i16x8.splat(i16(d))
  const found = min(inline.always(nearestWithin(model, kappas, ds, theta, NEAR_BINS)), reach * reach)
  if (found <= (NEAR_BINS + 1) * (NEAR_BINS + 1)) return found
  return min(found, inline.always(nearestWithin(model, kappas, ds, theta, i32(sqrt(f32(found - 1))))))
}
