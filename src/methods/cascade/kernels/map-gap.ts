import { MAP_BYTES, MAP_DIRECTIONS, MAP_SIDE } from './constants'
import { gaps, sumOfLanes } from '../../../backend/kernels/lanes'

/** The squared distance between two direction maps. */
export function mapGap(a: usize, b: usize): i32 {
  let sums = i32x4.splat(0)
  for (let at = 0; at < MAP_BYTES; at += 16) {
    sums = i32x4.add(sums, inline.always(gaps(v128.load(a + at), v128.load(b + at))))
  }
  return sumOfLanes(sums)
}

/** How many cells a patch may shift, and how far it reaches. */
const SHIFT = 2
/** The scratch planes have a margin that stays 0, so that neither a shift nor a patch needs a test. */
const ROW = 64
const PLANE = ROW * (MAP_SIDE + 2 * SHIFT)
const CORNER = SHIFT * ROW + 16
const PADDED = memory.data(MAP_DIRECTIONS * PLANE, 16)
/** u16: the squared differences at one shift; their sums along rows; and the least patch cost of each map's cells. */
const SQUARES = memory.data(PLANE, 16)
const ALONG = memory.data(PLANE, 16)
const LEAST = memory.data(2 * PLANE, 16)

/** A mean with the weights 1 2 2 2 1. */
function blurred(at: usize, step: i32): v128 {
  const outer = i16x8.avgr_u(v128.load(at - 2 * step), v128.load(at + 2 * step))
  const inner = i16x8.avgr_u(v128.load(at - step), v128.load(at + step))
  return i16x8.avgr_u(i16x8.avgr_u(outer, v128.load(at)), inner)
}

function fillSquares(a: usize, shifted: usize): void {
  for (let y = 0; y < MAP_SIDE; y++) {
    let left = i16x8.splat(0)
    let right = left
    for (let d = 0; d < MAP_DIRECTIONS; d++) {
      const own = v128.load(a + (d * MAP_SIDE + y) * MAP_SIDE)
      const gap = i8x16.abs(i8x16.sub(own, v128.load(shifted + d * PLANE + y * ROW)))
      left = i16x8.add_sat_u(left, i16x8.extmul_low_i8x16_u(gap, gap))
      right = i16x8.add_sat_u(right, i16x8.extmul_high_i8x16_u(gap, gap))
    }
    v128.store(SQUARES + CORNER + y * ROW, left)
    v128.store(SQUARES + CORNER + y * ROW, right, 16)
  }
}

/** Offers each patch's cost to the cell of either map at its middle. A shift of r cells costs r² / 16 more. */
function offerPatches(dx: i32, dy: i32): void {
  const squared = i16x8.splat(i16(dx * dx + dy * dy))
  for (let i = 0; i < 2 * MAP_SIDE; i++) {
    const at = CORNER + (i >> 1) * ROW + 16 * (i & 1)
    v128.store(ALONG + at, inline.always(blurred(SQUARES + at, 2)))
  }
  for (let i = 0; i < 2 * MAP_SIDE; i++) {
    const at = CORNER + (i >> 1) * ROW + 16 * (i & 1)
    const patch = inline.always(blurred(ALONG + at, ROW))
    const cost = i16x8.add_sat_u(patch, i16x8.mul(i16x8.shr_u(patch, 4), squared))
    const other = LEAST + PLANE + at + dy * ROW + 2 * dx
    v128.store(LEAST + at, i16x8.min_u(v128.load(LEAST + at), cost))
    v128.store(other, i16x8.min_u(v128.load(other), cost))
  }
}

/**
 * The same where each patch of either map may shift to its best place in the other: the image deformation model
 * (Keysers, Deselaers, Gollan and Ney 2007), as the mean of both ways round.
 */
export function warpedMapGap(a: usize, b: usize): i32 {
  for (let row = 0; row < MAP_DIRECTIONS * MAP_SIDE; row++) {
    v128.store(PADDED + (row / MAP_SIDE) * PLANE + CORNER + (row % MAP_SIDE) * ROW, v128.load(b + row * MAP_SIDE))
  }
  memory.fill(LEAST, 255, 2 * PLANE)
  for (let dy = -SHIFT; dy <= SHIFT; dy++) {
    for (let dx = -SHIFT; dx <= SHIFT; dx++) {
      if (abs(dx * dy) == SHIFT * SHIFT) continue
      fillSquares(a, PADDED + CORNER + dy * ROW + dx)
      offerPatches(dx, dy)
    }
  }
  let sums = i32x4.splat(0)
  for (let i = 0; i < 2 * MAP_SIDE; i++) {
    const at = LEAST + CORNER + (i >> 1) * ROW + 16 * (i & 1)
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(v128.load(at)))
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_u(v128.load(at, PLANE)))
  }
  return sumOfLanes(sums) >> 1
}
