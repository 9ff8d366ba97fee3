import { expect, test } from 'vitest'
import hmm from '../../src/methods/classical/scalar/hmm.descriptor.ts'
import vmm from '../../src/methods/classical/space-domain/vmm.descriptor.ts'
import { similarity, transformPath } from '../../src/outline/matrix.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { circle, square } from '../trace/error.ts'

const figureOf = (ring) => ({ kind: 'rings', paths: [ring] })

test('hmm: a circle has one radius, so every state has a mean of 1, in tenths, and nothing to predict', () => {
  const { means } = hmm({ states: 4, order: 2 }).describe(figureOf(circle))
  expect(means).toHaveLength(4)
  for (const mean of means)
    expect(Array.from(mean, (value) => Math.round(10 * Math.abs(value)))).toEqual([100, 0, 0, 0])
})

test("hmm: a square's segments repeat four times, about its mean radius", () => {
  const { segments } = hmm({ states: 16, order: 2 }).describe(figureOf(square))
  const radii = segments.map(([mean]) => mean / 10)
  radii.forEach((radius, n) => expect(radius).toBeCloseTo(radii[(n + radii.length / 4) % radii.length], 6))
  // The mean of √(1 + t²) from 0 to 1, over the root of the mean of 1 + t².
  const expected = (Math.SQRT2 + Math.asinh(1)) / 2 / Math.sqrt(4 / 3)
  expect(radii.reduce((a, b) => a + b) / radii.length).toBeCloseTo(expected, 3)
})

test("vmm: a square's steps nearly always repeat, and its pose is the move that was made", () => {
  const { describe, fit, pictures } = vmm({ depth: 2 })
  const [a] = pictures(figureOf(square))[1].tiles
  // A side is 27.7 pixels at this size; A keeps 0.8 of its counts, and spreads the rest over 8 directions.
  for (const state of [0, 2, 4, 6]) expect(a.values[9 * state]).toBeCloseTo(0.8 * (1 - 1 / 27) + 0.2 / 8, 1)
  const move = similarity(1, 2, 30, -40)
  const found = fit(
    describe(figureOf(transformPath(move, randomShape(2)))),
    describe(figureOf(randomShape(2))),
    Math.PI,
  )
  move.forEach((value, i) => expect(found[i]).toBeCloseTo(value, 3))
})

test.each([
  ['hmm', hmm({ states: 16, order: 2 })],
  ['vmm', vmm({ depth: 2 })],
])(
  '%s: a shape is at 0 from itself, and nearer to its turned copy than to any other',
  (_, { describe, distanceFrom }) => {
    const models = [0, 1, 2, 3, 4, 5].map((seed) => describe(figureOf(randomShape(seed))))
    models.forEach((model, seed) => {
      expect(distanceFrom(model, Math.PI)(model, Infinity)).toBeCloseTo(0, 9)
      const distanceTo = distanceFrom(describe(figureOf(transformPath(similarity(2, 3), randomShape(seed)))), Math.PI)
      const distances = models.map((other) => distanceTo(other, Infinity))
      expect(distances.indexOf(Math.min(...distances))).toBe(seed)
    })
  },
)
