import { expect, test } from 'vitest'
import { CONFIDENT } from '../../src/library/confidence.ts'
import { asPiece, cutAway } from '../bench/scenes.ts'
import { star } from '../engine/shapes.ts'
import { matcherOf, piecesOf } from './pieces.ts'

const pieces = piecesOf(60)
const GEAR = asPiece({ shape: { rings: [star(9, 0.7).points] } })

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

test('a part says how much of the shape it shows, and is confident if that is telling', async () => {
  const matcher = await matcherOf([...pieces.slice(0, 20), { id: 'gear', shape: GEAR.shape }])
  expect(await matcher.match(GEAR.shape)).toMatchObject({ label: 'gear', visible: 1 })
  for (const how of ['cut', 'open']) {
    const part = cutAway(GEAR, 0.4, how, 1)
    const { label, visible, confidence } = await matcher.match(part)
    expect([label, visible]).toEqual(['gear', expect.closeTo(0.6, 1)])
    expect(confidence).toBeGreaterThan(CONFIDENT)
    expect((await matcher.match(part, { partial: false })).visible).toBe(1)
  }
})

const ring = (...numbers) => Float64Array.from(numbers)
const gearAt = (x) => GEAR.shape.rings[0].map((point) => [point[0] + x, point[1]])

test.each(
  Object.entries({
    'a corner of a plain shape': { rings: [ring(0, 0, 9, 0, 9, 4, 5, 4, 5, 9, 0, 9)] },
    'a shape with something stuck to it': { points: gearAt(0).toSpliced(1, 0, [420, -30], [430, 90], [150, 60]) },
    'one piece of a pair': { points: star(7, 0.4).points },
  }),
)('%s is a doubtful part at best', async (_, shape) => {
  const pair = { rings: [star(7, 0.4).points, star(3, 1).points.map(([x, y]) => [x + 300, y])] }
  const library = Object.entries({ square: star(4, 1), gear: GEAR.shape, pair }).map(([id, each]) => ({
    id,
    shape: each,
  }))
  const { confidence, visible } = await (await matcherOf(library)).match(shape)
  expect(visible).toBeLessThan(1)
  expect(confidence).toBeLessThan(CONFIDENT)
})
