import { expect, onTestFinished, test } from 'vitest'
import { openGpu } from '../../src/backend/gpu/open-gpu.ts'
import { Heap } from '../../src/backend/heap.ts'
import { survey } from '../../src/inspect.ts'
import { clutteredScene } from '../bench/clutter.ts'
import { randomScene } from '../bench/scenes.ts'
import { checkDenseVote, checkEdgeStage, checkFragmentVotes } from '../locate/kernel-cases.ts'
import { matcherOf, piecesOf, texture } from '../locate/pieces.ts'
import { onGpu } from './gpu-ran.ts'

test('both back ends cast the same votes and make the same finds', async () => {
  const pieces = piecesOf(10)
  const [gpu, cpu] = [await matcherOf(pieces, 'gpu'), await matcherOf(pieces, 'cpu')]
  for (const mirror of [true, false]) {
    const { picture } = randomScene(1 + +mirror, pieces, piecesOf(3, 100), { side: 700, mirror })
    const expected = await survey(cpu, picture, { mirror })
    const { found, votes } = await onGpu(gpu, () => survey(gpu, picture, { mirror }))
    expect(expected.found.length).toBeGreaterThan(0)
    expect(found).toEqual(expected.found)
    expect(votes.values.every((value, i) => value === expected.votes.values[i])).toBe(true)
  }
})

test('the shaders of the edge stage and of the votes give what their oracles give', async () => {
  // The device itself, with no CPU to fall back on.
  const gpu = (await openGpu(await Heap.create()))!
  onTestFinished(() => gpu.dispose())
  await checkEdgeStage(gpu)
  await checkDenseVote(gpu)
  await checkFragmentVotes(gpu)
})

test('both back ends make the same finds in a photo', async () => {
  const pieces = piecesOf(2)
  const [gpu, cpu] = [await matcherOf(pieces, 'gpu'), await matcherOf(pieces, 'cpu')]
  const { picture } = clutteredScene(0, pieces, pieces, [texture(0, 240, 200)], { count: 1, sizes: [110, 130] })
  const expected = await cpu.locate(picture)
  expect(expected.found).toHaveLength(1)
  expect(await onGpu(gpu, () => gpu.locate(picture))).toEqual(expected)
})
