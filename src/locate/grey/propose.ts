import type { Backend } from '../../backend/backend.ts'
import type { Tick } from '../../library/method.ts'
import { norm } from '../../outline/measure.ts'
import type { Curve } from '../edges.ts'
import {
  CELL_STEPS,
  SIZE_CELLS,
  FRAGMENT_BYTES,
  FRAGMENT_VOTES,
  POSE_VOTE_WORDS,
  SUBPIXELS,
  VOTER_WORDS,
} from '../kernels/constants.ts'
import { ANGLE, SHAPE, SIZE, WEIGHT, X, Y, type Peak } from '../peaks.ts'
import { sizeOf, STEPS_A_RADIAN } from '../pose-space.ts'
import { nearVotes, votersOf } from '../votes.ts'
import type { Wanted } from '../wanted.ts'
import { follow } from './follow.ts'
import type { Level } from './level.ts'
import { Model } from './model.ts'

/** A shape's greatest radius, as a share of the level's longer side. */
const MOST_RADIUS = 0.6
/** A fragment reaches about this many times the length of its axis. */
const FRAGMENT_REACH = 1.5
/** The share of the radius that it must reach for each of its votes to be tried: a longer one leaves less to chance. */
const LEAST_COVER = [0.12, 0.4, 0.6, 0.8]
/** The outline bears a vote out where `follow` gives this much. */
const LEAST_SUPPORT = 1
const SIZES = new Float64Array(SIZE_CELLS * CELL_STEPS).map((_, steps) => sizeOf(steps))
const VOTES_A_TICK = 8192

/** The poses that the fragments of these chains vote for, and that the rest of the outline then bears out, from radius `least` up. */
export async function propose(
  level: Level,
  chains: Curve[],
  { catalogues, templateOf }: Wanted,
  least: number,
  mirror: boolean,
  backend: Backend,
  tick: Tick,
): Promise<Peak[]> {
  const voters = votersOf({ curves: chains, isSided: false }, mirror, 1, () => 0)
  const peaks: Peak[] = []
  const placement = { x: NaN, y: NaN, angle: NaN, radius: NaN, mirrored: false, swell: 0 }
  const anchor = { x: NaN, y: NaN, reach: NaN }
  const largest = Math.max(level.width, level.height) * MOST_RADIUS
  for (const catalogue of catalogues) {
    const votes = await nearVotes(voters, catalogue, backend)
    for (let at = 0, vote = 0; at < votes.length; at += POSE_VOTE_WORDS, vote++) {
      if (vote % VOTES_A_TICK === 0) await tick()
      if (votes[at + WEIGHT] === 0) continue
      const frame = ((vote / FRAGMENT_VOTES) | 0) * VOTER_WORDS + FRAGMENT_BYTES / 4
      anchor.reach = (FRAGMENT_REACH * norm(voters[frame + 2], voters[frame + 3])) / SUBPIXELS
      placement.radius = SIZES[Math.max(0, Math.min(SIZES.length - 1, votes[at + SIZE]))]
      placement.x = votes[at + X] / SUBPIXELS
      placement.y = votes[at + Y] / SUBPIXELS
      if (placement.radius < least || placement.radius > largest || !level.contains(placement.x, placement.y)) continue
      if (anchor.reach < placement.radius * LEAST_COVER[vote % FRAGMENT_VOTES]) continue
      const slot = votes[at + SHAPE] >> 1
      const template = templateOf(slot)
      if (!template) continue
      placement.angle = votes[at + ANGLE] / STEPS_A_RADIAN
      placement.mirrored = (votes[at + SHAPE] & 1) === 1
      anchor.x = voters[frame] / SUBPIXELS
      anchor.y = voters[frame + 1] / SUBPIXELS
      const support = follow(level, Model.of(template), placement, anchor)
      if (support > LEAST_SUPPORT) peaks.push({ ...placement, slot, support, voters: [] })
    }
  }
  return peaks.sort((a, b) => b.support - a.support)
}
