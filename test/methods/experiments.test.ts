import { afterAll, beforeAll, expect, test } from 'vitest'
import { compareMethods, DISTORTIONS, runExperiment, thresholdTable } from '../../src/evaluate.ts'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { classes, entriesOf } from '../engine/shapes.ts'
import { polarRing } from './figures.ts'

let varied, labelled
beforeAll(async () => {
  ;[varied, labelled] = await Promise.all([0, 1].map(() => createMatcher({ backend: 'cpu', threads: 1 })))
  await Promise.all([varied.add(entriesOf(6)), labelled.add(classes())])
})
afterAll(() => Promise.all([varied.dispose(), labelled.dispose()]))

const CIRCLE = polarRing(() => 100)
const distorted = (name, value) => DISTORTIONS[name].apply(CIRCLE, value, seededRandom(1))
const rms = (values) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length)

test('each distortion is as strong as its value says', () => {
  const plain = distorted('rotation', 0)
  const radiusOf = (points) => Math.SQRT2 * rms(points)
  expect(radiusOf(distorted('scale', 0.25))).toBeCloseTo(25, 0)
  expect(rms(distorted('jitter', 2).map((value, i) => value - plain[i]))).toBeCloseTo(2, 0.5)
  // One 1:2:1 step shrinks a circle of n points by cos²(π/n).
  const shrunk = Math.cos(Math.PI / (plain.length / 2)) ** (2 * 4000)
  expect(radiusOf(distorted('blur', 4000)) / radiusOf(plain)).toBeCloseTo(shrunk, 2)
  expect(distorted('occlusion', 30).length / plain.length).toBeCloseTo(0.7, 2)
})

test('the peak starts at 1 and falls as more is hidden, and a second run gives the same trials', async () => {
  const trials = await runExperiment(varied, 'occlusion', { models: 4 })
  expect(trials.map(({ value }) => value)).toEqual(DISTORTIONS.occlusion.values)
  expect(trials[0]).toMatchObject({ peak: 1, accuracy: 1 })
  expect(trials[0].rival).toBeLessThan(0.8)
  expect(trials.at(-1).peak).toBeLessThan(0.6)
  expect(await runExperiment(varied, 'occlusion', { models: 4 })).toEqual(trials)
})

test('a wider σ raises both the peak and its rival, and only sks has one', async () => {
  const trials = await runExperiment(varied, 'sigma', { models: 2 })
  const jittered = trials.filter(({ distortion }) => distortion === 'jitter')
  expect(jittered.map(({ sigma }) => sigma)).toEqual([1, 2, 3, 4, 5, 6])
  for (const field of ['peak', 'rival'])
    jittered.slice(1).forEach((trial, i) => expect(trial[field]).toBeGreaterThan(jittered[i][field]))
  await expect(runExperiment(varied, 'sigma', { method: 'hu' })).rejects.toMatchObject({ code: 'invalid-option' })
})

test('the table of thresholds counts what the matrix of distances holds', async () => {
  const { ids, values } = await labelled.distances({ method: 'fourier' })
  const rows = await thresholdTable(labelled, { method: 'fourier', models: 3 })
  expect(rows.map(({ id }) => id)).toEqual(['triangle-0', 'star-0', 'gear-0'])
  for (const { id, counts } of rows) {
    const scores = ids.map((_, query) => 1 - values[query * ids.length + ids.indexOf(id)])
    expect(counts).toEqual([0.9, 0.8, 0.7, 0.6, 0.5].map((least) => scores.filter((score) => score > least).length))
  }
})

test('a comparison leaves each query out, so a shape with a wrong label counts against a method', async () => {
  const accuracy = async () => (await compareMethods(labelled, { methods: ['polygon'] }))[0].accuracy
  expect(await accuracy()).toBe(1)
  await labelled.relabel([{ id: 'gear-3', label: 'star' }])
  expect(await accuracy()).toBeLessThanOrEqual(11 / 12)
  await expect(compareMethods(varied)).rejects.toThrow('No two shapes share a label')
})

test('an experiment can be cancelled', async () => {
  const stop = new AbortController()
  const running = runExperiment(varied, 'blur', { signal: stop.signal, onProgress: () => stop.abort() })
  await expect(running).rejects.toMatchObject({ code: 'cancelled' })
})
