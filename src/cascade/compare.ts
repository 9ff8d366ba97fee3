import { holding, words, type Backend, type Scratch, type Step } from '../backend/backend.ts'
import type { Column } from '../backend/column.ts'
import * as layout from '../backend/constants.ts'
import { BASIS } from './basis.ts'
import { TRACKS } from './describe.ts'
import { joined } from './descriptions.ts'
import { voteGaussians } from './gaussians.ts'
import { textureGaps } from './texture.ts'

const { DESCRIPTION_BYTES, EVIDENCE_WORDS, PRIOR_UNIT, TURNS } = layout

/** The poses that a comparison may use. */
export interface Freedom {
  /** In degrees. */
  rotation: number
  mirror: boolean
}

export const ANY_POSE: Freedom = { rotation: 180, mirror: true }

/** What a step along one ring alone costs, beside a typical distance between two points of 85. */
export const WARP_PENALTY = 35
/** The RMS length of a track's points. */
export const TRACK_UNIT = 60

/** People draw things upright, so for a drawing a turned match costs up to this much more. */
const TURN_COST = 0.3
/** The turn, in radians, by which most of that is due. */
const UPRIGHT_SIGMA = 0.55
/** Half the step between two starts of the coarser track, in degrees: the limit must let one through. */
const TURN_SLACK = 180 / layout.CLOSED_POINTS

/**
 * How the evidence adds up to a cost. `either` is the better of the two alignments, so a deep cut in one shape is
 * forgiven. A drawing's silhouette is a guess and its margin a shaky hand, so there the vote leads.
 */
const WEIGHTS = {
  filled: { either: 0.5, plain: 0.15, vote: 0.2, margin: 1.7, holes: 0.15 },
  drawn: { either: 0.22, plain: 0.1, vote: 0.6, margin: 0.3, holes: 0 },
}
/** Closed rings resemble each other more than plain ones do; this evens them out. */
const CLOSED_HANDICAP = 1.3
/** Past this gap two margins are simply unlike. */
const MARGIN_SATURATION = 0.08

const isDrawn = (row: Uint8Array): boolean => row[layout.IS_DRAWN_AT] === 1

function priorsOf(queries: Uint8Array[], { rotation }: Freedom): Int32Array {
  const [filled, drawn] = [0, TURN_COST].map((turnCost) =>
    new Int32Array(TURNS).map((_, turn) => {
      const share = Math.min(turn, TURNS - turn) / TURNS
      if (360 * share > rotation + TURN_SLACK) return 0
      const upright = Math.exp(-((2 * Math.PI * share) ** 2) / (2 * UPRIGHT_SIGMA ** 2))
      return Math.round(PRIOR_UNIT * (1 + turnCost * (1 - upright)))
    }),
  )
  const priors = new Int32Array(queries.length * TURNS)
  queries.forEach((row, q) => priors.set(isDrawn(row) ? drawn : filled, q * TURNS))
  return priors
}

/** Vote and align: `EVIDENCE_WORDS` verdicts for each of every query's `keep` candidates (slots, or −1 for none). */
export function compareSteps(
  details: Column,
  queries: Uint8Array[],
  candidates: Scratch,
  keep: number,
  freedom: Freedom,
) {
  const count = queries.length
  const mirrors = freedom.mirror ? 2 : 1
  const descriptions = holding(joined(queries, 0, DESCRIPTION_BYTES))
  const priors = holding(priorsOf(queries, freedom))
  const fields = { bytes: count * layout.FIELD_BYTES }
  const evidence = words(count * keep * EVIDENCE_WORDS)
  const steps: Step[] = [
    {
      kernel: 'field',
      stage: 'vote',
      blocks: [descriptions, holding(voteGaussians()), fields],
      parameters: [count],
      groups: (count * layout.INK_RINGS * layout.INK_TANGENTS * layout.INK_ANGLES) / 2 / layout.WORKGROUP_SIZE,
    },
  ]
  const groups = count * keep * mirrors
  const onEachPage = (kernel: Step['kernel'], stage: string, blocks: Scratch[], parameters: number[]) =>
    details.pages.map((page) => ({
      kernel,
      stage,
      blocks: [descriptions, priors, candidates, page, evidence, ...blocks],
      parameters: [count, keep, page.first, page.rows, mirrors, ...parameters],
      groups,
    }))
  steps.push(...onEachPage('poll', 'vote', [fields], []))
  TRACKS.forEach(({ at, points, band }, track) => {
    steps.push(...onEachPage('align', 'align', [], [track, at, points, band, WARP_PENALTY, BASIS.oddChannels]))
  })
  return { steps, evidence }
}

/** A pose to start from: the turn in radians, after any mirroring. */
export interface Guess {
  turn: number
  mirrored: boolean
}

/** What the kernels found about one query and one library shape. */
export class Comparison {
  readonly slot: number
  /** 0 for the same shape, about 0.4 within a kind, and about 0.8 for strangers. */
  readonly cost: number
  readonly #verdicts: Int32Array
  readonly #at: number
  readonly #mirrors: number

  constructor(
    details: Column,
    query: Uint8Array,
    slot: number,
    evidence: Int32Array,
    pair: number,
    { mirror }: Freedom,
  ) {
    this.slot = slot
    this.#verdicts = evidence
    this.#at = pair * EVIDENCE_WORDS
    this.#mirrors = mirror ? 2 : 1
    const model = details.row(slot)
    const plain = this.#least(0) / (2 * layout.PLAIN_POINTS * TRACK_UNIT)
    const closed = this.#least(1) / (2 * layout.CLOSED_POINTS * TRACK_UNIT)
    const vote = Math.sqrt(this.#least(2) / (selfVoteOf(query) + selfVoteOf(model)))
    const [margin, holes] = textureGaps(query, layout.TEXTURE_AT, model, layout.TEXTURE_AT)
    const weights = isDrawn(query) ? WEIGHTS.drawn : WEIGHTS.filled
    this.cost =
      weights.either * Math.min(plain, CLOSED_HANDICAP * closed) +
      weights.plain * plain +
      weights.vote * vote +
      (weights.margin * margin) / (1 + margin / MARGIN_SATURATION) +
      (isDrawn(model) ? 0 : weights.holes * holes)
  }

  /** The poses that the vote and the plain alignment name, leaving out a handedness that is clearly the worse. */
  guesses(): Guess[] {
    return [2, 0].flatMap((source) =>
      [0, 1].slice(0, this.#mirrors).flatMap((mirrored) => {
        if (this.#cost(source, mirrored) > 1.5 * this.#least(source) + 1) return []
        const code = this.#verdicts[this.#at + 2 * source + mirrored] & 255
        return { turn: (2 * Math.PI * ((code >> 1) ^ -(code & 1))) / TURNS, mirrored: mirrored === 1 }
      }),
    )
  }

  #cost(source: number, mirrored: number): number {
    return (this.#verdicts[this.#at + 2 * source + mirrored] >>> 8) / PRIOR_UNIT
  }

  #least(source: number): number {
    return Math.min(this.#cost(source, 0), this.#cost(source, this.#mirrors - 1))
  }
}

const selfVoteOf = (row: Uint8Array): number => row[layout.SELF_VOTE_AT] | (row[layout.SELF_VOTE_AT + 1] << 8)

/** Reads the evidence of `compareSteps`, query by query. */
export function comparisonsOf(
  details: Column,
  queries: Uint8Array[],
  candidates: Int32Array,
  evidence: Int32Array,
  freedom: Freedom,
) {
  const keep = candidates.length / queries.length
  return queries.map((query, q) => {
    const found: Comparison[] = []
    for (let pair = q * keep; pair < (q + 1) * keep; pair++) {
      if (candidates[pair] >= 0) found.push(new Comparison(details, query, candidates[pair], evidence, pair, freedom))
    }
    return found
  })
}

/** Compares each query with the slots listed for it. */
export async function compare(
  backend: Backend,
  details: Column,
  queries: Uint8Array[],
  lists: number[][],
  freedom: Freedom,
) {
  const keep = Math.max(...lists.map((list) => list.length))
  if (keep === 0) return queries.map((): Comparison[] => [])
  const candidates = new Int32Array(queries.length * keep).fill(-1)
  lists.forEach((list, q) => candidates.set(list, q * keep))
  const { steps, evidence } = compareSteps(details, queries, holding(candidates), keep, freedom)
  const [verdicts] = await backend.run(steps, [evidence])
  return comparisonsOf(details, queries, candidates, verdicts, freedom)
}
