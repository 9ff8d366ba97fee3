import { SIGNATURE_BYTES } from '../../constants'
import { sumOfLanes } from './lanes'

/** See shaders/sieve.wgsl. */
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
      const near = i16x8.add(gaps(q0, v128.load(row)), gaps(q1, v128.load(row, 16)))
      const far = i16x8.add(gaps(q2, v128.load(row, 32)), gaps(q3, v128.load(row, 48)))
      const distance = sumOfLanes(i32x4.extadd_pairwise_i16x8_s(i16x8.add(near, far)))
      store<u32>(keys + 4 * (q * slots + slot), ~((distance << 16) | (<i32>load<u16>(row))))
    }
  }
}

function gaps(a: v128, b: v128): v128 {
  return i16x8.extadd_pairwise_i8x16_u(i8x16.sub(i8x16.max_s(a, b), i8x16.min_s(a, b)))
}
