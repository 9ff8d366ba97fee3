import { afterAll, expect, test } from 'vitest'
import { diagramEntries } from '../../scripts/libraries/diagram.ts'
import { createMatcher } from '../../src/index.ts'
import { chain, similarity, stretchAlong, stretchOf, transformPath } from '../../src/outline/matrix.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { looped } from '../../src/outline/resample.ts'
import { tidyDrawing } from '../../src/ui/pad/tidy-drawing.ts'
import { PLAIN_LABELS, shaky, shakySet, strayBetween } from './shaky.ts'

async function matcherOf(entries) {
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(entries)
  afterAll(() => matcher.dispose())
  return matcher
}

const diagram = await matcherOf(diagramEntries())
const threeShapes = await matcherOf(diagramEntries().filter(({ id }) => /^(square-1|circle-1|triangle-1)$/.test(id)))
const blobs = await matcherOf(Array.from({ length: 40 }, (_, i) => ({ id: `${i}`, shape: { points: randomShape(i) } })))
const pathsOf = ({ strokes }) => strokes.map((stroke) => Float64Array.from(stroke.flat()))

test.each([false, true])('a matrix comes apart into its turn and its stretch (mirrored: %s)', (mirrored) => {
  const { turn, axis, ratio } = stretchOf(chain(similarity(0.7, 3, 5, 6, mirrored), stretchAlong(0.3, 2.5)))
  expect([turn, Math.tan(axis), ratio]).toEqual([0.7, Math.tan(0.3), 2.5].map((value) => expect.closeTo(value, 9)))
})

test.each([0, 1, 2, 3, 4, 5])('silhouette %i, seen at 45°, finds itself and its pose', async (seed) => {
  const slant = chain(similarity(seed, 2, 40, -7, seed % 2 === 1), stretchAlong(2 * seed, Math.SQRT2))
  const points = transformPath(slant, randomShape(seed))
  const { label, matches } = await blobs.match({ points }, { stretch: true, k: 1 })
  expect(label).toBe(`${seed}`)
  const posed = transformPath(matches[0].pose.matrix, randomShape(seed))
  const size = Math.max(...points) - Math.min(...points)
  expect(strayBetween([looped(posed)], [looped(points)]) / size).toBeLessThan(0.01)
})

test('without the option a pose is a similarity, and with it a pose keeps to `rotation` and `mirror`', async () => {
  const points = transformPath(chain(similarity(0.6, 1, 0, 0, true), stretchAlong(1, 1.4)), randomShape(3))
  for (const { pose } of (await blobs.match({ points })).matches) expect(stretchOf(pose.matrix).ratio).toBeCloseTo(1, 9)
  for (const { pose } of (await blobs.match({ points }, { stretch: true, rotation: 10, mirror: false })).matches) {
    expect(pose.mirrored).toBe(false)
    expect(Math.abs(stretchOf(pose.matrix).turn)).toBeLessThanOrEqual(Math.PI / 18 + 1e-9)
  }
})

test('shaky diagram shapes get their names, from 3:2 to 7:1', async () => {
  const drawings = shakySet(PLAIN_LABELS, 5, 1)
  const results = await diagram.matchMany(drawings.map(({ shape }) => shape))
  expect(results.map(({ label }) => label)).toEqual(drawings.map(({ label }) => label))
})

test('a stretched match costs more, so a square stays a square and a circle a circle', async () => {
  const labelOf = async (label, ratio) => (await diagram.match(shaky(label, ratio, 7).shape, { stretch: true })).label
  const labels = [labelOf('rectangle', 1), labelOf('rectangle', 1.6), labelOf('ellipse', 1), labelOf('ellipse', 1.6)]
  expect(await Promise.all(labels)).toEqual(['square', 'rectangle', 'circle', 'ellipse'])
})

test.each([
  ['the diagram library', diagram],
  ['only a square, a circle and a triangle', threeShapes],
])('with %s, a tidy shape lies within 2 % of the one that was meant', async (_, matcher) => {
  for (const { label, shape, meant, diagonal } of shakySet(['rectangle', 'ellipse', 'triangle'], 3, 20, {
    shake: 0.006,
  })) {
    const tidied = await tidyDrawing(matcher, shape)
    expect(tidied, label).not.toBeNull()
    expect(strayBetween(pathsOf(tidied), meant) / diagonal, label).toBeLessThan(0.02)
  }
})

test('a box that is nearly upright comes out upright, and an exact one keeps its slight turn', async () => {
  const slopeOf = async (shape) => {
    const [[a, b]] = (await tidyDrawing(diagram, shape)).strokes
    return Math.abs(Math.sin(2 * Math.atan2(b[1] - a[1], b[0] - a[0])))
  }
  const { shape, meant } = shaky('rectangle', 2, 3, { tilt: 0 })
  expect(await slopeOf(shape)).toBeLessThan(1e-3)
  expect(await slopeOf({ strokes: [transformPath(similarity(0.015, 1), meant[0])] })).toBeCloseTo(0.03, 2)
})

test.each([
  ['a straight line', [0, 0, 100, 0]],
  ['a sliver', [0, 0, 1000, 1, 0, 2]],
])('%s has finite scores and poses', async (_, stroke) => {
  const { matches } = await diagram.match({ strokes: [Float64Array.from(stroke)] }, { stretch: true, k: 20 })
  expect(matches.flatMap(({ score, pose }) => [score, ...pose.matrix]).every(Number.isFinite)).toBe(true)
})
