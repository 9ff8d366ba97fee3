import { INK_POINTS } from './constants'

/** See shaders/methods/cascade/centre-vote.wgsl. */
export function centreVote(voters: usize, offsets: usize, agreements: usize, ballots: usize, side: i32): void {
  for (let m = 0; m < 2 * INK_POINTS; m++) {
    const offset = v128.load(offsets + 16 * m)
    for (let q = 0; q < INK_POINTS; q++) {
      const vote = i32x4.sub(v128.load(voters + 16 * q), offset)
      const column = i32x4.extract_lane(vote, 0) >> 4
      const row = i32x4.extract_lane(vote, 1) >> 4
      if (<u32>column >= <u32>side || <u32>row >= <u32>side) continue
      const at = ballots + 4 * (((m / INK_POINTS) * side + row) * side + column)
      store<i32>(at, load<i32>(at) + load<i32>(agreements + 4 * (i32x4.extract_lane(vote, 2) & 31)))
    }
  }
}

/** See shaders/methods/cascade/blur.wgsl. */
export function blur(ballots: usize, stamp: usize, cells: usize, size: i32, width: i32): void {
  const side = size + width - 1
  for (let line = 0; line < 2 * size; line++) {
    const corner = ballots + 4 * (line + (line / size) * (width - 1)) * side
    for (let column = 0; column < size; column += 8) {
      let low = i32x4.splat(0)
      let high = low
      for (let y = 0; y < width; y++) {
        for (let x = 0, at = corner + 4 * (y * side + column); x < width; x++, at += 4) {
          const weight = v128.load32_splat(stamp + 4 * (y * width + x))
          low = i32x4.add(low, i32x4.mul(weight, v128.load(at)))
          high = i32x4.add(high, i32x4.mul(weight, v128.load(at, 16)))
        }
      }
      v128.store(cells + 4 * (line * size + column), low)
      v128.store(cells + 4 * (line * size + column), high, 16)
    }
  }
}
