// Each kernel against its plain oracle, on whichever back end is given.
import { expect } from 'vitest'
import { holding, words } from '../../src/backend/backend.ts'
import {
  CELL_STEPS,
  DENSE_MARKS,
  FRAGMENT_VOTES,
  MOST_RESPONSE,
  POSE_VOTE_WORDS,
  PROBES,
  SIZE_CELLS,
} from '../../src/locate/kernels/constants.ts'
import { growTree } from '../../src/locate/tree.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { edgePyramid, gradientX, gradientY, offsetOf } from '../../src/raster/edges/edge-pyramid.ts'
import { EDGE_MARGIN } from '../../src/raster/kernels/constants.ts'
import { denseVote, edgeAt, halved } from '../reference/edges.ts'
import { lookup, poseVote } from '../reference/fragment-votes.ts'

export async function checkEdgeStage(backend) {
  const random = seededRandom(1)
  // Odd sides, and steps from none to the steepest in every channel.
  const [width, height] = [39, 27]
  const data = new Uint8Array(4 * width * height).map((_, i) =>
    (i >> 2) % width < 12 ? 255 * Math.round(random()) : 40 * random() + ((i >> 2) % 23) * 8,
  )
  const levels = await edgePyramid({ width, height, data }, 2, backend, 20)
  for (const [i, pixels] of [{ width, height, data }, halved({ width, height, data })].entries()) {
    const found = Array.from(levels[i].words, (word) =>
      word ? [gradientX(word), gradientY(word), offsetOf(word)] : undefined,
    )
    const expected = found.map((_, at) => {
      const [x, y] = [at % pixels.width, Math.floor(at / pixels.width)]
      const isInside = Math.min(x, y, pixels.width - 1 - x, pixels.height - 1 - y) >= EDGE_MARGIN
      return isInside ? edgeAt(pixels, x, y, 20) : undefined
    })
    expect(expected.filter(Boolean).length).toBeGreaterThan(15)
    expect(found).toEqual(expected)
  }
}

export async function checkDenseVote(backend) {
  const random = seededRandom(2)
  const below = (most) => Math.floor(most * random())
  const responses = new Uint8Array(800).map(() => below(MOST_RESPONSE + 1))
  const poses = Array.from({ length: 300 }, () => Array.from({ length: DENSE_MARKS }, () => below(700)))
  const best = words(96)
  const blocks = [holding(responses), holding(Int32Array.from(poses.flat())), best]
  const step = { kernel: 'denseVote', stage: 'vote', blocks, parameters: [96, poses.length], groups: 2 }
  expect((await backend.run([step], [best]))[0]).toEqual(denseVote(responses, poses, 96))
}

export async function checkFragmentVotes(backend) {
  const random = seededRandom(3)
  const below = (most) => Math.floor(most * random())
  const described = () => ({ description: Array.from({ length: 16 }, () => below(100) - 50), angle: below(200) })
  const wordsOf = (bytes) => [...new Int32Array(Int8Array.from(bytes).buffer)]
  // Two leaves, so that the search of the tree is exact.
  const drafts = Array.from({ length: 120 }, () => ({
    ...described(),
    slot: below(2),
    along: below(400) - 200,
    across: below(400) - 200,
    size: below(100),
  }))
  const { nodes, leaves, order } = await growTree(
    Int8Array.from(drafts.flatMap((each) => each.description)),
    async () => {},
  )
  const fragments = Array.from(order, (i) => drafts[i])
  const voters = Array.from({ length: 20 }, (_, i) => ({
    ...described(),
    x: 900 + below(300),
    y: 900 + below(300),
    axisX: below(400) - 200,
    axisY: below(400) - 200,
    size: 900 + below(100),
    mirrored: i & 1,
  }))
  const weights = new Int32Array(30_000).map((_, squared) => 60 - (squared >> 9))
  const bell = new Int32Array(CELL_STEPS + 1).map((_, steps) => 255 - 3 * steps)
  const zooms = new Int32Array(SIZE_CELLS).map((_, layer) => 900 - 10 * layer)

  const count = voters.length * FRAGMENT_VOTES
  const [votes, cells] = [words(count * POSE_VOTE_WORDS), words(2 ** 21)]
  const inputs = [
    voters.flatMap(({ description, x, y, axisX, axisY, angle, size, mirrored }) => [
      ...wordsOf(description),
      x,
      y,
      axisX,
      axisY,
      angle,
      size,
      mirrored,
      0,
    ]),
    nodes,
    fragments.flatMap(({ description }) => wordsOf(description)),
    fragments.flatMap(({ slot, along, across, angle, size }) => [slot, (along & 0xffff) | (across << 16), angle, size]),
    weights,
  ].map((each) => holding(Int32Array.from(each)))
  const step = (kernel, blocks, parameters) => ({ kernel, stage: 'vote', blocks, parameters, groups: 2 })
  const tally = [0, 1].map((reading) =>
    step('poseVote', [votes, holding(bell), holding(zooms), cells], [count, 2 ** 21 - 1, reading]),
  )
  const [read] = await backend.run(
    [step('lookup', [...inputs, votes], [voters.length, leaves, weights.length, PROBES]), ...tally],
    [votes],
  )
  const cast = Array.from({ length: count }, (_, i) => [
    ...read.subarray(i * POSE_VOTE_WORDS, (i + 1) * POSE_VOTE_WORDS),
  ])
  const expected = voters.flatMap((voter) => lookup(voter, fragments, weights))
  expect(cast.map((vote) => vote.slice(0, 6))).toEqual(expected)
  expect(cast.map((vote) => vote[7])).toEqual(poseVote(expected, bell, zooms))
}
