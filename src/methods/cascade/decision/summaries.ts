// What a set of witnesses says of the library round them.
import { NOISE } from './tally.ts'
import type { Witness } from './witnesses.ts'

/** The cost to its kin, and to a rival, that a shape is taken to have where nothing shows it. */
const USUAL_KIN = 0.35
export const USUAL_RIVAL = 0.8
/** As so many witnesses, which is how the prior gives way as examples are added. */
const PRIOR_WITNESSES = { spread: 1.5, clarity: 6, muddle: 6 }
/** A witness is clear once its kin are this much nearer than any other label. Clarity runs from 0 to 1 between these shares of them. */
const CLEAR_GAP = 0.2
const [BLURRED, CLEAR] = [0.58, 0.7]
/** For each share of witnesses beyond half that are wrong: from two in three on, only a near copy can be confident. */
const MUDDLE = 1.7
const COPY_COST = 0.15

export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0)
const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value))

/** Odds of being wrong that no lead can lower, where most witnesses are themselves taken for another label. */
export function muddleOf(witnesses: Witness[], cost: number): number {
  const wrong = witnesses.filter(({ isRight }) => !isRight).length / (witnesses.length + PRIOR_WITNESSES.muddle)
  return MUDDLE * Math.max(0, wrong - 0.5) * Math.min(1, cost / COPY_COST) ** 2
}

export function clarityOf(witnesses: Witness[]): number {
  const gaps = witnesses.map(({ kin, stranger }) =>
    clamp(((stranger < Infinity ? stranger : USUAL_RIVAL) - kin) / CLEAR_GAP, -1, 1),
  )
  const share = sum(gaps) / (gaps.length + PRIOR_WITNESSES.clarity)
  return clamp((share - BLURRED) / (CLEAR - BLURRED), 0, 1)
}

/** The log of how far these lie from their kin: a mean of fourth powers, since the farthest show what a kind allows. */
export function spreadOf(witnesses: Witness[]): number {
  const powers = witnesses.filter(({ kin }) => kin < Infinity).map(({ kin }) => (kin + NOISE) ** 4)
  const prior = PRIOR_WITNESSES.spread
  return Math.log((sum(powers) + prior * (USUAL_KIN + NOISE) ** 4) / (powers.length + prior)) / 4
}
