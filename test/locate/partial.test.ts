import { expect, test } from 'vitest'
import { cutAway } from '../bench/scenes.ts'
import { matcherOf, piecesOf } from './pieces.ts'

const pieces = piecesOf(60)

test.each(['cut', 'bite', 'chord', 'open'])(
  'match names a shape that has lost part of its outline: %s',
  async (how) => {
    const matcher = await matcherOf(pieces)
    async function named(options) {
      let count = 0
      for (const [seed, piece] of pieces.slice(0, 12).entries()) {
        count += +((await matcher.match(cutAway(piece, 0.3, how, seed), options)).label === piece.label)
      }
      return count
    }
    expect(await named({})).toBeGreaterThanOrEqual(11)
  },
)

test('the pose is that of the whole shape, and exclude and rotation hold', async () => {
  const matcher = await matcherOf(pieces)
  const [piece] = pieces
  const ring = piece.shape.rings[0]
  const part = { strokes: [ring.slice(0, 0.7 * ring.length).map(([x, y]) => [-2 * y + 5, 2 * x + 7])] }
  const [first] = (await matcher.match(part)).matches
  expect(first.id).toBe(piece.id)
  expect(first.pose.angle).toBeCloseTo(90, 0)
  expect(first.pose.scale).toBeCloseTo(2, 1)
  expect((await matcher.match(part, { exclude: [piece.id] })).matches.map(({ id }) => id)).not.toContain(piece.id)
  expect((await matcher.match(part, { rotation: 20 })).label).not.toBe(piece.label)
})

test('whole strangers get the same answer with it as without', async () => {
  const matcher = await matcherOf(pieces)
  for (const { shape } of piecesOf(20, 100)) {
    const result = await matcher.match(shape)
    expect(result).toEqual(await matcher.match(shape, { partial: false }))
  }
})
