import { DENSE_MARKS } from './constants'

/** Writes eight of the sixteen lanes' results. */
function write(best: usize, sums: v128, poses: v128): void {
  v128.store(best, v128.shuffle<i16>(poses, sums, 0, 8, 1, 9, 2, 10, 3, 11))
  v128.store(best, v128.shuffle<i16>(poses, sums, 4, 12, 5, 13, 6, 14, 7, 15), 16)
}

/** See shaders/locate/dense-vote.wgsl. The sixteen lanes are cells side by side. */
export function denseVote(responses: usize, offsets: usize, best: usize, cells: i32, poses: i32): void {
  for (let cell = 0; cell < cells; cell += 16) {
    const here = responses + cell
    let most = i8x16.splat(0)
    let lowPoses = most
    let highPoses = most
    for (let pose = 0, mark = offsets; pose < poses; pose++) {
      let sum = i8x16.splat(0)
      for (let i = 0; i < DENSE_MARKS; i += 4, mark += 16) {
        const first = i8x16.add(v128.load(here + load<i32>(mark)), v128.load(here + load<i32>(mark, 4)))
        const second = i8x16.add(v128.load(here + load<i32>(mark, 8)), v128.load(here + load<i32>(mark, 12)))
        sum = i8x16.add(sum, i8x16.add(first, second))
      }
      const isBetter = i8x16.gt_u(sum, most)
      if (!v128.any_true(isBetter)) continue
      most = i8x16.max_u(sum, most)
      lowPoses = v128.bitselect(i16x8.splat(<i16>pose), lowPoses, i16x8.extend_low_i8x16_s(isBetter))
      highPoses = v128.bitselect(i16x8.splat(<i16>pose), highPoses, i16x8.extend_high_i8x16_s(isBetter))
    }
    write(best + 4 * cell, i16x8.extend_low_i8x16_u(most), lowPoses)
    write(best + 4 * cell + 32, i16x8.extend_high_i8x16_u(most), highPoses)
  }
}
