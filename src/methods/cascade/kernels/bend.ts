import { INK_POINTS } from './constants'

// Lengths are in cells of a direction map.
const PLANE = 4 * INK_POINTS
/** Only the first half of each plane, every other point, looks for partners. */
const HALF = PLANE / 2
const ROUNDS = 10
/** How far a point looks for partners. */
const REACH: f32 = 1
/** What tangents at right angles add to a squared distance, in σ². */
const TWIST: f32 = 12
/** A point with less liking than this for all the others together has no partner. */
const LONELY: f32 = 0.02
/** Points within about this of each other move together. */
const STIFFNESS: f32 = 3
/** What holds a neighbourhood in its place, and in its shape, beside a pull of 2 from each of its points. */
const HOLD_PLACE: f32 = 3
const HOLD_SHAPE: f32 = 100
/** A pull falls short, since the partners lie along the line too. */
const HASTE: f32 = 1.8

const LIKINGS = memory.data((INK_POINTS / 2) * HALF, 16)
/** Planes of `HALF` bytes: the fixed ink's unit tangents and likings' sums; each moving point's sum, weight and pull. */
const WORK = memory.data(7 * HALF, 16)
const TANGENTS = WORK
const FIXED_SUMS = WORK + 2 * HALF
const MOVING_SUMS = WORK + 3 * HALF
const PULLS = WORK + 4 * HALF
const BEFORE = memory.data(2 * PLANE, 16)

function sum(v: v128): f32 {
  const halves = f32x4.add(v, v128.shuffle<f32>(v, v, 2, 3, 0, 1))
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1)
}

function plus(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.mul(a, b))
}

/** Nearly exp(−squared / 2), with a longer tail. */
function bell(squared: v128): v128 {
  const base = plus(f32x4.splat(1), squared, f32x4.splat(0.125))
  const square = f32x4.mul(base, base)
  return f32x4.div(f32x4.splat(1), f32x4.mul(square, square))
}

function tangentLength(point: usize): f32 {
  const tx = load<f32>(point, 2 * PLANE)
  const ty = load<f32>(point, 3 * PLANE)
  return sqrt(tx * tx + ty * ty) + 1e-9
}

/** How well each moving point and each fixed point would pair. */
function fillLikings(moving: usize, fixed: usize): void {
  for (let j = 0; j < HALF; j += 16) v128.store(FIXED_SUMS + j, f32x4.splat(LONELY))
  for (let i = 0, row = LIKINGS; i < HALF; i += 4, row += HALF) {
    const x = v128.load32_splat(moving + i)
    const y = v128.load32_splat(moving + i, PLANE)
    const twist = sqrt(TWIST) / tangentLength(moving + i)
    const tx = f32x4.splat(twist * load<f32>(moving + i, 2 * PLANE))
    const ty = f32x4.splat(twist * load<f32>(moving + i, 3 * PLANE))
    let total = f32x4.splat(0)
    for (let j = 0; j < HALF; j += 16) {
      const dx = f32x4.sub(v128.load(fixed + j), x)
      const dy = f32x4.sub(v128.load(fixed + j, PLANE), y)
      const sine = f32x4.sub(f32x4.mul(tx, v128.load(TANGENTS + j, HALF)), f32x4.mul(ty, v128.load(TANGENTS + j)))
      const apart = f32x4.mul(plus(f32x4.mul(dx, dx), dy, dy), f32x4.splat(1 / (REACH * REACH)))
      const liking = inline.always(bell(plus(apart, sine, sine)))
      v128.store(row + j, liking)
      v128.store(FIXED_SUMS + j, f32x4.add(v128.load(FIXED_SUMS + j), liking))
      total = f32x4.add(total, liking)
    }
    store<f32>(MOVING_SUMS + i, sum(total) + LONELY)
  }
}

/** Each point of either set shares out one pull among the other's. */
function fillPulls(moving: usize, fixed: usize): void {
  for (let j = 0; j < HALF; j += 16) v128.store(FIXED_SUMS + j, f32x4.div(f32x4.splat(1), v128.load(FIXED_SUMS + j)))
  for (let i = 0, row = LIKINGS; i < HALF; i += 4, row += HALF) {
    const own = f32x4.splat(1 / load<f32>(MOVING_SUMS + i))
    let weights = f32x4.splat(0)
    let xs = weights
    let ys = weights
    for (let j = 0; j < HALF; j += 16) {
      const weight = f32x4.mul(v128.load(row + j), f32x4.add(own, v128.load(FIXED_SUMS + j)))
      weights = f32x4.add(weights, weight)
      xs = plus(xs, weight, v128.load(fixed + j))
      ys = plus(ys, weight, v128.load(fixed + j, PLANE))
    }
    const weight = sum(weights)
    store<f32>(PULLS + i, weight)
    store<f32>(PULLS + i, HASTE * (sum(xs) - weight * load<f32>(moving + i)), HALF)
    store<f32>(PULLS + i, HASTE * (sum(ys) - weight * load<f32>(moving + i, PLANE)), 2 * HALF)
  }
}

/** Moves the point at `i`, and its neighbour in the second half, by the affine step that best fits the pulls round it. */
function follow(moving: usize, i: i32): void {
  const x = load<f32>(BEFORE + i)
  const y = load<f32>(BEFORE + i, PLANE)
  const zero = f32x4.splat(0)
  // prettier-ignore
  let w = zero, wx = zero, wy = zero, wxx = zero, wxy = zero, wyy = zero, u = zero, ux = zero, uy = zero, v = zero, vx = zero, vy = zero
  for (let j = 0; j < HALF; j += 16) {
    const dx = f32x4.sub(v128.load(BEFORE + j), f32x4.splat(x))
    const dy = f32x4.sub(v128.load(BEFORE + j, PLANE), f32x4.splat(y))
    const near = inline.always(
      bell(f32x4.mul(plus(f32x4.mul(dx, dx), dy, dy), f32x4.splat(1 / (STIFFNESS * STIFFNESS)))),
    )
    const weight = f32x4.mul(near, v128.load(PULLS + j))
    const weightX = f32x4.mul(weight, dx)
    const weightY = f32x4.mul(weight, dy)
    const pullX = f32x4.mul(near, v128.load(PULLS + j, HALF))
    const pullY = f32x4.mul(near, v128.load(PULLS + j, 2 * HALF))
    w = f32x4.add(w, weight)
    wx = f32x4.add(wx, weightX)
    wy = f32x4.add(wy, weightY)
    wxx = plus(wxx, weightX, dx)
    wxy = plus(wxy, weightX, dy)
    wyy = plus(wyy, weightY, dy)
    u = f32x4.add(u, pullX)
    ux = plus(ux, pullX, dx)
    uy = plus(uy, pullX, dy)
    v = f32x4.add(v, pullY)
    vx = plus(vx, pullY, dx)
    vy = plus(vy, pullY, dy)
  }
  const total = sum(w) + HOLD_PLACE
  const meanX = sum(wx) / total
  const meanY = sum(wy) / total
  const xx = sum(wxx) + HOLD_SHAPE - total * meanX * meanX
  const xy = sum(wxy) - total * meanX * meanY
  const yy = sum(wyy) + HOLD_SHAPE - total * meanY * meanY
  for (let axis = 0; axis < 2; axis++) {
    const pull = sum(axis ? v : u)
    const byX = sum(axis ? vx : ux) - meanX * pull
    const byY = sum(axis ? vy : uy) - meanY * pull
    const slopeX = (yy * byX - xy * byY) / (xx * yy - xy * xy)
    const slopeY = (xx * byY - xy * byX) / (xx * yy - xy * xy)
    for (let p = i; p < PLANE; p += HALF) {
      const step =
        pull / total +
        slopeX * (load<f32>(BEFORE + p) - x - meanX) +
        slopeY * (load<f32>(BEFORE + p, PLANE) - y - meanY)
      const turn = slopeX * load<f32>(moving + p, 2 * PLANE) + slopeY * load<f32>(moving + p, 3 * PLANE)
      const at = moving + p + axis * PLANE
      store<f32>(at, load<f32>(at) + step)
      store<f32>(at, load<f32>(at, 2 * PLANE) + turn, 2 * PLANE)
    }
  }
}

/**
 * Bends one set of ink smoothly towards another, both as `placeInk` gives them: soft closest points, and moving least
 * squares (Schaefer, McPhail and Warren 2006).
 */
export function bend(moving: usize, fixed: usize): void {
  for (let j = 0; j < HALF; j += 4) {
    const length = tangentLength(fixed + j)
    store<f32>(TANGENTS + j, load<f32>(fixed + j, 2 * PLANE) / length)
    store<f32>(TANGENTS + j, load<f32>(fixed + j, 3 * PLANE) / length, HALF)
  }
  for (let round = 0; round < ROUNDS; round++) {
    fillLikings(moving, fixed)
    fillPulls(moving, fixed)
    memory.copy(BEFORE, moving, 2 * PLANE)
    for (let i = 0; i < HALF; i += 4) follow(moving, i)
  }
}
