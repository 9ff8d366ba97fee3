import { expect, test } from 'vitest'
import { CONFIDENT } from '../../src/library/confidence.ts'
import { Tally } from '../../src/methods/cascade/decision/tally.ts'
import { star } from '../engine/shapes.ts'
import { cousin, kinds, matcherOf, specimen } from './kinds.ts'

const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length
const shapesOf = (entries) => entries.map(({ shape }) => shape)

test('several near neighbours outvote one that is a little nearer, but not one that is much nearer', () => {
  const [one, several] = [0, 1]
  const winnerAt = (cost) => {
    const tally = new Tally(cost, 'rings', () => 4)
    tally.add(one, cost)
    for (let i = 0; i < 4; i++) tally.add(several, 0.3)
    return tally.winner
  }
  expect([0.28, 0.2].map(winnerAt)).toEqual([several, one])
})

test('among close species the label beats the nearest shape, few are refused, and confidence is accuracy', async () => {
  const matcher = await matcherOf(kinds(3, 30, cousin))
  const queries = kinds(3, 40, cousin, 100)
  const ask = (options) => matcher.matchMany(shapesOf(queries), { k: 2, partial: false, ...options })
  const accuracy = (results) => mean(results.map(({ label }, i) => label === queries[i].label))
  const [voted, nearest, open] = [
    await ask({ unknown: false }),
    await ask({ unknown: false, rerank: false }),
    await ask({}),
  ]
  expect(accuracy(voted)).toBeGreaterThan(accuracy(nearest))
  expect(accuracy(voted)).toBeLessThan(0.95)
  expect(accuracy(open)).toBeGreaterThan(0.97 * accuracy(voted))
  expect(Math.abs(mean(voted.map(({ confidence }) => confidence)) - accuracy(voted))).toBeLessThan(0.08)
  for (const { label, matches } of voted) {
    expect(matches[0].label).toBe(label)
    expect(matches[0].score).toBeGreaterThanOrEqual(matches[1].score)
  }
  expect((await matcher.match(star(5, 0.45))).label).toBeNull()
})

test('labels that mean nothing give no confident answer, from the moment they are given', async () => {
  const entries = kinds(6, 10)
  const matcher = await matcherOf(entries)
  const confident = async () =>
    mean(
      (await matcher.matchMany(shapesOf(kinds(6, 3, specimen, 100)))).map(({ confidence }) => confidence >= CONFIDENT),
    )
  expect(await confident()).toBeGreaterThan(0.9)
  await matcher.relabel(entries.map(({ id }, i) => ({ id, label: `x${Math.floor(i / 6)}` })))
  expect(await confident()).toBe(0)
})

test('neither the order of adding nor a removed shape changes an answer', async () => {
  const entries = kinds(3, 8, cousin)
  const [plain, changed] = [
    await matcherOf(entries),
    await matcherOf([...kinds(3, 2, cousin, 50), ...entries.toReversed()]),
  ]
  await changed.remove(kinds(3, 2, cousin, 50).map(({ id }) => id))
  const queries = shapesOf(kinds(3, 3, cousin, 100))
  expect(await changed.matchMany(queries)).toEqual(await plain.matchMany(queries))
})

test('the label of an excluded shape plays no part', async () => {
  const entries = kinds(3, 8, cousin)
  const matcher = await matcherOf(entries)
  const [{ id, shape }] = entries
  const before = await matcher.match(shape, { exclude: [id] })
  await matcher.relabel([{ id, label: 'k1' }])
  expect(await matcher.match(shape, { exclude: [id] })).toEqual(before)
})

test.each([1, 2, 3, 5])('a library of %i is sure of its own shapes, and of no stranger', async (size) => {
  const entries = kinds(size, 1)
  const matcher = await matcherOf(entries)
  for (const { confidence } of await matcher.matchMany(shapesOf(entries))) expect(confidence).toBeGreaterThan(0.95)
  const strangers = Array.from({ length: 30 }, (_, i) => specimen(20 + i, 0))
  for (const { confidence } of await matcher.matchMany(strangers)) expect(confidence).toBeLessThan(CONFIDENT)
  for (const { label } of await matcher.matchMany(strangers, { unknown: false })) expect(label).not.toBeNull()
})

test('a polygon is not taken for one with a corner more or less', async () => {
  const matcher = await matcherOf([6, 8, 60].map((corners) => ({ id: `${corners}`, shape: star(corners, 1) })))
  for (const corners of [5, 7]) expect((await matcher.match(star(corners, 1))).confidence).toBeLessThan(CONFIDENT)
  expect((await matcher.match(star(6, 1))).confidence).toBeGreaterThan(CONFIDENT)
})
