import { expect, test } from 'vitest'
import { survey } from '../../src/inspect.ts'
import { randomScene } from '../bench/scenes.ts'
import { matcherOf, piecesOf } from '../locate/pieces.ts'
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
