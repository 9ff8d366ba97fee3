import { expect, test } from 'vitest'
import { CONFIDENT, verdictOf, verdictOnScore } from '../../src/library/confidence.ts'
import { WEIGHTS } from '../../src/library/weights.ts'

const STRANGERS = { unknown: true }

test('a refused label is never a confident one, and is not refused where no stranger is expected', () => {
  const odds = { right: Math.log(99), known: -4, bar: -3, strangers: 0.01 }
  const refused = verdictOf(odds, 1000, STRANGERS)
  expect(refused.known).toBe(false)
  expect(refused.confidence).toBeLessThan(0.5)
  expect(verdictOf(odds, 1000, { unknown: false })).toEqual({ known: true, confidence: expect.closeTo(0.99) })
})

test('the same evidence counts for less in a library that has seen little', () => {
  const odds = { right: 5, known: 2, bar: -3, strangers: 0.01 }
  expect(verdictOf(odds, 3, STRANGERS).confidence).toBeLessThan(0.5)
  expect(verdictOf(odds, 100, STRANGERS).confidence).toBeGreaterThan(0.98)
})

test.each(Object.keys(WEIGHTS))('under %s, confidence never falls as the score or the lead rises', (method) => {
  for (const unknown of [true, false]) {
    const at = (score, lead) => verdictOnScore({ score, lead }, WEIGHTS[method], 50, { unknown }).confidence
    for (let score = 0; score < 0.95; score += 0.1) {
      for (let lead = 0; lead < 0.95; lead += 0.1) {
        expect(at(score + 0.1, lead)).toBeGreaterThanOrEqual(at(score, lead))
        expect(at(score, lead + 0.1)).toBeGreaterThanOrEqual(at(score, lead))
      }
    }
    expect(at(1, 1)).toBeGreaterThan(CONFIDENT)
  }
})
