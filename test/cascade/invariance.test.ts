import fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { similarity } from '../../src/outline/matrix.ts'
import { entriesOf, outlineOf, star } from '../engine/shapes.ts'
import { moved, polar, poseError } from './poses.ts'

// Each symmetric one has the x axis for a mirror line.
const rings = {
  square: { points: star(4, 1).points, folds: 4, reflects: true },
  star: { points: star(5, 0.45).points, folds: 5, reflects: true },
  dodecagon: { points: star(12, 1).points, folds: 12, reflects: true },
  oval: { points: polar((t) => 1 + 0.02 * Math.cos(2 * t)), folds: 2, reflects: true },
  pebble: { points: polar((t) => 1 + 0.02 * Math.cos(2 * t) + 0.015 * Math.cos(3 * t + 1)) },
  pinwheel: { points: polar((t) => 1 + 0.3 * Math.cos(3 * t) + 0.12 * Math.sin(6 * t)), folds: 3 },
  creature: { points: outlineOf(900).rings[0] },
}
const flag = [
  [
    [0, 200],
    [0, 0],
  ],
  [
    [0, 0],
    [120, 30],
    [0, 80],
  ],
  [
    [30, 35],
    [50, 35],
  ],
]

const matcher = await createMatcher({ backend: 'cpu' })
await matcher.add([
  ...entriesOf(150),
  ...Object.entries(rings).map(([id, { points }]) => ({ id, shape: { points } })),
  { id: 'circle', shape: { points: polar(() => 1) } },
  { id: 'flag', shape: { strokes: flag } },
  {
    id: 'line',
    shape: {
      strokes: [
        [
          [-50, 0],
          [50, 0],
        ],
      ],
    },
  },
])
afterAll(() => matcher.dispose())

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((n) => n / 1000)
const placings = fc
  .tuple(between(-3.2, 3.2), between(-3, 3), between(-1000, 1000), between(-1000, 1000), fc.boolean())
  .map(([turn, size, x, y, mirrored]) => similarity(turn, Math.exp(size), x, y, mirrored))
const forAll = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 1, numRuns: 25 })

async function expectFound(id, shape, truth, symmetry) {
  const { label, matches } = await matcher.match(shape)
  expect([label, matches[0].id]).toEqual([id, id])
  expect(matches[0].score).toBeGreaterThan(0.99)
  const { degrees, percent } = poseError(matches[0].pose, truth, symmetry)
  expect(degrees).toBeLessThan(1)
  expect(percent).toBeLessThan(1)
}

test.each(Object.keys(rings))('a %s finds itself and its pose, however it is placed and traced', (id) =>
  forAll(placings, fc.nat(), fc.boolean(), (truth, start, backwards) => {
    const points = moved(rings[id].points, truth)
    points.push(...points.splice(0, start % points.length))
    return expectFound(id, { points: backwards ? points.reverse() : points }, truth, rings[id])
  }),
)

test('a drawing finds itself and its pose in any order and direction of strokes', () =>
  forAll(placings, fc.shuffledSubarray(flag, { minLength: 3 }), fc.nat(7), (truth, order, reversals) => {
    const strokes = order.map((stroke, i) => moved((reversals >> i) & 1 ? stroke.toReversed() : stroke, truth))
    return expectFound('flag', { strokes }, truth)
  }))

test('a straight stroke finds the line at any angle', () =>
  forAll(placings, (truth) =>
    expectFound(
      'line',
      {
        strokes: [
          moved(
            [
              [-50, 0],
              [50, 0],
            ],
            truth,
          ),
        ],
      },
      truth,
      { folds: 2, reflects: true },
    ),
  ))

test('a symmetric shape reports the least turn, unmirrored', async () => {
  const { matches } = await matcher.match({ points: moved(rings.square.points, similarity(0.2, 1)) })
  expect(matches[0].pose).toMatchObject({ angle: expect.closeTo(11.46, 0), mirrored: false })
})

test('no pose turns further than `rotation` or mirrors against `mirror`', () =>
  forAll(placings, fc.nat(90), async (truth, rotation) => {
    const shape = { points: moved(rings.creature.points, truth) }
    for (const { pose } of (await matcher.match(shape, { rotation, mirror: false })).matches) {
      expect(Math.abs(pose.angle)).toBeLessThanOrEqual(rotation + 1e-6)
      expect(pose.mirrored).toBe(false)
    }
  }))
