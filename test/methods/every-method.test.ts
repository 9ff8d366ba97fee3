// What holds for any method and tuning, through the public API.
import { describe, expect, onTestFinished, test } from 'vitest'
import { METHODS } from '../../src/evaluate.ts'
import { createMatcher } from '../../src/index.ts'
import { portray } from '../../src/inspect.ts'
import { similarity, transformPath } from '../../src/outline/matrix.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { entriesOf } from '../engine/shapes.ts'
import { FLAG } from '../sks/library.ts'
import { CIRCLE, oblong, SQUARE } from './figures.ts'

const moved = (path, ...move) => transformPath(similarity(...move), path)
const AWKWARD = Object.entries({
  circle: { points: CIRCLE },
  triangle: { points: Float64Array.of(0, 0, 9, 0, 0, 4) },
  holed: { rings: [oblong(5, 3), moved(SQUARE, 0, 1, 1, 1)] },
  parted: { rings: [oblong(2, 1), moved(SQUARE, 1, 1, 4, 2)] },
  line: { strokes: [Float64Array.of(0, 0, 100, 30)] },
  cross: { strokes: [Float64Array.of(0, 0, 9, 9), Float64Array.of(0, 6, 7, 0)] },
  eight: { points: Float64Array.of(0, 0, 2, 1, 2, 0, 0, 1) },
}).map(([id, shape]) => ({ id, shape }))

/** These describe a shape in a way that no turn, or no mirroring, changes. docs/methods.md says so. */
const BLIND_TO_TURNS = ['hu', 'fourier', 'autoregressive', 'hmm']
const BLIND_TO_MIRRORS = ['fourier', 'autoregressive']

async function matcherOf(entries, library?) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1, library })
  onTestFinished(() => matcher.dispose())
  await matcher.add(entries)
  return matcher
}

const numbersIn = (value) =>
  typeof value === 'number'
    ? [value]
    : value && typeof value === 'object'
      ? Object.values(value).flatMap(numbersIn)
      : []
const isFinite = (value) => numbersIn(value).every(Number.isFinite)

/** Each other choice of an option, and both ends of a range. */
const tuningsOf = (method) =>
  Object.entries(METHODS[method].options).flatMap(([option, spec]) =>
    (spec.choices ?? [spec.min, spec.max])
      .filter((value) => value !== spec.default)
      .map((value) => ({ [option]: value })),
  )

describe.each(Object.keys(METHODS).filter((method) => method !== 'cascade'))('%s', (method) => {
  test('under every tuning, holes, parts and strokes score 1 against themselves, and no number is NaN', async () => {
    const matcher = await matcherOf(AWKWARD)
    for (const tuning of [{}, ...tuningsOf(method)]) {
      const results = await matcher.matchMany(
        AWKWARD.map(({ shape }) => shape),
        { method, tuning, k: AWKWARD.length },
      )
      results.forEach((result, i) => {
        const about = `${AWKWARD[i].id} under ${JSON.stringify(tuning)}`
        expect(isFinite(result), about).toBe(true)
        expect(result.matches.find(({ id }) => id === AWKWARD[i].id).score, about).toBeCloseTo(1, 4)
        expect(
          result.matches.filter(({ score }) => score >= 0 && score <= 1),
          about,
        ).toHaveLength(AWKWARD.length)
      })
    }
    for (const { id, shape } of AWKWARD) expect(isFinite(await portray(matcher, shape, { method })), id).toBe(true)
  })

  test('a library of one names its shape, and one of none has no answer', async () => {
    const [{ id, label, shape }] = entriesOf(1)
    const matcher = await matcherOf([{ id, label, shape }])
    expect(await matcher.match(shape, { method })).toMatchObject({ label, matches: [{ id }] })
    const nothing = { label: null, confidence: 0, visible: 1, matches: [] }
    expect(await matcher.match(shape, { method, exclude: [id] })).toEqual(nothing)
    await matcher.remove([id])
    expect(await matcher.match(shape, { method })).toEqual(nothing)
  })

  test('without strangers to expect, any shape gets a label, and no less confidence', async () => {
    const matcher = await matcherOf(entriesOf(6))
    for (const { shape } of AWKWARD) {
      const [open, closed] = await Promise.all(
        [true, false].map((unknown) => matcher.match(shape, { method, unknown })),
      )
      expect(closed.label).toBe(closed.matches[0].label)
      expect(closed.confidence).toBeGreaterThan(open.confidence)
    }
  })

  test('a changed library answers as its saved file does, and a small k cuts the list and nothing else', async () => {
    const matcher = await matcherOf(entriesOf(8))
    const query = { points: randomShape(3) }
    await matcher.match(query, { method })
    await matcher.remove(['s3', 's5'])
    await matcher.add(entriesOf(4, 8))
    const all = await matcher.match(query, { method, k: 99 })
    expect(all.matches).toHaveLength(10)
    const opened = await matcherOf([], await matcher.save())
    expect(await opened.match(query, { method, k: 99 })).toEqual(all)
    expect(await matcher.match(query, { method, k: 2 })).toEqual({ ...all, matches: all.matches.slice(0, 2) })
  })

  test('a turned or mirrored copy is found and posed, unless that is ruled out', async () => {
    const matcher = await matcherOf([...entriesOf(6), { id: 'flag', shape: { points: FLAG } }])
    const flagIn = async (points, options) =>
      (await matcher.match({ points }, { method, k: 7, ...options })).matches.find(({ id }) => id === 'flag')
    for (const [mirrored, limit, blind] of [
      [false, { rotation: 20 }, BLIND_TO_TURNS],
      [true, { mirror: false }, BLIND_TO_MIRRORS],
    ]) {
      const copy = moved(FLAG, 2, 3, 40, -70, mirrored)
      const { score, pose } = await flagIn(copy, {})
      expect(score).toBeGreaterThan(0.8)
      if (pose) {
        expect(pose).toMatchObject({ mirrored, scale: expect.closeTo(3, 1) })
        expect(Math.abs(pose.angle - (2 * 180) / Math.PI)).toBeLessThan(10)
      }
      const limited = await flagIn(copy, limit)
      if (blind.includes(method)) expect(limited.score).toBe(score)
      else expect(limited.score).toBeLessThan(score - 0.05)
      expect(Math.abs(limited.pose?.angle ?? 0)).toBeLessThan((limit.rotation ?? 180) + 0.01)
    }
  })
})
