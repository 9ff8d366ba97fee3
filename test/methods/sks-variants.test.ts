import { expect, test } from 'vitest'
import { byGaussian } from '../../src/methods/sks/variants/bends.ts'
import { AXES } from '../../src/methods/sks/variants/model-space.ts'
import { VariantVoting } from '../../src/methods/sks/variants/variant-voting.ts'
import { tuningOf } from '../../src/methods/tuning.ts'
import { digitise } from '../../src/outline/digitise.ts'
import { similarity, transformPath } from '../../src/outline/matrix.ts'
import { digitised } from '../../src/methods/sks/contour.ts'
import { DEFAULTS, figureOf, FLAG, libraryOf, noTick, randomFigures } from '../sks/library.ts'
import { modelOf, rebuildingErrors, votersFor } from './sks-variants.ts'

const ellipse = (a, b) =>
  new Float64Array(2000).map(
    (_, i) => 0.3 + (i & 1 ? b * Math.sin(((i - 1) * Math.PI) / 1000) : a * Math.cos((i * Math.PI) / 1000)),
  )
const [circle, oval] = [ellipse(100, 100), ellipse(100, 50)].map((ring) => figureOf(ring))
const oblong = figureOf(Float64Array.of(-80, -60, 80, -60, 80, 60, -80, 60))
const mean = (values) => values.reduce((a, b) => a + b) / values.length
const axisOf = (cells, axis) => Array.from(cells).filter((_, i) => i % AXES === axis)
const figures = randomFigures(12)
const library = await libraryOf([figureOf(FLAG), ...figures])

test('with no variant chosen, the plain code gives the scores of the kernels', async () => {
  const voting = new VariantVoting(library.store, tuningOf('sks'), library.cpu)
  await voting.catchUp(noTick)
  for (const query of randomFigures(3, 300)) {
    const target = { outline: digitised(query), skips: () => false }
    const [peaks] = await voting.peaks([target], 13, DEFAULTS, library.cpu, noTick)
    const { hits } = await library.rank(query, { k: 13 })
    for (const { slot, score } of hits)
      expect(Math.abs(peaks.find((peak) => peak.slot === slot).score - score)).toBeLessThan(0.01)
  }
})

test.each([20, 50, 100])('equation A.1 gives a circle of radius %i a curvature of one over that', (radius) => {
  const { curvatures } = byGaussian(digitise(ellipse(radius, radius)), radius / 4)
  expect(mean(curvatures) * radius).toBeCloseTo(1, 1)
  for (const curvature of curvatures) expect(Math.abs(curvature * radius - 1)).toBeLessThan(0.2)
})

test('equation A.1 spreads a right angle as the Gaussian does, and finds nothing on an edge', () => {
  const { curvatures } = byGaussian(digitise(Float64Array.of(0, 0, 80, 0, 80, 80, 0, 80)), 4)
  expect(Math.max(...curvatures)).toBeCloseTo(Math.PI / 2 / (4 * Math.sqrt(2 * Math.PI)) / 1.107, 2)
  expect(Math.min(...curvatures)).toBeCloseTo(0)
})

test('a circle is one segment, and the four longest of an oblong are its straight sides', async () => {
  expect(await votersFor(circle, { segments: true, curvature: 'gaussian', width: 16 })).toHaveLength(1)
  const [points, segments] = await Promise.all([false, true].map((segments) => votersFor(oblong, { segments })))
  expect(segments.reduce((sum, { weight }) => sum + weight, 0)).toBe(points.length)
  const sides = segments.toSorted((a, b) => b.weight - a.weight).slice(0, 4)
  expect(sides.reduce((sum, { weight }) => sum + weight, 0)).toBeGreaterThan(0.9 * points.length)
  for (const { bend } of sides) expect(Math.abs(bend)).toBeLessThan(0.2)
})

test('neighbours tell a point that comes before a corner from one that comes after it', async () => {
  const voters = await votersFor(oblong, { neighbours: true, curvature: 'gaussian', width: 1 })
  const corner = voters.reduce((best, { bend }, i) => (bend > voters[best].bend ? i : best), 0)
  const [early, late] = [-7, 7].map((steps) => voters.at((corner + steps) % voters.length))
  // A stretch is 15 of the 358 points, so its mean bend is π/2 / 15 / 1.107 × 64 = 6.1, which is bin 61.
  expect([early.before, early.after, late.before, late.after].map((bin) => Math.round(bin / 10))).toEqual([5, 6, 6, 5])
})

test('curvature × distance is 1 on a circle, and runs from b²/a² to a²/b² on an ellipse', async () => {
  const products = async (figure) =>
    axisOf(await modelOf(figure, { features: 'product', curvature: 'gaussian', width: 4 }), 1).map(
      (bin) => Math.log((bin + 0.5) / (99.5 - bin)) / 0.08,
    )
  expect(mean(await products(circle))).toBeCloseTo(1, 0)
  const onOval = await products(oval)
  expect(Math.min(...onOval)).toBeCloseTo(1 / 4, 0)
  expect(Math.max(...onOval)).toBeCloseTo(4, 0)
})

test('the tangent angle is a right angle on a circle, and strays from that by atan(3/4) on a 2:1 ellipse', async () => {
  const strays = async (figure) =>
    axisOf(await modelOf(figure, { features: 'tangent', curvature: 'gaussian' }), 0).map((bin) => 2 * (bin - 90))
  expect(Math.max(...(await strays(circle)).map(Math.abs))).toBeLessThanOrEqual(4)
  const onOval = await strays(oval)
  for (const most of [Math.max(...onOval), -Math.min(...onOval)]) expect(Math.abs(most - 36.9)).toBeLessThan(4)
})

test.each([
  { curvature: 'gaussian' },
  { segments: true },
  { neighbours: true },
  { features: 'product' },
  { features: 'tangent' },
  { segments: true, neighbours: true, curvature: 'gaussian' },
])('with %o a shape scores 1 against itself, and is found when turned and mirrored', async (tuning) => {
  expect((await library.rank(figureOf(FLAG), { tuning })).hits[0]).toMatchObject({ slot: 0, score: 1 })
  const query = figureOf(transformPath(similarity(2, 3, 50, 9, true), FLAG))
  const [hit] = (await library.rank(query, { tuning })).hits
  expect(hit.slot).toBe(0)
  if (tuning.features === 'tangent') expect(hit.pose).toBeNull()
  else expect(hit.pose).toMatchObject({ mirrored: true, angle: expect.closeTo(114.6, 0), scale: expect.closeTo(3, 1) })
  expect((await library.rank(query, { tuning, mirror: false })).hits[0].score).toBeLessThan(hit.score)
})

test("a variant's heatmap peaks at the centre of the shape itself", async () => {
  const settings = { ...DEFAULTS, tuning: { neighbours: true } }
  const [hit] = (await library.rank(figures[4], settings)).hits
  const { accumulators } = await library.sks.explain(figures[4], hit, settings, library.cpu)
  expect(accumulators[0].peak).toEqual({ x: expect.closeTo(hit.pose.x), y: expect.closeTo(hit.pose.y), value: 1 })
})

test('a variant refuses the settings that it would have to ignore', async () => {
  for (const options of [{ saturation: true }, { accumulator: 'full' }]) {
    await expect(library.rank(circle, { tuning: { segments: true }, ...options })).rejects.toThrow('without saturation')
    expect((await library.rank(figures[0], { k: 1, tuning: { segments: false }, ...options })).hits[0].slot).toBe(1)
  }
})

test('a shape is rebuilt from its model to within a cell on average', async () => {
  for (const figure of [circle, figureOf(FLAG), ...figures.slice(0, 4)]) {
    const errors = await rebuildingErrors(figure, {})
    expect(mean(errors)).toBeLessThan(0.008)
    expect(Math.max(...errors)).toBeLessThan(0.05)
  }
})
