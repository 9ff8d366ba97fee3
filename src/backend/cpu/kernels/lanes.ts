export function sumOfLanes(v: v128): i32 {
  const halves = i32x4.add(v, v128.shuffle<i32>(v, v, 2, 3, 0, 1))
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1)
}

export function leastLane(v: v128): i32 {
  const halves = i32x4.min_s(v, v128.shuffle<i32>(v, v, 2, 3, 0, 1))
  return min(i32x4.extract_lane(halves, 0), i32x4.extract_lane(halves, 1))
}
