import { expect, test } from 'vitest'
import { survey } from '../../src/inspect.ts'
import { randomScene } from '../bench/scenes.ts'
import { matcherOf, piecesOf } from '../locate/pieces.ts'

test('both back ends cast the same votes and make the same finds', async () => {
  const pieces = piecesOf(10)
  const [gpu, cpu] = [await matcherOf(pieces, 'gpu'), await matcherOf(pieces, 'cpu')]
  for (const mirror of [true, false]) {
    const { picture } = randomScene(1 + +mirror, pieces, piecesOf(3, 100), { side: 700, mirror })
    const [onGpu, onCpu] = [await survey(gpu, picture, { mirror }), await survey(cpu, picture, { mirror })]
    expect(onCpu.found.length).toBeGreaterThan(0)
    expect(onGpu.found).toEqual(onCpu.found)
    expect(onGpu.votes.values.every((value, i) => value === onCpu.votes.values[i])).toBe(true)
  }
})
