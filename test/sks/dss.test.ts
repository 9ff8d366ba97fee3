import { expect, test } from 'vitest'
import { digitise } from '../../src/outline/digitise.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { contourOf, digitised } from '../../src/methods/sks/contour.ts'
import { pairs, segmentEnd } from '../reference/dss.ts'
import { circleError, figureOf, libraryOf, randomFigures, segmentsOf } from './library.ts'

const { cpu } = await libraryOf([])

/** Rings that cross and double back on themselves. */
const scribbles = Array.from({ length: 200 }, (_, seed) => {
  const random = seededRandom(seed)
  return digitise(new Float64Array(2 * (3 + (seed % 9))).map(() => random() * (3 + (seed % 30))))
}).filter((pixels) => pixels.length > 2)

test('a digitised ring is closed and 4-connected', () => {
  for (const points of scribbles.map(pairs)) {
    const steps = points.map(([x, y], i) => Math.abs(x - points.at(i - 1)[0]) + Math.abs(y - points.at(i - 1)[1]))
    expect(new Set(steps)).toEqual(new Set([1]))
  }
})

test('the recogniser finds the segments that the definition gives', async () => {
  for (const outline of [...randomFigures(4).map(digitised), ...scribbles.map((pixels) => ({ pixels, radius: 64 }))]) {
    const points = pairs(outline.pixels)
    const expected = points.map((_, i) => [segmentEnd(points, i, -1), segmentEnd(points, i, 1)])
    expect(await segmentsOf(outline, cpu)).toEqual(expected)
  }
})

test('mean curvature converges on circles, as in appendix A.4', async () => {
  const errors = await Promise.all([5, 20, 100].map((radius) => circleError(radius, cpu)))
  expect(errors[1]).toBeLessThan(errors[0])
  expect(errors[2]).toBeLessThan(errors[1])
  expect(errors[2]).toBeLessThan(errors[0] / 10)
})

test('curvature is positive at a tip and negative in a notch, whichever way the outline runs', async () => {
  const arrow = pairs([0, 0, 100, 40, 0, 80, 40, 40])
  for (const corners of [arrow, arrow.toReversed()]) {
    const { points, curvature } = await contourOf(figureOf(new Float64Array(corners.flat())), cpu)
    const near = (x, y) =>
      pairs(points).reduce((sum, p, i) => sum + (Math.hypot(p[0] - x, p[1] - y) < 4 ? curvature[i] : 0), 0)
    expect(near(100, 40)).toBeGreaterThan(0)
    expect(near(40, 40)).toBeLessThan(0)
  }
})
