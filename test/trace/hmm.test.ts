import { expect, test } from 'vitest'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { countHmm, logProbabilityOf, viterbi } from '../../src/trace/hmm.ts'
import { learn } from '../../src/trace/model.ts'
import { primerOf } from '../../src/trace/primer.ts'
import { posed } from '../../src/trace/specimen.ts'
import { circle, square } from './error.ts'

const shares = (logs) => Array.from(logs, (log) => Number(Math.exp(log).toFixed(6)))

test('π and A are frequency counts round the closed sequence', () => {
  const { start, transitions } = countHmm([[0, 0, 0, 1]], 2, 0)
  expect(shares(start)).toEqual([0.75, 0.25])
  expect(shares(transitions)).toEqual([0.666667, 0.333333, 1, 0])
})

test('the Viterbi path is the most probable of all paths', () => {
  for (let seed = 0; seed < 10; seed++) {
    const random = seededRandom(seed)
    const hmm = countHmm([Array.from({ length: 12 }, () => Math.floor(3 * random()))], 3, 0.1)
    const emissions = Float64Array.from({ length: 18 }, () => Math.log(random()))
    const paths = Array.from({ length: 3 ** 6 }, (_, n) => Uint8Array.from(n.toString(3).padStart(6, '0'), Number))
    const most = Math.max(...paths.map((path) => logProbabilityOf(path, hmm, emissions)))
    expect(logProbabilityOf(viterbi(hmm, emissions), hmm, emissions)).toBeCloseTo(most, 10)
  }
})

test("a circle's A turns by one direction at most, as in figure 10, and its B favours the state's own edge", () => {
  const { transitions, observations } = learn(posed(circle, 0, 60, 80), 0)
  for (let state = 0; state < 8; state++) {
    const row = shares(transitions.subarray(8 * state, 8 * state + 8))
    expect(row[state] + row[(state + 1) % 8] + row[(state + 7) % 8]).toBeCloseTo(1, 5)
    const seen = shares(observations.filter((_, i) => i % 8 === state))
    expect(seen.reduce((a, b) => a + b)).toBeCloseTo(1, 5)
    expect(seen.indexOf(Math.max(...seen))).toBe(state % 4)
  }
})

test("a square's first harmonic is a circle of radius 4√2 / π² of its side", () => {
  const primer = primerOf(posed(square, 0, 100, 100), 1)
  for (let i = 0; i < primer.length; i += 2) {
    expect(Math.abs(Math.hypot(primer[i] - 50, primer[i + 1] - 50) - (400 * Math.SQRT2) / Math.PI ** 2)).toBeLessThan(
      0.6,
    )
  }
})
