import { FEATURE_RING_POINTS, POINT_FEATURES } from './constants'

const M = FEATURE_RING_POINTS
const RINGS = 5
const SECTORS = 12
/** The middle of the innermost ring of a context, in RMS radii; each further ring is twice as far out. */
const INNERMOST: f32 = 0.125
/** For each cell, the four shares of its points that go to it and to its neighbours further round and further out. */
const SHARES = memory.data(RINGS * 16 * 16, 16)
/** Arms of the bends, in ring points, and their weights: fine bends are small, and say the most. */
const BEND_ARMS = memory.data<i32>([2, 4, 8, 16, 24, 40, 64, 88])
const BEND_WEIGHTS = memory.data<f32>([0.5, 0.5, 0.375, 0.25, 0.25, 0.25, 0.25, 0.25])
const ROUGHNESS_REACH = 8
const ROUGHNESS_WEIGHT: f32 = 0.7
/** The bend that simplifying a smooth curve leaves anyway. It keeps the square root from magnifying that. */
const ROUGHNESS_FLOOR: f32 = 0.01
/** A context counts every other point of the ring; these are their x and then their y. */
const SEEN = memory.data(4 * M, 16)
const FINE_BENDS = memory.data(4 * M * 4, 16)

function at(values: usize, i: i32): f32 {
  return load<f32>(values + 4 * (i & (M - 1)))
}

/** The direction of (x, y) in turns, from 0 to 1, to within a third of a degree. */
function turnsOf(x: v128, y: v128): v128 {
  const zero = f32x4.splat(0)
  const sum = f32x4.add(f32x4.add(f32x4.abs(y), f32x4.abs(x)), f32x4.splat(1e-12))
  const t = f32x4.div(f32x4.sub(f32x4.abs(y), f32x4.abs(x)), sum)
  const slope = f32x4.sub(f32x4.splat(0.1555), f32x4.mul(f32x4.splat(0.03051), f32x4.mul(t, t)))
  const quarter = f32x4.add(f32x4.splat(0.125), f32x4.mul(t, slope))
  const half = v128.bitselect(f32x4.sub(f32x4.splat(0.5), quarter), quarter, f32x4.lt(x, zero))
  return v128.bitselect(f32x4.sub(f32x4.splat(1), half), half, f32x4.lt(y, zero))
}

function addShares(cell: i32, shares: v128): void {
  v128.store(SHARES + 16 * cell, f32x4.add(v128.load(SHARES + 16 * cell), shares))
}

/** A log-polar histogram of the ring as seen from point `i` along its tangent, softly binned and square-rooted. */
function shapeContext(xs: usize, ys: usize, i: i32, out: usize): void {
  const tx = at(xs, i + 1) + at(xs, i + 2) - at(xs, i - 1) - at(xs, i - 2)
  const ty = at(ys, i + 1) + at(ys, i + 2) - at(ys, i - 1) - at(ys, i - 2)
  const length = (Mathf.sqrt(tx * tx + ty * ty) + 1e-9) * INNERMOST
  const cos = f32x4.splat(tx / length)
  const sin = f32x4.splat(ty / length)
  const x = f32x4.splat(at(xs, i))
  const y = f32x4.splat(at(ys, i))
  const one = f32x4.splat(1)
  memory.fill(SHARES, 0, RINGS * 16 * 16)
  for (let j = 0; j < 2 * M; j += 16) {
    const dx = f32x4.sub(v128.load(SEEN + j), x)
    const dy = f32x4.sub(v128.load(SEEN + j, 2 * M), y)
    const u = f32x4.add(f32x4.mul(dx, cos), f32x4.mul(dy, sin))
    const v = f32x4.sub(f32x4.mul(dy, cos), f32x4.mul(dx, sin))
    const squared = f32x4.add(f32x4.mul(u, u), f32x4.mul(v, v))
    // A float's bits, read as an integer, are nearly its logarithm.
    const octaves = f32x4.mul(f32x4.convert_i32x4_s(i32x4.sub(squared, one)), f32x4.splat(0.5 / 8388608))
    const ring = f32x4.pmin(f32x4.pmax(octaves, f32x4.splat(0)), f32x4.splat(<f32>(RINGS - 1)))
    const sector = f32x4.mul(inline.always(turnsOf(u, v)), f32x4.splat(<f32>SECTORS))
    const cell = f32x4.add(f32x4.mul(f32x4.floor(ring), f32x4.splat(16)), f32x4.floor(sector))
    const cells = i32x4.trunc_sat_f32x4_s(cell)
    const outwards = f32x4.sub(ring, f32x4.floor(ring))
    const isOther = v128.and(f32x4.gt(squared, f32x4.splat(0)), one)
    const onwards = f32x4.mul(isOther, f32x4.sub(sector, f32x4.floor(sector)))
    const both = f32x4.mul(outwards, onwards)
    const next = f32x4.sub(onwards, both)
    const own = f32x4.sub(f32x4.sub(isOther, outwards), next)
    const outer = f32x4.sub(outwards, both)
    const nearLow = v128.shuffle<f32>(own, next, 0, 4, 1, 5)
    const nearHigh = v128.shuffle<f32>(own, next, 2, 6, 3, 7)
    const farLow = v128.shuffle<f32>(outer, both, 0, 4, 1, 5)
    const farHigh = v128.shuffle<f32>(outer, both, 2, 6, 3, 7)
    inline.always(addShares(i32x4.extract_lane(cells, 0), v128.shuffle<f32>(nearLow, farLow, 0, 1, 4, 5)))
    inline.always(addShares(i32x4.extract_lane(cells, 1), v128.shuffle<f32>(nearLow, farLow, 2, 3, 6, 7)))
    inline.always(addShares(i32x4.extract_lane(cells, 2), v128.shuffle<f32>(nearHigh, farHigh, 0, 1, 4, 5)))
    inline.always(addShares(i32x4.extract_lane(cells, 3), v128.shuffle<f32>(nearHigh, farHigh, 2, 3, 6, 7)))
  }
  for (let ring = 0; ring < RINGS; ring++) {
    const row = SHARES + ring * 256
    // A direction of exactly one turn lands past the last sector.
    v128.store(row, f32x4.add(v128.load(row), v128.load(row, 16 * SECTORS)))
    for (let sector = 0; sector < SECTORS; sector++) {
      const own = row + 16 * sector
      const before = row + 16 * (sector == 0 ? SECTORS - 1 : sector - 1)
      let count = load<f32>(own) + load<f32>(before, 4)
      if (ring > 0) count += load<f32>(own - 256, 8) + load<f32>(before - 256, 12)
      store<f32>(out + 4 * (ring * SECTORS + sector), Mathf.sqrt(max<f32>(count, 0) / f32(M >> 1)))
    }
  }
}

/** Twice the area of the triangle with its corner at point `i`, over the square of its arms' length along the ring. */
function bend(xs: usize, ys: usize, i: i32, arm: i32, step: f32): f32 {
  const x = at(xs, i)
  const y = at(ys, i)
  const length = <f32>arm * step
  const cross = (x - at(xs, i - arm)) * (at(ys, i + arm) - y) - (y - at(ys, i - arm)) * (at(xs, i + arm) - x)
  return cross / (length * length)
}

/** `POINT_FEATURES` f32 at each of `count` evenly spaced points of a ring with RMS radius 1 and points `step` apart. */
export function pointFeatures(xs: usize, ys: usize, step: f32, count: i32, out: usize): void {
  for (let i = 0; i < M; i += 2) {
    store<f32>(SEEN + 2 * i, at(xs, i))
    store<f32>(SEEN + 2 * i, at(ys, i), 2 * M)
  }
  for (let scale = 0; scale < 4; scale++) {
    for (let i = 0; i < M; i++) store<f32>(FINE_BENDS + 4 * (scale * M + i), abs(bend(xs, ys, i, 1 << scale, step)))
  }
  for (let i = 0; i < M; i += M / count, out += 4 * POINT_FEATURES) {
    shapeContext(xs, ys, i, out)
    const bends = out + 4 * RINGS * SECTORS
    for (let b = 0; b < 32; b += 4) {
      store<f32>(bends + b, load<f32>(BEND_WEIGHTS + b) * bend(xs, ys, i, load<i32>(BEND_ARMS + b), step))
    }
    for (let scale = 0; scale < 4; scale++) {
      let sum: f32 = 0
      for (let j = i - ROUGHNESS_REACH; j <= i + ROUGHNESS_REACH; j++) sum += at(FINE_BENDS + 4 * scale * M, j)
      const mean = sum / f32(ROUGHNESS_REACH * 2 + 1)
      store<f32>(bends + 32 + 4 * scale, ROUGHNESS_WEIGHT * Mathf.sqrt(mean + ROUGHNESS_FLOOR))
    }
  }
}
