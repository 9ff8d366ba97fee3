import {
  DESCRIPTION_BYTES,
  EVIDENCE_WORDS,
  PHASES_AT,
  PLAIN_BAND,
  PLAIN_POINTS,
  STARTS,
  TRACK_CHANNELS,
  TURNS,
} from './constants'
import { sumOfLanes } from '../../../backend/kernels/lanes'
import { verdict } from './verdict'

/** For each four query points: their squared norms, then −2 × their channels, a pair of channels to a vector. */
const GROUP_BYTES = 80
const QUERY = memory.data((PLAIN_POINTS / 4) * GROUP_BYTES, 16)
/**
 * u16 distances, a row for each model point. Where the starts are two points apart, the even query points come before
 * the odd ones. Each run of `STARTS` stands twice, so that one column from every start is one unbroken stretch.
 */
const RUN_BYTES = 4 * STARTS
const ROW_BYTES = 4 * PLAIN_POINTS
const DISTANCES = memory.data(PLAIN_POINTS * ROW_BYTES, 16)
const BAND = memory.data((2 * PLAIN_BAND + 2) * 64, 16)
const POINT = memory.data(16, 16)

function spreadQuery(track: usize, points: i32, mirrored: bool, oddChannels: i32): void {
  for (let i = 0; i < points; i++) {
    const from = track + (mirrored ? (points - i) % points : i) * TRACK_CHANNELS
    const place = (i % (points / STARTS)) * STARTS + i / (points / STARTS)
    const to = QUERY + (place >> 2) * GROUP_BYTES + (place & 3) * 4
    let squares = 0
    for (let c = 0; c < TRACK_CHANNELS; c++) {
      const value = <i32>load<i8>(from + c)
      squares += value * value
      store<i16>(to + 16 + (c >> 1) * 16 + (c & 1) * 2, mirrored && (oddChannels >> c) & 1 ? 2 * value : -2 * value)
    }
    store<i32>(to, squares)
  }
}

/** The floor of each distance from one model point (its channel pairs a to d) to four query points. */
function fourDistances(group: usize, squares: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  const front = i32x4.add(i32x4.dot_i16x8_s(a, v128.load(group, 16)), i32x4.dot_i16x8_s(b, v128.load(group, 32)))
  const back = i32x4.add(i32x4.dot_i16x8_s(c, v128.load(group, 48)), i32x4.dot_i16x8_s(d, v128.load(group, 64)))
  const squared = i32x4.add(i32x4.add(squares, v128.load(group)), i32x4.add(front, back))
  // Adding 2²³ leaves a small whole number in a float's low bits, at a fraction of the cost of a conversion.
  const shift = f32x4.splat(8388608)
  return i32x4.sub(f32x4.add(f32x4.floor(f32x4.sqrt(f32x4.convert_i32x4_s(squared))), shift), shift)
}

function fillDistances(track: usize, points: i32): void {
  for (let i = 0; i < points; i++) {
    const point = v128.load8x8_s(track + i * TRACK_CHANNELS)
    const squares = i32x4.splat(sumOfLanes(i32x4.dot_i16x8_s(point, point)))
    v128.store(POINT, point)
    const a = v128.load32_splat(POINT)
    const b = v128.load32_splat(POINT, 4)
    const c = v128.load32_splat(POINT, 8)
    const d = v128.load32_splat(POINT, 12)
    const row = DISTANCES + i * ROW_BYTES
    for (let j = 0, group = QUERY; j < points; j += 8, group += 2 * GROUP_BYTES) {
      const eight = i16x8.narrow_i32x4_s(
        inline.always(fourDistances(group, squares, a, b, c, d)),
        inline.always(fourDistances(group + GROUP_BYTES, squares, a, b, c, d)),
      )
      const at = row + (j / STARTS) * RUN_BYTES + 2 * (j & (STARTS - 1))
      v128.store(at, eight)
      v128.store(at, eight, RUN_BYTES / 2)
    }
  }
}

function cheapestStep(distance: v128, diagonal: v128, up: v128, left: v128, penalty: v128): v128 {
  const sideways = i16x8.add_sat_u(i16x8.min_u(up, left), penalty)
  return i16x8.add_sat_u(distance, i16x8.min_u(i16x8.add_sat_u(diagonal, distance), sideways))
}

/** Warps from all starts at once, one a lane, and returns the address of their costs. */
function warp(points: i32, band: i32, penalty: v128): usize {
  const end = BAND + (2 * band + 1) * 64
  const middle = BAND + band * 64
  const blocked = i16x8.splat(-1)
  const odd = points / STARTS - 1
  const open = <usize>(64 + 64 * odd)
  for (let at = BAND; at < end + 64; at += 16) v128.store(at, at - middle < open ? i16x8.splat(0) : blocked)
  for (let i = 0; i < points; i++) {
    let a = blocked
    let b = blocked
    let c = blocked
    let d = blocked
    for (let at = BAND, j = i - band; at < end; at += 64, j++) {
      const from = DISTANCES + i * ROW_BYTES + (j & odd) * RUN_BYTES + 2 * ((j >> odd) & (STARTS - 1))
      a = inline.always(cheapestStep(v128.load(from), v128.load(at), v128.load(at, 64), a, penalty))
      b = inline.always(cheapestStep(v128.load(from, 16), v128.load(at, 16), v128.load(at, 80), b, penalty))
      c = inline.always(cheapestStep(v128.load(from, 32), v128.load(at, 32), v128.load(at, 96), c, penalty))
      d = inline.always(cheapestStep(v128.load(from, 48), v128.load(at, 48), v128.load(at, 112), d, penalty))
      v128.store(at, a)
      v128.store(at, b, 16)
      v128.store(at, c, 32)
      v128.store(at, d, 48)
    }
  }
  for (let at = middle; at < middle + 64; at += 16) v128.store(at, i16x8.min_u(v128.load(at), v128.load(at + 64 * odd)))
  return middle
}

/** See shaders/methods/cascade/align.wgsl. */
export function align(
  descriptions: usize,
  priors: usize,
  candidates: usize,
  page: usize,
  evidence: usize,
  queries: i32,
  keep: i32,
  first: i32,
  rows: i32,
  mirrors: i32,
  track: i32,
  trackAt: i32,
  points: i32,
  band: i32,
  penalty: i32,
  oddChannels: i32,
): void {
  for (let view = 0; view < queries * mirrors; view++) {
    const q = view / mirrors
    const mirrored = view % mirrors
    const query = descriptions + q * DESCRIPTION_BYTES
    const phase = <i32>load<u8>(query + PHASES_AT + track)
    let isSpread = false
    for (let pair = q * keep; pair < (q + 1) * keep; pair++) {
      const row = load<i32>(candidates + 4 * pair) - first
      if (<u32>row >= <u32>rows) continue
      if (!isSpread) spreadQuery(query + trackAt, points, mirrored == 1, oddChannels)
      isSpread = true
      const model = page + row * DESCRIPTION_BYTES
      const offset = (mirrored ? TURNS / 2 - phase : phase) - <i32>load<u8>(model + PHASES_AT + track)
      fillDistances(model + trackAt, points)
      let best = u32.MAX_VALUE
      const costs = warp(points, band, i16x8.splat(<i16>penalty))
      for (let start = 0; start < STARTS; start++) {
        const turn = (offset + start * (TURNS / STARTS)) * (1 - 2 * mirrored)
        const prior = load<u32>(priors + 4 * (q * TURNS + (turn & (TURNS - 1))))
        if (prior) best = min(best, verdict(prior * <u32>load<u16>(costs + 2 * start), turn))
      }
      store<u32>(evidence + 4 * (pair * EVIDENCE_WORDS + 2 * track + mirrored), best)
    }
  }
}
