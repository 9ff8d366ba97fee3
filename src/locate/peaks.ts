import { CELL_STEPS, FRAGMENT_VOTES, POSE_VOTE_WORDS, SUBPIXELS, TURN_CELLS } from './kernels/constants.ts'
import type { Hit } from '../library/method.ts'
import type { Placement } from './placement.ts'
import { sizeOf, STEPS_A_RADIAN } from './pose-space.ts'
import type { Template } from './template.ts'

/** A pose that votes agree on. */
export interface Peak extends Placement {
  slot: number
  support: number
  /** The scene's fragments that voted for it. */
  voters: number[]
}

/** The words of a pose vote. */
export const [X, Y, ANGLE, SIZE, SHAPE, WEIGHT, CELL, COUNT] = [0, 1, 2, 3, 4, 5, 6, 7]
const TURN = TURN_CELLS * CELL_STEPS

/** The mean pose of the votes that chose the same cell, for every cell with at least two. */
export function peaksOf(votes: Int32Array): Peak[] {
  const count = votes.length / POSE_VOTE_WORDS
  // Votes for one cell are chained, and found by open addressing: a Map would take several times as long.
  const heads = new Int32Array(2 ** Math.ceil(Math.log2(2 * count + 1))).fill(-1)
  const earlier = new Int32Array(count)
  const mask = heads.length - 1
  for (let vote = 0; vote < count; vote++) {
    const at = vote * POSE_VOTE_WORDS
    if (votes[at + COUNT] === 0) continue
    let place = votes[at + CELL] & mask
    while (heads[place] >= 0 && votes[heads[place] * POSE_VOTE_WORDS + CELL] !== votes[at + CELL]) {
      place = (place + 1) & mask
    }
    earlier[vote] = heads[place]
    heads[place] = vote
  }
  const peaks: Peak[] = []
  for (const head of heads) if (head >= 0 && earlier[head] >= 0) peaks.push(meanOf(votes, head, earlier))
  return peaks
}

/** A peak without votes, where a match puts its shape. */
export function peakAt({ slot, pose }: Pick<Hit, 'slot' | 'pose'>, { frame }: Template): Peak {
  const { x, y, angle, scale, mirrored } = pose!
  const placement = { x, y, angle: (angle * Math.PI) / 180, radius: scale * frame.radius, mirrored, swell: 0 }
  return { ...placement, slot, support: 0, voters: [] }
}

function meanOf(votes: Int32Array, head: number, earlier: Int32Array): Peak {
  const first = head * POSE_VOTE_WORDS
  const voters: number[] = []
  let [x, y, turn, size, total] = [0, 0, 0, 0, 0]
  for (let vote = head; vote >= 0; vote = earlier[vote]) {
    const at = vote * POSE_VOTE_WORDS
    const weight = votes[at + WEIGHT]
    x += weight * votes[at + X]
    y += weight * votes[at + Y]
    turn += weight * (((votes[at + ANGLE] - votes[first + ANGLE] + TURN / 2) & (TURN - 1)) - TURN / 2)
    size += weight * votes[at + SIZE]
    total += weight
    voters.push(Math.floor(vote / FRAGMENT_VOTES))
  }
  return {
    x: x / total / SUBPIXELS,
    y: y / total / SUBPIXELS,
    angle: (votes[first + ANGLE] + turn / total) / STEPS_A_RADIAN,
    radius: sizeOf(size / total),
    mirrored: (votes[first + SHAPE] & 1) === 1,
    swell: 0,
    slot: votes[first + SHAPE] >> 1,
    support: total,
    voters,
  }
}
