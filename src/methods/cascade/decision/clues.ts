import type { Clues } from '../../../library/confidence.ts'
import type { Figure } from '../../../outline/figure.ts'
import { correctionOf } from './correction.ts'
import { NOISE, Tally } from './tally.ts'
import { witnessesOf, type Surroundings, type Witness } from './witnesses.ts'

/** A library shape as ranked for one query. */
export interface Standing {
  comparison: { slot: number }
  label: string
  /** The pair's own cost, the same after local scaling, and after diffusion too. */
  cost: number
  scaled: number
  final: number
}

/** A label for the query, and the grounds for trusting it. */
export interface Finding {
  label: string
  clues: Clues
  /** From 0 to 1, where the library has enough labels with several examples to test itself. */
  tested: number
  /** From 0 to 1, where the shapes round the query are all far nearer to their kin than to any other label. */
  clarity: number
  /** The share of those shapes that are farther from their kin than the query is: a conformal p-value. */
  typicality: number
  /** Odds of being wrong that no lead can lower, where most of those shapes are themselves taken for another label. */
  muddle: number
}

/** The ranking's first so many vote, and are witnesses. The nearest of them say what the query's surroundings are like. */
const VOTERS = 128
const NEAR_WITNESSES = 48
const ENOUGH_WITNESSES = 20
/** The label's next best examples count too, but as no more than this much worse than its best. */
const SUPPORT = 3
const SUPPORT_REACH = 0.2
/** Among near copies a shape's scale says how they were made, not how far a new one may be. */
const LEAST_SCALE = 0.45
/** A witness has one example fewer than a query, and rougher costs. In log odds, it may do this much worse for that alone. */
const WITNESS_HANDICAP = 0.6
/** The cost to its kin, and to a rival, that a shape is taken to have where nothing shows it. */
const USUAL_KIN = 0.35
const USUAL_RIVAL = 0.8
/** As so many witnesses, which is how the prior gives way as examples are added. */
const PRIOR_WITNESSES = { spread: 1.5, clarity: 6, muddle: 6 }
/** A witness is clear once its kin are this much nearer than any other label. Clarity runs from 0 to 1 between these shares of them. */
const CLEAR_GAP = 0.2
const [BLURRED, CLEAR] = [0.58, 0.7]
/** For each share of witnesses beyond half that are wrong: from three in four on, only a near copy can be confident. */
const MUDDLE = 1.3
const COPY_COST = 0.25

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0)
const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value))
const logOf = (cost: number): number => Math.log(cost + NOISE)

/** `ranked` is not empty, and has the best first. Without `byVote`, the label is that of the first. */
export function findingOf(
  ranked: readonly Standing[],
  kind: Figure['kind'],
  library: Omit<Surroundings, 'examples'>,
  byVote: boolean,
): Finding {
  const voters = ranked.slice(0, VOTERS)
  const examples = new Map<string, number>()
  for (const { label } of voters) examples.set(label, (examples.get(label) ?? 0) + 1)
  // Diffusion helps the label as much as it hurts it, so it counts by half.
  const costs = voters.map(({ scaled, final }) => Math.sqrt(scaled * final))
  const tally = new Tally(Math.min(...costs), kind)
  voters.forEach(({ label }, i) => tally.add(label, costs[i], examples.get(label)!))
  const label = byVote ? tally.winner : voters[0].label
  const [lead, margin] = [tally.leadOf(label), tally.marginOf(label)]

  const own = voters.filter((voter) => voter.label === label)
  const nearest = own
    .map(({ cost }) => cost)
    .sort((a, b) => a - b)
    .slice(0, SUPPORT)
  const support = sum(nearest.map((cost) => Math.min(cost, nearest[0] + SUPPORT_REACH))) / nearest.length
  const rival = Math.min(USUAL_RIVAL, ...voters.flatMap((voter) => (voter.label === label ? [] : voter.cost)))
  const scale = Math.log(Math.max(LEAST_SCALE, library.links.scales[own[0].comparison.slot]))
  const [fewExamples, fewShapes] = [own.length ** -0.5, voters.length ** -0.5]

  const witnesses = witnessesOf(
    voters.map(({ comparison }) => comparison.slot),
    { ...library, examples },
  )
  const near = witnesses.slice(0, NEAR_WITNESSES)
  const correction = correctionOf(witnesses, lead)
  const clarity = clarityOf(near)
  const typicality = (near.filter(({ kin }) => kin !== undefined && kin >= nearest[0]).length + 0.5) / (near.length + 1)
  const ownSpread = spreadOf(witnesses.filter((witness) => witness.label === label).slice(0, SUPPORT))

  const right = [
    1,
    lead,
    lead * fewExamples,
    rival - nearest[0],
    Math.max(0, correction),
    Math.min(0, correction + WITNESS_HANDICAP),
    fewExamples,
    Math.log(examples.size),
  ]
  // Where kinds overlap, a small margin is no sign of a stranger, so each sort of library has weights of its own.
  const ifBlurred = [
    1,
    support,
    margin,
    scale,
    Math.log(typicality),
    ownSpread,
    fewShapes * logOf(nearest[0]),
    fewShapes,
    Number(examples.size === 1),
  ]
  const ifClear = [1, logOf(support), margin, scale, spreadOf(near)]
  const known = [...ifBlurred.map((clue) => (1 - clarity) * clue), ...ifClear.map((clue) => clarity * clue)]
  return {
    label,
    clues: { right, known },
    tested: Math.min(1, witnesses.length / ENOUGH_WITNESSES),
    clarity,
    typicality,
    muddle: muddleOf(witnesses, nearest[0]),
  }
}

function muddleOf(witnesses: Witness[], cost: number): number {
  const wrong = witnesses.filter(({ isRight }) => !isRight).length / (witnesses.length + PRIOR_WITNESSES.muddle)
  return MUDDLE * Math.max(0, wrong - 0.5) * Math.min(1, cost / COPY_COST) ** 2
}

function clarityOf(witnesses: Witness[]): number {
  const gaps = witnesses.map(({ kin = Infinity, stranger = USUAL_RIVAL }) => clamp((stranger - kin) / CLEAR_GAP, -1, 1))
  const share = sum(gaps) / (gaps.length + PRIOR_WITNESSES.clarity)
  return clamp((share - BLURRED) / (CLEAR - BLURRED), 0, 1)
}

/** The log of how far these lie from their kin: a mean of fourth powers, since the farthest show what a kind allows. */
function spreadOf(witnesses: Witness[]): number {
  const powers = witnesses.flatMap(({ kin }) => (kin === undefined ? [] : (kin + NOISE) ** 4))
  const prior = PRIOR_WITNESSES.spread
  return Math.log((sum(powers) + prior * (USUAL_KIN + NOISE) ** 4) / (powers.length + prior)) / 4
}
