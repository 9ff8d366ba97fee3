import { expect, onTestFinished, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { inspect } from '../../src/inspect.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { similarity } from '../../src/outline/matrix.ts'
import { deformed, randomShape } from '../../src/outline/random-shape.ts'
import { entriesOf, outlineOf, shapeOf, star } from '../engine/shapes.ts'
import { moved, polar } from './poses.ts'

async function matcherOf(entries, options) {
  const matcher = await createMatcher({ backend: 'cpu', ...options })
  onTestFinished(() => matcher.dispose())
  await matcher.add(entries)
  return matcher
}

const specimen = (kind, seed) => toOutline(deformed({ kind: 'rings', paths: [randomShape(kind)] }, 1000 * kind + seed))
const specimens = (kind, count) =>
  Array.from({ length: count }, (_, i) => ({ id: `${kind}-${i}`, label: `${kind}`, shape: specimen(kind, i) }))
const kinds = (count, each) => Array.from({ length: count }, (_, kind) => specimens(kind, each(kind))).flat()

test('answers do not depend on the order of adding, on shapes since removed, or on saving', async () => {
  const entries = kinds(30, () => 6)
  const visitors = entriesOf(40, 500)
  const direct = await matcherOf(entries)
  const winding = await matcherOf(visitors.slice(0, 20))
  await winding.add(entries.slice(90).reverse())
  await winding.remove(visitors.slice(0, 20).map(({ id }) => id))
  await winding.add(visitors.slice(20))
  for (const entry of entries.slice(0, 90)) await winding.add([entry])
  await winding.remove(visitors.slice(20).map(({ id }) => id))
  const reopened = await matcherOf([], { library: await winding.save() })

  const queries = [0, 7, 19, 600].map((kind) => specimen(kind, 99))
  const expected = await direct.matchMany(queries, { k: 30 })
  expect(await winding.matchMany(queries, { k: 30 })).toEqual(expected)
  expect(await reopened.matchMany(queries, { k: 30 })).toEqual(expected)
})

test.each([
  ['one example a class', () => 1],
  ['uneven classes', (kind) => (kind === 0 ? 300 : 1 + (kind % 4))],
])('new specimens get their labels with %s', async (_, each) => {
  const matcher = await matcherOf(kinds(20, each))
  const results = await matcher.matchMany(Array.from({ length: 20 }, (_, kind) => specimen(kind, 999)))
  expect(results.filter(({ label }, kind) => label === `${kind}`).length).toBeGreaterThanOrEqual(18)
})

test.each([1, 2])('a library of %i names its own shape and refuses another', async (size) => {
  const matcher = await matcherOf([{ id: 'star', shape: star(5, 0.45) }, ...entriesOf(size - 1)])
  expect(await matcher.match(star(5, 0.45))).toMatchObject({ label: 'star', confidence: expect.closeTo(1, 1) })
  expect((await matcher.match(star(5, 0.5, 1.1))).label).toBe('star')
  const stranger = await matcher.match(star(4, 1, 6))
  expect(stranger.label).toBeNull()
  expect(stranger.confidence).toBeLessThan(0.5)
})

test('a shape scores exactly 1 against itself and its copies', async () => {
  const matcher = await matcherOf(Array.from({ length: 50 }, (_, i) => ({ id: `${i}`, label: 'a', shape: shapeOf(3) })))
  const { label, matches } = await matcher.match(shapeOf(3))
  expect([label, ...matches.map(({ score }) => score)]).toEqual(['a', 1, 1, 1, 1, 1])
})

const disc = (radius, x = 0) =>
  moved(
    polar(() => radius),
    similarity(0, 1, x),
  )
const hexagon = star(6, 1).points
const solids = {
  disc: [disc(1)],
  ring: [disc(1), disc(0.55)],
  hexagon: [hexagon],
  nut: [hexagon, disc(0.45)],
  pair: [disc(1), disc(1, 260)],
}

test.each(Object.keys(solids))('holes and parts count: a bent %s is told from its likes', async (id) => {
  const matcher = await matcherOf(Object.entries(solids).map(([name, rings]) => ({ id: name, shape: { rings } })))
  for (let seed = 0; seed < 4; seed++) {
    const rings = solids[id].map((ring) => moved(ring, [1 + 0.04 * seed, 0.03 * seed, 0, 1, 0, 0]))
    expect((await matcher.match({ rings })).label).toBe(id)
  }
})

test('a speck and a pinhole change nothing', async () => {
  const matcher = await matcherOf(entriesOf(20))
  const { rings } = outlineOf(4)
  expect(await matcher.match({ rings: [disc(0.015, 400), ...rings, disc(0.015)] })).toEqual(
    await matcher.match({ rings }),
  )
})

test('inner strokes count', async () => {
  const round = [...disc(1), [100, 0]]
  const drawings = {
    circle: [round],
    wheel: [
      round,
      [
        [-100, 0],
        [100, 0],
      ],
      [
        [0, -100],
        [0, 100],
      ],
    ],
    face: [
      round,
      [[-35, -30]],
      [[35, -30]],
      [
        [-50, 30],
        [-25, 55],
        [25, 55],
        [50, 30],
      ],
    ],
  }
  const matcher = await matcherOf(Object.entries(drawings).map(([id, strokes]) => ({ id, shape: { strokes } })))
  for (const [id, strokes] of Object.entries(drawings)) {
    const sloppy = deformed({ kind: 'strokes', paths: strokes.map((stroke) => new Float64Array(stroke.flat())) }, 5)
    expect((await matcher.match(toOutline(sloppy))).matches[0].id).toBe(id)
  }
})

test("without reranking, a score is the pair's own, as in the distance matrix", async () => {
  const entries = entriesOf(12)
  const [large, small] = [await matcherOf(entries), await matcherOf(entries.slice(5, 6))]
  const [alone] = (await small.match(shapeOf(0), { rerank: false })).matches
  const { matches } = await large.match(shapeOf(0), { rerank: false, k: 12 })
  expect(matches.find(({ id }) => id === 's5').score).toBe(alone.score)
  expect((await large.distances()).values[5]).toBeCloseTo(1 - alone.score, 5)
})

test('the first accumulator peaks where the match lies, and partners coincide', async () => {
  const matcher = await matcherOf(entriesOf(5))
  const points = moved(outlineOf(2).rings[0], similarity(1, 2, 300, 200))
  const { result, explanation } = await inspect(matcher, { points })
  const [first, second] = explanation.accumulators.map(({ peak }) => peak)
  const { x, y } = result.matches[0].pose
  expect(Math.hypot(first.x - x, first.y - y)).toBeLessThan(5)
  expect(first.value).toBeGreaterThan(0.95)
  expect(second.value).toBeLessThan(first.value)
  const pairs = explanation.correspondence
  expect(pairs.length).toBe(4 * 64)
  for (let i = 0; i < pairs.length; i += 4)
    expect(Math.hypot(pairs[i] - pairs[i + 2], pairs[i + 1] - pairs[i + 3])).toBeLessThan(2)
})
