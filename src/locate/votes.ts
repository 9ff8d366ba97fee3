import { holding, words, type Backend, type Scratch, type Step } from '../backend/backend.ts'
import {
  CELL_STEPS,
  FRAGMENT_BYTES,
  FRAGMENT_VOTES,
  POSE_VOTE_WORDS,
  PROBES,
  SIZE_CELLS,
  SUBPIXELS,
  VOTER_WORDS,
} from './kernels/constants.ts'
import { WORKGROUP_SIZE } from '../backend/kernels/constants.ts'
import { norm } from '../outline/measure.ts'
import type { Catalogue } from './catalogue.ts'
import type { Curve } from './edges.ts'
import { forEachFragment, coarseningsOf, mirrorDescription, reverseDescription, type Fragment } from './fragments.ts'
import { angleSteps, PLACE_CELL, sizeOf, sizeSteps } from './pose-space.ts'

/** The finest level's step, in pixels. Its fragments are about 36 pixels long. */
const FIRST_STEP = 1.5
/** A photo's chains are broken, so theirs start shorter. */
const FIRST_STEP_OF_EDGES = 1.3
/** The width of the Gaussian that weighs a vote by the distance between descriptions. */
const LIKENESS_SIGMA = 9
/** A fragment that is much alike is nearly always in one of the first leaves. */
const NEAR_PROBES = 2
/** The width of the Gaussian that spreads a vote, in cells. */
const CELL_SIGMA = 0.6
/** The accumulator is sparse, so it is hashed into about this many words a vote. */
const WORDS_A_VOTE = 24
const MOST_WORDS = 2 ** 23

const gaussian = (squared: number, sigma: number) => Math.round(255 * Math.exp(-squared / (2 * sigma ** 2)))
const WEIGHTS = new Int32Array((2.5 * LIKENESS_SIGMA) ** 2).map((_, squared) => gaussian(squared, LIKENESS_SIGMA) >> 2)
const BELL = new Int32Array(CELL_STEPS + 1).map((_, steps) => gaussian((steps / CELL_STEPS) ** 2, CELL_SIGMA))
/** For each layer of sizes: cell steps a subpixel, with 12 bits after the point. */
const ZOOMS = new Int32Array(SIZE_CELLS).map((_, layer) =>
  Math.round((2 ** 12 * CELL_STEPS) / (SUBPIXELS * PLACE_CELL * sizeOf(layer * CELL_STEPS))),
)

/** The scene's fragments as the kernel takes them. The last word, which it ignores, is the patch that holds the bend. */
export function votersOf(
  { curves, isSided }: { curves: Curve[]; isSided: boolean },
  mirror: boolean,
  coarseness: number,
  patchOf: (x: number, y: number) => number,
): Int32Array {
  let voters = new Int32Array(1024 * VOTER_WORDS)
  let bytes = new Int8Array(voters.buffer)
  let at = 0
  function enrol({ description, x, y, axisX, axisY }: Fragment, bendX: number, bendY: number): void {
    if (at === voters.length) {
      const full = voters
      voters = new Int32Array(2 * at)
      voters.set(full)
      bytes = new Int8Array(voters.buffer)
    }
    for (let way = 1; way >= (isSided ? 1 : -1); way -= 2) {
      if (way < 0) reverseDescription(description)
      bytes.set(description, 4 * at)
      const frame = at + FRAGMENT_BYTES / 4
      voters[frame] = SUBPIXELS * x
      voters[frame + 1] = SUBPIXELS * y
      voters[frame + 2] = Math.round(SUBPIXELS * way * axisX)
      voters[frame + 3] = Math.round(SUBPIXELS * way * axisY)
      voters[frame + 4] = angleSteps(way * axisX, way * axisY)
      voters[frame + 5] = sizeSteps(norm(axisX, axisY))
      voters[frame + 7] = patchOf(bendX, bendY)
      at += VOTER_WORDS
      if (!mirror) continue
      voters.copyWithin(at, at - VOTER_WORDS, at)
      mirrorDescription(bytes, 4 * at)
      voters[frame + VOTER_WORDS + 6] = 1
      at += VOTER_WORDS
    }
  }
  for (const { points, closed } of curves) {
    for (const level of coarseningsOf(points, closed, coarseness * (isSided ? FIRST_STEP : FIRST_STEP_OF_EDGES)))
      forEachFragment(level, enrol)
  }
  return voters.subarray(0, at)
}

function lookupStep(voters: Int32Array, catalogue: Catalogue, votes: Scratch, reach: number, probes: number): Step {
  const count = voters.length / VOTER_WORDS
  return {
    kernel: 'lookup',
    stage: 'vote',
    blocks: [...[voters, catalogue.nodes, catalogue.descriptions, catalogue.places, WEIGHTS].map(holding), votes],
    parameters: [count, catalogue.leaves, reach, probes],
    groups: Math.ceil(count / WORKGROUP_SIZE),
  }
}

/** Up to `FRAGMENT_VOTES` pose votes for each voter, the likest first, and only from fragments that are much alike. */
export async function nearVotes(voters: Int32Array, catalogue: Catalogue, backend: Backend): Promise<Int32Array> {
  if (voters.length === 0 || catalogue.places.length === 0) return new Int32Array()
  const votes = words((voters.length / VOTER_WORDS) * FRAGMENT_VOTES * POSE_VOTE_WORDS)
  return (await backend.run([lookupStep(voters, catalogue, votes, LIKENESS_SIGMA ** 2, NEAR_PROBES)], [votes]))[0]
}

/** `FRAGMENT_VOTES` pose votes for each voter, each with the fullest cell that it reached. */
export async function castVotes(voters: Int32Array, catalogue: Catalogue, backend: Backend): Promise<Int32Array> {
  const count = voters.length / VOTER_WORDS
  if (count === 0 || catalogue.places.length === 0) return new Int32Array()
  const votes = words(count * FRAGMENT_VOTES * POSE_VOTE_WORDS)
  const cells = Math.min(MOST_WORDS, 2 ** Math.ceil(Math.log2(count * FRAGMENT_VOTES * WORDS_A_VOTE)))
  const blocks = [votes, holding(BELL), holding(ZOOMS), words(cells)]
  const passes = [0, 1].map((reading): Step => ({
    kernel: 'poseVote',
    stage: 'vote',
    blocks,
    parameters: [count * FRAGMENT_VOTES, cells - 1, reading],
    groups: Math.ceil((count * FRAGMENT_VOTES) / WORKGROUP_SIZE),
  }))
  const [cast] = await backend.run([lookupStep(voters, catalogue, votes, WEIGHTS.length, PROBES), ...passes], [votes])
  return cast
}
