import type { Clues } from '../../../library/confidence.ts'
import type { Figure } from '../../../outline/figure.ts'
import { correctionOf, usualOdds } from './correction.ts'
import { clarityOf, muddleOf, spreadOf, sum, USUAL_RIVAL } from './summaries.ts'
import { NOISE, Tally } from './tally.ts'
import { witnessesOf, type Surroundings } from './witnesses.ts'

/** A library shape as ranked for one query. */
export interface RankedShape {
  comparison: { slot: number }
  /** The pair's own cost, the same after local scaling, and after diffusion too. */
  cost: number
  scaled: number
  final: number
}

/** A label for the query, and the grounds for trusting it. */
export interface LabelEvidence {
  /** The rank of the label's best example. */
  best: number
  clues: Clues
  /** From 0 to 1, where the library has enough labels with several examples to test itself. */
  tested: number
  /** From 0 to 1, where the shapes round the query are all far nearer to their kin than to any other label. */
  clarity: number
  /** The share of those shapes that are farther from their kin than the query is: a conformal p-value. */
  typicality: number
  /** The highest log odds of being right that the record of those shapes allows. */
  ceiling: number
}

/** The ranking's first so many vote, and so many are witnesses. The nearest of them say what the query's surroundings are like. */
const VOTERS = 128
const WITNESSES = 96
const NEAR_WITNESSES = 48
const ENOUGH_WITNESSES = 20
/** The label's next best examples count too, but as no more than this much worse than its best. */
const SUPPORT = 3
const SUPPORT_REACH = 0.2
/** Among near copies a shape's scale says how they were made, not how far a new one may be. */
const LEAST_SCALE = 0.45
/** A witness has one example fewer than a query, and rougher costs. In log odds, it may do this much worse for that alone. */
const WITNESS_HANDICAP = 0.8

const logOf = (cost: number): number => Math.log(cost + NOISE)

/** `ranked` is not empty, and has the best first. Without `byVote`, the label is that of the first. */
export function labelEvidenceOf(
  ranked: readonly RankedShape[],
  kind: Figure['kind'],
  library: Omit<Surroundings, 'examples'>,
  byVote: boolean,
): LabelEvidence {
  const { labelNumbers } = library.store
  const voters = ranked.slice(0, VOTERS).map(({ comparison: { slot }, cost, scaled, final }) => {
    // Diffusion helps the label as much as it hurts it, so it counts by half.
    return { slot, label: labelNumbers[slot], cost, voting: Math.sqrt(scaled * final) }
  })
  const examples = new Map<number, number>()
  for (const { label } of voters) examples.set(label, (examples.get(label) ?? 0) + 1)
  const tally = new Tally(Math.min(...voters.map(({ voting }) => voting)), kind, (label) => examples.get(label)!)
  for (const { label, voting } of voters) tally.add(label, voting)
  const label = byVote ? tally.winner : voters[0].label
  const [lead, margin] = [tally.leadOf(label), tally.marginOf(label)]

  const own = voters.filter((voter) => voter.label === label)
  const nearest = own
    .map(({ cost }) => cost)
    .sort((a, b) => a - b)
    .slice(0, SUPPORT)
  const support = sum(nearest.map((cost) => Math.min(cost, nearest[0] + SUPPORT_REACH))) / nearest.length
  const rival = Math.min(USUAL_RIVAL, ...voters.filter((voter) => voter.label !== label).map(({ cost }) => cost))
  const scale = Math.log(Math.max(LEAST_SCALE, library.links.scales[own[0].slot]))
  const [fewExamples, fewShapes] = [own.length ** -0.5, voters.length ** -0.5]

  const witnesses = witnessesOf(
    voters.slice(0, WITNESSES).map(({ slot }) => slot),
    { ...library, examples },
  )
  const near = witnesses.slice(0, NEAR_WITNESSES)
  const correction = correctionOf(witnesses, lead)
  const clarity = clarityOf(near)
  const typicality = (near.filter(({ kin }) => kin < Infinity && kin >= nearest[0]).length + 0.5) / (near.length + 1)
  const ownSpread = spreadOf(witnesses.filter((witness) => witness.label === label).slice(0, SUPPORT))

  const gap = rival - nearest[0]
  // A silhouette's lead counts for more as witnesses bear it out. A drawing's costs are of another make than the links'.
  const ofKind =
    kind === 'rings'
      ? [lead * (witnesses.length / WITNESSES) ** 2, gap * fewShapes]
      : [lead * fewExamples, gap, support, scale]
  const right = [1, lead, Math.max(0, correction), fewExamples, Math.log(examples.size), ...ofKind]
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
    best: voters.indexOf(own[0]),
    clues: { right, known },
    tested: Math.min(1, witnesses.length / ENOUGH_WITNESSES),
    clarity,
    typicality,
    ceiling: -Math.log(Math.exp(-usualOdds(lead) - correction - WITNESS_HANDICAP) + muddleOf(witnesses, nearest[0])),
  }
}
