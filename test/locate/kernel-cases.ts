// Each kernel against its plain oracle, on whichever back end is given.
import { expect } from 'vitest'
import { holding, words } from '../../src/backend/backend.ts'
import { DENSE_MARKS, MOST_RESPONSE } from '../../src/locate/kernels/constants.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { edgePyramid, gradientX, gradientY, offsetOf } from '../../src/raster/edges/edge-pyramid.ts'
import { EDGE_MARGIN } from '../../src/raster/kernels/constants.ts'
import { denseVote, edgeAt, halved } from '../reference/edges.ts'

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
