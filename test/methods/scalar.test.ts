import { expect, test } from 'vitest'
import { boundaryPoints, complexCoordinates, gaussianSmoothed } from '../../src/methods/classical/common/signatures.ts'
import { spectrumOf, synthesised, termOf } from '../../src/outline/spectrum.ts'
import { autoregress } from '../../src/methods/classical/scalar/autoregression.ts'
import autoregressive from '../../src/methods/classical/scalar/autoregressive.descriptor.ts'
import { realFunction } from '../../src/methods/classical/scalar/characteristic.ts'
import fourier from '../../src/methods/classical/scalar/fourier.descriptor.ts'
import { tuningOf } from '../../src/methods/tuning.ts'
import { CIRCLE, figureOf, ringOf, SQUARE } from './figures.ts'

const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits))

test.each(['distance', 'curvature'])("a circle's %s function is 1 throughout", (signature) => {
  const values = realFunction(boundaryPoints(figureOf(CIRCLE), 48), signature)
  expect([...values]).toEqual(closeTo(Array(48).fill(1), 2))
})

test('smoothing by σ radians shrinks a circle by exp(−σ²/2)', () => {
  const [x, y] = gaussianSmoothed(CIRCLE, (0.5 * 720) / (2 * Math.PI))
  expect([x, y]).toEqual(closeTo([Math.exp(-0.125), 0], 2))
})

test('fourier: a square has only the harmonics 1, −3, 5, −7, …, which fall as 1/k²', () => {
  const spectrum = spectrumOf(complexCoordinates(boundaryPoints(figureOf(SQUARE), 256)), 9)
  const strength = (k) => Math.hypot(...termOf(spectrum, k)) / Math.hypot(...termOf(spectrum, 1))
  for (let k = -9; k <= 9; k++) expect(strength(k)).toBeCloseTo((k + 12) % 4 === 1 ? 1 / k ** 2 : 0, 3)
})

test.each(['distance', 'curvature'])("fourier: a square's %s has only every fourth harmonic", (signature) => {
  const { describe } = fourier(tuningOf('fourier', { signature, harmonics: 8 }))
  const [ofSquare, ofCircle] = [SQUARE, CIRCLE].map((ring) => describe(figureOf(ring)))
  const present = [...ofSquare.keys()].filter((i) => ofSquare[i] > ofCircle[i] + 0.01)
  expect(present.map((i) => i + 1)).toEqual([4, 8])
})

test('fourier: one harmonic rebuilds an ellipse exactly', () => {
  const ellipse = ringOf(64, (t) => [5 + 3 * Math.cos(t), Math.sin(t)])
  expect([...synthesised(spectrumOf(ellipse, 1), 64)]).toEqual(closeTo([...ellipse], 9))
})

test('autoregressive: a wave about m obeys r[t] = 2m(1 − cos ω) + 2 cos ω r[t − 1] − r[t − 2], without noise', () => {
  const omega = (2 * Math.PI * 3) / 32
  const wave = Float64Array.from({ length: 32 }, (_, t) => 5 + Math.cos(omega * t))
  const { theta, alpha, beta } = autoregress(wave, 2)
  expect([...theta, alpha, beta]).toEqual(closeTo([2 * Math.cos(omega), -1, 10 * (1 - Math.cos(omega)), 0], 6))
})

test('autoregressive: the Volterra model finds the rule x → 2x² − 1, which the linear model cannot', () => {
  // Doubling an eleventh of a turn comes back to the same cosine after five steps.
  const orbit = Float64Array.from({ length: 5 }, (_, t) => Math.cos((2 * Math.PI * 2 ** t) / 11))
  const { theta, beta } = autoregress(orbit, 1, { quadratic: true })
  expect([theta[1], beta]).toEqual(closeTo([2, 0], 6))
  expect(autoregress(orbit, 1).beta).toBeGreaterThan(0.3)
})

test('autoregressive: on a circle, the complex coefficient is the turn from one point to the next', () => {
  const { describe } = autoregressive(tuningOf('autoregressive', { signature: 'complex', order: 1 }))
  const [re, im] = describe(figureOf(CIRCLE))
  expect([re, im]).toEqual(closeTo([Math.cos(Math.PI / 16), Math.sin(Math.PI / 16)], 2))
})
