import { expect, test } from 'vitest'
import { similarity, transformPath, transformPoint } from '../../src/outline/matrix.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { reversed, startingAt } from '../../src/outline/resample.ts'
import { denseTable, describe, incrementTable, lookUps, oracleScore } from '../reference/sks.ts'
import { DEFAULTS, figureOf, FLAG, libraryOf, noTick, randomFigures } from './library.ts'
import { checkSelect } from './select-cases.ts'

const figures = randomFigures(80)
const { rank, sks, cpu } = await libraryOf(figures)
const flagAt = (degrees, mirrored = false) =>
  figureOf(transformPath(similarity((degrees * Math.PI) / 180, 1, 0, 0, mirrored), FLAG))

test('select takes the largest keys', () => checkSelect(cpu))

test.each([
  {},
  { increment: 'exact' },
  { increment: 'box' },
  { sigma: 40 },
  { accumulator: 'full' },
  { saturation: true },
])('a shape scores exactly 1 against itself with %o', async (options) => {
  for (const slot of [3, 41]) {
    const { hits } = await rank(figures[slot], { k: 80, ...options, ...(options.saturation && { k: 1 }) })
    expect(hits.find((hit) => hit.slot === slot).score).toBe(1)
  }
})

test('scores are those of the oracle', async () => {
  const models = randomFigures(4, 200)
  const queries = [...randomFigures(5, 300), figureOf(Float64Array.of(0, 0, 50, 9), 'strokes')]
  const library = await libraryOf(models)
  const tables = await Promise.all(models.map(async (figure) => denseTable(await describe(figure, cpu))))
  for (const options of [
    {},
    { mirror: false },
    { sigma: 2 },
    { sigma: 6 },
    { increment: 'box' },
    { increment: 'exact' },
  ]) {
    const scores = await library.sks.scoreAll(
      queries.map((figure) => ({ figure })),
      { ...DEFAULTS, ...options },
      library.cpu,
      noTick,
    )
    const increments = incrementTable(options)
    for (const [q, query] of queries.entries()) {
      const lists = lookUps(await describe(query, cpu), options.mirror)
      const gaps = tables.map((table, m) =>
        Math.abs(scores[q * models.length + m] - oracleScore(lists, table, increments)),
      )
      expect(Math.max(...gaps), JSON.stringify(options)).toBeLessThan(0.02)
    }
  }
})

test('a shape that is turned, scaled, mirrored, started elsewhere or run backwards finds itself and its pose', async () => {
  const library = await libraryOf([figureOf(FLAG), ...figures])
  const random = seededRandom(5)
  for (let trial = 0; trial < 24; trial++) {
    const matrix = similarity(random() * 2 * Math.PI, 10 ** (4 * random() - 2), 900 * random(), -50, trial % 2 === 1)
    const ring = startingAt(transformPath(matrix, FLAG), 2 * (trial % 7))
    const { hits, known } = await library.rank(figureOf(trial % 3 ? ring : reversed(ring)))
    expect([hits[0].slot, hits[0].pose.mirrored, known]).toEqual([0, trial % 2 === 1, true])
    expect(hits[0].score).toBeGreaterThan(0.98)
    const errors = transformPath(hits[0].pose.matrix, FLAG).map((at, i) =>
      Math.abs(at - transformPath(matrix, FLAG)[i]),
    )
    expect(Math.max(...errors) / hits[0].pose.scale).toBeLessThan(1)
  }
})

test('a rotation limit and `mirror: false` hold, and a model out of range is scored at the limit', async () => {
  const library = await libraryOf([figureOf(FLAG)])
  const best = async (figure, options) => (await library.rank(figure, options)).hits[0]
  for (const mirrored of [false, true]) {
    expect((await best(flagAt(25, mirrored), { rotation: 30 })).score).toBeGreaterThan(0.98)
    const near = await best(flagAt(-36, mirrored), { rotation: 30 })
    expect([Math.round(near.pose.angle), near.pose.mirrored]).toEqual([-30, mirrored])
    expect(near.score).toBeGreaterThan(0.7)
    expect(near.score).toBeLessThan(0.95)
  }
  for (const degrees of [90, 180]) expect((await best(flagAt(degrees), { rotation: 0 })).pose.angle).toBeCloseTo(0)
  const unmirrored = await best(flagAt(0, true), { mirror: false })
  expect(unmirrored.pose.mirrored).toBe(false)
  expect(unmirrored.score).toBeLessThan(0.8)
})

test('removed and excluded shapes are passed over, and added ones are found at once', async () => {
  const library = await libraryOf(figures.slice(0, 3))
  const slots = async (exclude) => (await library.rank(figures[3], { exclude })).hits.map(({ slot }) => slot)
  library.store.remove(0)
  expect(await slots([1])).toEqual([2])
  expect(await slots([1, 2])).toEqual([])
  library.add([figures[3]])
  expect(await slots([1])).toEqual([3, 2])
})

test('the short lists keep the best match of an exhaustive search', async () => {
  for (const query of randomFigures(12, 500)) {
    expect((await rank(query, { k: 1 })).hits).toEqual((await rank(query, { k: 80 })).hits.slice(0, 1))
  }
})

test('saturation lowers a score, and the whole accumulator finds a centre that a limb has moved', async () => {
  const library = await libraryOf([figureOf(FLAG)])
  const scoreOf = async (figure, options) => (await library.rank(figure, options)).hits[0].score
  expect(await scoreOf(figures[0], { saturation: true })).toBeLessThan(await scoreOf(figures[0]))
  const teeth = [20, 30, 40].flatMap((y) => [0, y + 5, 50, y + 5, 50, y, 0, y]).toReversed()
  const slotted = figureOf(Float64Array.of(...FLAG, ...teeth.map((_, i) => teeth[i ^ 1])))
  expect(await scoreOf(slotted, { accumulator: 'full' })).toBeGreaterThan(await scoreOf(slotted))
})

test('the heatmaps cover the query, and A1 peaks where the pose puts the centre', async () => {
  const [hit] = (await rank(figures[9])).hits
  const { accumulators, size, cellToQuery } = await sks.explain(figures[9], hit, DEFAULTS, cpu)
  expect(accumulators[0].peak).toEqual({ x: expect.closeTo(hit.pose.x), y: expect.closeTo(hit.pose.y), value: 1 })
  expect(accumulators[1].peak.value).toBeLessThan(1)
  const distance = (x, y) => Math.hypot(x - hit.pose.x, y - hit.pose.y)
  const halfWidth = distance(...transformPoint(cellToQuery, 0, size >> 1))
  const [ring] = figures[9].paths
  for (let i = 0; i < ring.length; i += 2) expect(distance(ring[i], ring[i + 1])).toBeLessThan(halfWidth)
})

test('a straight stroke and a very long outline match themselves', async () => {
  const star = new Float64Array(1600).map(
    (_, i) => (i & 2 ? 100 : 20) * (i & 1 ? Math.sin : Math.cos)(((i >> 1) * Math.PI) / 400),
  )
  const odd = [figureOf(Float64Array.of(0, 0, 70, 30), 'strokes'), figureOf(star)]
  const library = await libraryOf(odd)
  for (const [slot, figure] of odd.entries()) {
    const [hit] = (await library.rank(figure)).hits
    expect([hit.slot, hit.score]).toEqual([slot, expect.closeTo(1, 2)])
  }
})
