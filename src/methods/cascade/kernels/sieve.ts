import { SIGNATURE_BYTES, TIE_BITS } from './constants'
import { gaps, sumOfLanes } from '../../../backend/kernels/lanes'

/** See shaders/methods/cascade/sieve.wgsl. */
export function sieve(
  signatures: usize,
  skipped: usize,
  page: usize,
  keys: usize,
  queries: i32,
  slots: i32,
  first: i32,
  rows: i32,
): void {
  for (let q = 0; q < queries; q++) {
    const query = signatures + q * SIGNATURE_BYTES
    const mask = skipped + 4 * q * ((slots + 31) >> 5)
    const q0 = v128.load(query)
    const q1 = v128.load(query, 16)
    const q2 = v128.load(query, 32)
    const q3 = v128.load(query, 48)
    for (let slot = first, row = page; slot < first + rows; slot++, row += SIGNATURE_BYTES) {
      if ((load<u8>(mask + (slot >> 3)) >> (<u8>(slot & 7))) & 1) continue
      const near = i32x4.add(inline.always(gaps(q0, v128.load(row))), inline.always(gaps(q1, v128.load(row, 16))))
      const far = i32x4.add(inline.always(gaps(q2, v128.load(row, 32))), inline.always(gaps(q3, v128.load(row, 48))))
      const squared = inline.always(sumOfLanes(i32x4.add(near, far)))
      store<u32>(keys + 4 * (q * slots + slot), ~inline.always(keyOf(squared, row)))
    }
  }
}

/**
 * Lists the rows that may be nearer to a signature than `bound` or than their own entry of `bounds`, each with its key,
 * and returns how many words that took. A signature's first numbers vary the most, so they rule out most rows.
 */
export function nearby(signature: usize, bound: i32, page: usize, bounds: usize, rows: i32, out: usize): i32 {
  const q0 = v128.load(signature)
  const q1 = v128.load(signature, 16)
  const q2 = v128.load(signature, 32)
  const q3 = v128.load(signature, 48)
  let words = 0
  for (let i = 0, row = page; i < rows; i++, row += SIGNATURE_BYTES) {
    const limit = max(bound, load<i32>(bounds + 4 * i)) >> TIE_BITS
    const near = i32x4.add(inline.always(gaps(q0, v128.load(row))), inline.always(gaps(q1, v128.load(row, 16))))
    const front = inline.always(sumOfLanes(near))
    if (front > limit) continue
    const far = i32x4.add(inline.always(gaps(q2, v128.load(row, 32))), inline.always(gaps(q3, v128.load(row, 48))))
    const squared = front + inline.always(sumOfLanes(far))
    if (squared > limit) continue
    store<i32>(out + 4 * words, i)
    store<i32>(out + 4 * words, inline.always(keyOf(squared, row)), 4)
    words += 2
  }
  return words
}

function keyOf(squared: i32, row: usize): i32 {
  return (squared << TIE_BITS) | (load<i32>(row) & ((1 << TIE_BITS) - 1))
}
