import {
  CELL_STEPS,
  FRAGMENT_BYTES,
  FRAGMENT_VOTES,
  OFFSET_BITS,
  POSE_VOTE_WORDS,
  PROBES,
  TURN_CELLS,
  VOTER_WORDS,
} from './constants'
import { gaps, sumOfLanes } from '../../backend/kernels/lanes'

// Short sorted lists of (key, item) pairs: the branches not taken, and the nearest fragments.
const branches = memory.data(8 * PROBES)
const nearest = memory.data(8 * FRAGMENT_VOTES)
const FAR = 1 << 30

/** Equal keys keep the order they came in. The last pair drops out. */
function insert(list: usize, from: i32, length: i32, key: i32, item: i32): void {
  let i = length - 1
  if (i < from || key >= load<i32>(list + 8 * i)) return
  for (; i > from && key < load<i32>(list + 8 * i - 8); i--) store<i64>(list + 8 * i, load<i64>(list + 8 * i - 8))
  store<i32>(list + 8 * i, key)
  store<i32>(list + 8 * i, item, 4)
}

function search(voter: usize, tree: usize, descriptions: usize, leaves: i32, reach: i32, probes: i32): void {
  const description = v128.load(voter)
  for (let i = 0; i < PROBES; i++) store<i32>(branches + 8 * i, FAR)
  for (let i = 0; i < FRAGMENT_VOTES; i++) store<i32>(nearest + 8 * i, reach)
  insert(branches, 0, PROBES, 0, 1)
  for (let probe = 0; probe < probes; probe++) {
    const bound = load<i32>(branches + 8 * probe)
    let worst = load<i32>(nearest, 8 * (FRAGMENT_VOTES - 1))
    if (bound >= worst) return
    let node = load<i32>(branches + 8 * probe, 4)
    while (node < leaves) {
      const split = load<i32>(tree + 4 * node)
      const gap = 2 * <i32>load<i8>(voter + (split & 15)) - (split >> 4)
      node = 2 * node + i32(gap > 0)
      insert(branches, probe + 1, probes, bound + ((gap * gap) >> 2), node ^ 1)
    }
    for (let f = load<i32>(tree + 4 * node), end = load<i32>(tree + 4 * node, 4); f < end; f++) {
      const lanes = inline.always(gaps(description, v128.load(descriptions + f * FRAGMENT_BYTES)))
      const squared = inline.always(sumOfLanes(lanes))
      if (squared >= worst) continue
      insert(nearest, 0, FRAGMENT_VOTES, squared, f)
      worst = load<i32>(nearest, 8 * (FRAGMENT_VOTES - 1))
    }
  }
}

/** See shaders/locate/lookup.wgsl. */
export function lookup(
  voters: usize,
  tree: usize,
  descriptions: usize,
  places: usize,
  weights: usize,
  votes: usize,
  count: i32,
  leaves: i32,
  reach: i32,
  probes: i32,
): void {
  for (let v = 0; v < count; v++) {
    const voter = voters + 4 * v * VOTER_WORDS
    search(voter, tree, descriptions, leaves, reach, probes)
    const axisX = load<i32>(voter, 24)
    const axisY = load<i32>(voter, 28)
    const mirrored = load<i32>(voter, 40)
    const sign = 1 - 2 * mirrored
    for (let i = 0; i < FRAGMENT_VOTES; i++) {
      const squared = load<i32>(nearest + 8 * i)
      if (squared == reach) break
      const place = places + 16 * load<i32>(nearest + 8 * i, 4)
      const along = sign * <i32>load<i16>(place, 4)
      const across = <i32>load<i16>(place, 6)
      const vote = votes + 4 * (v * FRAGMENT_VOTES + i) * POSE_VOTE_WORDS
      store<i32>(vote, load<i32>(voter, 16) + ((axisX * along - axisY * across) >> OFFSET_BITS))
      store<i32>(vote, load<i32>(voter, 20) + ((axisY * along + axisX * across) >> OFFSET_BITS), 4)
      store<i32>(vote, (load<i32>(voter, 32) - sign * load<i32>(place, 8)) & (TURN_CELLS * CELL_STEPS - 1), 8)
      store<i32>(vote, load<i32>(voter, 36) - load<i32>(place, 12), 12)
      store<i32>(vote, 2 * load<i32>(place) + mirrored, 16)
      store<i32>(vote, load<i32>(weights + 4 * squared), 20)
    }
  }
}
