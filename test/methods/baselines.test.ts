import { createRequire } from 'node:module'
import { expect, test } from 'vitest'
import hausdorff from '../../src/methods/classical/baselines/hausdorff.descriptor.ts'
import hough from '../../src/methods/classical/baselines/hough.descriptor.ts'
import { huInvariants } from '../../src/methods/classical/baselines/hu.descriptor.ts'
import { POINTS, ROWS, rTableOf } from '../../src/methods/classical/baselines/r-table.ts'
import { wrapped } from '../../src/outline/angle.ts'
import { similarity, transformPath } from '../../src/outline/matrix.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { reversed } from '../../src/outline/resample.ts'
import { CIRCLE, distanceBetween, figureOf, oblong, SQUARE } from './figures.ts'

/** Hu's invariants as products of complex moments (Flusser 2000), which shares no formula with the source. */
function invariantsOf({ nu20, nu11, nu02, nu30, nu21, nu12, nu03 }) {
  const times = (...factors) => factors.reduce(([a, b], [c, d]) => [a * c - b * d, a * d + b * c])
  const [c20, c30, c12] = [
    [nu20 - nu02, 2 * nu11],
    [nu30 - 3 * nu12, 3 * nu21 - nu03],
    [nu30 + nu12, -nu21 - nu03],
  ]
  const [fifth, seventh] = times(c30, c12, c12, c12)
  const squares = [c20, c30, c12].map(([re, im]) => re * re + im * im)
  return [nu20 + nu02, ...squares, fifth, times(c20, c12, c12)[0], seventh]
}

test("hu: all seven invariants agree with OpenCV.js's moments to six figures", async () => {
  const cv = await createRequire(import.meta.url)('@techstark/opencv-js')
  for (let seed = 0; seed < 50; seed++) {
    // OpenCV takes single precision.
    const ring = randomShape(seed).map(Math.fround)
    const contour = cv.matFromArray(ring.length / 2, 1, cv.CV_32FC2, ring)
    const theirs = invariantsOf(cv.moments(contour))
    contour.delete()
    huInvariants([ring]).forEach((value, i) => expect(Math.abs(value / theirs[i] - 1)).toBeLessThan(5e-7))
  }
})

test('hu: an oblong and a square frame have the moments that integration gives', () => {
  const closeTo = (values) => values.map((value) => expect.closeTo(value, 12))
  expect(huInvariants([oblong(3, 1)])).toEqual(closeTo([(3 + 1 / 3) / 12, ((3 - 1 / 3) / 12) ** 2, 0, 0, 0, 0, 0]))
  const hole = reversed(transformPath(similarity(0, 1, 1, 1), SQUARE))
  expect(huInvariants([oblong(3, 3), hole])).toEqual(closeTo([(3 ** 4 - 1) / 6 / 8 ** 2, 0, 0, 0, 0, 0, 0]))
})

test("hausdorff: from a circle, a square's corners stray farthest", () => {
  // At an RMS radius of 1, the square's sides are √(3/4) from its centre.
  const radii = Array.from({ length: 100 }, (_, i) => Math.sqrt(3 / 4) * Math.hypot(1, (i + 0.5) / 100))
  const meanGap = radii.reduce((sum, radius) => sum + Math.abs(radius - 1), 0) / radii.length
  const [largest, mean] = ['largest', 'mean'].map((measure) => distanceBetween(hausdorff({ measure }), SQUARE, CIRCLE))
  // Gaps are read from rings 0.07 wide.
  expect(Math.abs(largest - (Math.sqrt(3 / 2) - 1))).toBeLessThan(0.035)
  expect(Math.abs(mean - meanGap)).toBeLessThan(0.02)
})

test("hough: a circle's R-table has one point in each row, a radius away and square to the tangent", () => {
  const { points, rows } = rTableOf(figureOf(CIRCLE))
  expect([...rows]).toEqual(Array.from({ length: POINTS }, (_, row) => row))
  rows.forEach((row, i) => {
    const [x, y] = points.subarray(2 * i)
    expect(Math.hypot(x, y)).toBeCloseTo(1, 3)
    const tangent = Math.atan2(y, x) + Math.PI / 2
    expect(Math.abs(wrapped(tangent - (2 * Math.PI * row) / ROWS))).toBeLessThan(Math.PI / ROWS + 1e-6)
  })
})

test('hough: every point of a moved copy votes for one cell, whose pose is the move', () => {
  const { describe, fit } = hough()
  const move = similarity(1, 2, 30, -40)
  const [model, query] = [randomShape(2), transformPath(move, randomShape(2))]
  expect(distanceBetween(hough(), query, model)).toBeCloseTo(0, 9)
  const found = fit(describe(figureOf(query)), describe(figureOf(model)), Math.PI)
  move.forEach((value, i) => expect(found[i]).toBeCloseTo(value, 3))
})
