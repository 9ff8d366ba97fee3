import { CELL_STEPS, POSE_VOTE_WORDS, SIZE_CELLS, TURN_CELLS } from './constants'

const names = memory.data(16, 16)
const shares = memory.data(16, 16)

function hashed(keys: v128): v128 {
  const mixed = i32x4.mul(v128.xor(keys, i32x4.shr_u(keys, 15)), i32x4.splat(0x2c1b3c6d))
  return v128.xor(mixed, i32x4.shr_u(mixed, 13))
}

/** The Gaussian weight of the cell before (0) or after (1) a place. */
function bellAt(bell: usize, place: i32, side: i32): i32 {
  return load<i32>(bell + 4 * abs(side * CELL_STEPS - (place & (CELL_STEPS - 1))))
}

/** See shaders/locate/pose-vote.wgsl. The four lanes are the four cells round a vote's position. */
export function poseVote(
  votes: usize,
  bell: usize,
  zooms: usize,
  cells: usize,
  count: i32,
  mask: i32,
  reading: i32,
): void {
  for (let vote = votes, end = votes + 4 * count * POSE_VOTE_WORDS; vote < end; vote += 4 * POSE_VOTE_WORDS) {
    const weight = load<i32>(vote, 20)
    const angle = load<i32>(vote, 8)
    const size = load<i32>(vote, 12)
    if (weight == 0 || <u32>size >= <u32>((SIZE_CELLS - 1) * CELL_STEPS)) continue
    let best = 0
    for (let corner = 0; corner < 4; corner++) {
      const layer = size / CELL_STEPS + (corner >> 1)
      const turn = (angle / CELL_STEPS + (corner & 1)) % TURN_CELLS
      const zoom = load<i32>(zooms + 4 * layer)
      const x = (load<i32>(vote) * zoom) >> 12
      const y = (load<i32>(vote, 4) * zoom) >> 12
      const plane = (load<i32>(vote, 16) * SIZE_CELLS + layer) * TURN_CELLS + turn
      const key = plane * 0x3779b1 + (y >> 6) * 0x632be5ab + (x >> 6) * 0x1b873593
      v128.store(names, hashed(i32x4.add(i32x4.splat(key), i32x4(0, 0x1b873593, 0x632be5ab, 0x7eb31b3e))))
      const left = bellAt(bell, x, 0)
      const right = bellAt(bell, x, 1)
      const up = bellAt(bell, y, 0)
      const down = bellAt(bell, y, 1)
      const common = (weight * bellAt(bell, size, corner >> 1) * bellAt(bell, angle, corner & 1)) >> 8
      const spread = i32x4.mul(i32x4(left, right, left, right), i32x4(up, up, down, down))
      v128.store(shares, i32x4.shr_u(i32x4.mul(spread, i32x4.splat(common)), 16))
      for (let lane = 0; lane < 16; lane += 4) {
        const name = load<i32>(names + lane)
        const share = load<i32>(shares + lane)
        const cell = cells + 4 * (name & mask)
        const total = load<i32>(cell)
        if (!reading) store<i32>(cell, total + share)
        else if (total > best) {
          best = total
          store<i32>(vote, name, 24)
        }
      }
    }
    store<i32>(vote, best, 28)
  }
}
