import { oddsOf, type Caution, type Odds } from '../../../library/confidence.ts'
import type { Figure } from '../../../outline/figure.ts'
import type { LabelEvidence } from './clues.ts'
import { ODDS } from './odds.ts'

/**
 * For a library with one example a label, one whose kinds overlap, and one whose kinds are clearly apart. The last can
 * turn away nine strangers in ten for one right answer in 25, and the others lose about one in a hundred. Someone who
 * draws would rather have a guess than a refusal. Chosen by hand, on the figures of test/bench/confidence.ts.
 */
const CAUTION: Record<Figure['kind'], Record<'untested' | 'blurred' | 'clear', Caution>> = {
  rings: {
    untested: { bar: -2.3, strangers: 0.03 },
    blurred: { bar: -3.2, strangers: 0.002 },
    clear: { bar: -0.72, strangers: 0.3 },
  },
  strokes: {
    untested: { bar: -2.5, strangers: 0.03 },
    blurred: { bar: -3, strangers: 0.015 },
    clear: { bar: -2.5, strangers: 0.05 },
  },
}

const between = (from: number, to: number, share: number): number => from + share * (to - from)

export function oddsFor({ clues, tested, clarity, ceiling }: LabelEvidence, kind: Figure['kind']): Odds {
  const { untested, blurred, clear } = CAUTION[kind]
  const blend = (term: keyof Caution) => between(between(untested[term], blurred[term], tested), clear[term], clarity)
  const odds = oddsOf(clues, ODDS[kind], { bar: blend('bar'), strangers: blend('strangers') })
  return { ...odds, right: Math.min(odds.right, ceiling) }
}
