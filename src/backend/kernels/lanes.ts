export function sumOfLanes(v: v128): i32 {
  const halves = i32x4.add(v, v128.shuffle<i32>(v, v, 2, 3, 0, 1))
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1)
}

export function leastLane(v: v128): i32 {
  const halves = i32x4.min_s(v, v128.shuffle<i32>(v, v, 2, 3, 0, 1))
  return min(i32x4.extract_lane(halves, 0), i32x4.extract_lane(halves, 1))
}

/** The squared differences of sixteen i8, summed into four lanes. */
export function gaps(a: v128, b: v128): v128 {
  const difference = i8x16.sub_sat_s(i8x16.max_s(a, b), i8x16.min_s(a, b))
  const low = i16x8.extend_low_i8x16_s(difference)
  const high = i16x8.extend_high_i8x16_s(difference)
  return i32x4.add(i32x4.dot_i16x8_s(low, low), i32x4.dot_i16x8_s(high, high))
}
