import {
  DESCRIPTION_BYTES,
  EVIDENCE_WORDS,
  FIELD_BYTES,
  INK_ANGLES,
  INK_AT,
  INK_POINTS,
  INK_RINGS,
  INK_TANGENTS,
  PHASES_AT,
  PRIOR_UNIT,
  SELF_VOTE_AT,
  TURNS,
} from './constants'
import { verdict } from './verdict'

/** One ring and tangent of a field, or of the Gaussian table: its angles twice round, as u16. */
const ROW_BYTES = 4 * INK_ANGLES
const TURNED_AT = INK_RINGS * INK_RINGS * ROW_BYTES
const SUMS = memory.data(2 * INK_ANGLES, 16)

/** See shaders/methods/cascade/field.wgsl. */
export function field(descriptions: usize, gaussians: usize, fields: usize, queries: i32): void {
  for (let q = 0; q < queries; q++) {
    const table = fields + q * FIELD_BYTES
    for (let p = 0; p < INK_POINTS; p++) {
      addIncrements(<i32>load<u16>(descriptions + q * DESCRIPTION_BYTES + INK_AT + 2 * p), gaussians, table)
    }
    for (let row = table; row < table + FIELD_BYTES; row += ROW_BYTES) {
      for (let at = row; at < row + ROW_BYTES / 2; at += 16) {
        const votes = i16x8.shr_u(i16x8.add(v128.load(at), i16x8.splat(32)), 6)
        v128.store(at, votes)
        v128.store(at, votes, ROW_BYTES / 2)
      }
    }
  }
}

function addIncrements(point: i32, gaussians: usize, table: usize): void {
  const back = 2 * (INK_ANGLES - (point & 63))
  const tangent = (point >> 6) & 7
  for (let ring = 0; ring < INK_RINGS; ring++) {
    const near = gaussians + ((point >> 9) * INK_RINGS + ring) * ROW_BYTES
    if (load<u16>(near) == 0) continue
    for (let offset = 0; offset < ROW_BYTES / 2; offset += 16) {
      const nearness = v128.load(near + back + offset)
      if (!v128.any_true(nearness)) continue
      for (let t = 0; t < INK_TANGENTS; t++) {
        const agreement = v128.load(gaussians + TURNED_AT + ((t - tangent) & 7) * ROW_BYTES + back + offset)
        const at = table + (ring * INK_TANGENTS + t) * ROW_BYTES + offset
        v128.store(at, i16x8.add(v128.load(at), i16x8.q15mulr_sat_s(nearness, agreement)))
      }
    }
  }
}

/** Adds up the votes of a shape's ink in a field, for all turns at once. Returns the address of the u16 sums. */
export function tally(description: usize, table: usize, mirrored: i32): usize {
  const sign = 1 - 2 * mirrored
  for (let offset = 0; offset < 2 * INK_ANGLES; offset += 64) {
    let a = i16x8.splat(0)
    let b = a
    let c = a
    let d = a
    for (let p = 0; p < INK_POINTS; p++) {
      const point = <i32>load<u16>(description + INK_AT + 2 * p)
      const row = (point >> 9) * INK_TANGENTS + ((sign * (point >> 6)) & 7)
      const at = table + row * ROW_BYTES + 2 * ((sign * point) & 63) + offset
      a = i16x8.add(a, v128.load(at))
      b = i16x8.add(b, v128.load(at, 16))
      c = i16x8.add(c, v128.load(at, 32))
      d = i16x8.add(d, v128.load(at, 48))
    }
    v128.store(SUMS + offset, a)
    v128.store(SUMS + offset, b, 16)
    v128.store(SUMS + offset, c, 32)
    v128.store(SUMS + offset, d, 48)
  }
  return SUMS
}

/** See shaders/methods/cascade/turn-vote.wgsl. */
export function turnVote(
  descriptions: usize,
  priors: usize,
  candidates: usize,
  page: usize,
  evidence: usize,
  fields: usize,
  queries: i32,
  keep: i32,
  first: i32,
  rows: i32,
  mirrors: i32,
): void {
  for (let pair = 0; pair < queries * keep; pair++) {
    const row = load<i32>(candidates + 4 * pair) - first
    if (<u32>row >= <u32>rows) continue
    const q = pair / keep
    const query = descriptions + q * DESCRIPTION_BYTES
    const model = page + row * DESCRIPTION_BYTES
    const selfVotes = load<i32>(query + SELF_VOTE_AT) + load<i32>(model + SELF_VOTE_AT)
    const phase = <i32>load<u8>(model + PHASES_AT + 2)
    for (let mirrored = 0; mirrored < mirrors; mirrored++) {
      const sums = tally(model, fields + q * FIELD_BYTES, mirrored)
      const offset = <i32>load<u8>(query + PHASES_AT + 2) - (mirrored ? TURNS / 2 - phase : phase)
      let best = u32.MAX_VALUE
      for (let angle = 0; angle < INK_ANGLES; angle++) {
        const turn = offset + angle * (TURNS / INK_ANGLES)
        const prior = load<u32>(priors + 4 * (q * TURNS + (turn & (TURNS - 1))))
        const shortfall = <u32>max(0, selfVotes - 2 * <i32>load<u16>(sums + 2 * angle))
        if (prior) best = min(best, verdict((shortfall * prior * prior) / PRIOR_UNIT, turn))
      }
      store<u32>(evidence + 4 * (pair * EVIDENCE_WORDS + 4 + mirrored), best)
    }
  }
}
