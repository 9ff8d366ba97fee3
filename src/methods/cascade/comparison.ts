import type { Column } from '../../backend/column.ts'
import * as layout from './kernels/constants.ts'
import { TRACKS } from './describe.ts'
import { textureGaps } from './texture.ts'

const { EVIDENCE_WORDS, PRIOR_UNIT, TURNS } = layout

/** The RMS length of a track's points. */
export const TRACK_UNIT = 60

/**
 * How the evidence adds up to a cost. `either` is the better of the two alignments, so a deep cut in one shape is
 * forgiven. A drawing's silhouette is a guess and its margin a shaky hand, so there the vote leads.
 */
const WEIGHTS = {
  filled: { either: 0.445, plain: 0.135, vote: 0.27, margin: 0.9, ripples: 0.25, elongation: 0.22, holes: 0.14 },
  drawn: { either: 0.22, plain: 0.1, vote: 0.6, margin: 0.3, ripples: 0, elongation: 0, holes: 0 },
}
/** Closed rings resemble each other more than plain ones do; this evens them out. */
const CLOSED_HANDICAP = 1.3
/** Past these gaps two shapes are simply unlike in that respect. */
const SATURATION = { margin: 0.08, ripples: 0.35, elongation: 0.2 }
/** Among neighbours, the vote's cost is about this much of the signatures' distance plus this much of the plain alignment's. */
const VOTE_FORECAST = { signature: 0.002, plain: 0.36 }

export const isDrawn = (row: Uint8Array): boolean => row[layout.IS_DRAWN_AT] === 1

/** The poses that a comparison may use. */
export interface Freedom {
  /** In degrees. */
  rotation: number
  mirror: boolean
}

/** The sources of a pair's verdicts, in their order. */
export const [PLAIN, CLOSED, VOTE] = [0, 1, 2]
/** A mirror image that costs no more than this over the other is still worth fitting. */
const CLOSE_CALL = 0.12

/** A pose to start from: the turn in radians, after any mirroring. */
export interface Guess {
  turn: number
  mirrored: boolean
}

/** What the kernels found about one query and one library shape. */
export class Comparison {
  readonly slot: number
  /** 0 for the same shape, about 0.4 within a kind, and about 0.8 for strangers. */
  cost: number
  #revisedPose?: Guess
  readonly #verdicts: Int32Array
  readonly #at: number
  readonly #handednesses: number[]
  readonly #selfVotes: number
  readonly #voteWeight: number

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
    this.#handednesses = mirror ? [0, 1] : [0]
    const model = details.row(slot)
    this.#selfVotes = selfVoteOf(query) + selfVoteOf(model)
    const [plain, closed, vote] = [this.least(PLAIN), this.least(CLOSED), this.least(VOTE)]
    const { margin, ripples, holes, elongation } = textureGaps(query, model)
    const weights = isDrawn(query) ? WEIGHTS.drawn : WEIGHTS.filled
    this.#voteWeight = weights.vote
    this.cost =
      weights.either * Math.min(plain, CLOSED_HANDICAP * closed) +
      weights.plain * plain +
      weights.vote * vote +
      (weights.margin * margin) / (1 + margin / SATURATION.margin) +
      (weights.ripples * ripples) / (1 + ripples / SATURATION.ripples) +
      (weights.elongation * elongation) / (1 + elongation / SATURATION.elongation) +
      (isDrawn(model) ? 0 : weights.holes * holes)
  }

  /** The cost of a pair that was aligned without a vote. */
  forecast(signatureDistance: number): number {
    const vote = VOTE_FORECAST.signature * signatureDistance + VOTE_FORECAST.plain * this.least(PLAIN)
    return this.cost + this.#voteWeight * vote
  }

  /** The poses that the vote and the plain alignment name, but for a handedness that is clearly the worse. */
  guesses(): Guess[] {
    const isClose = (mirrored: number, source: number) => this.#cost(source, mirrored) < this.least(source) + CLOSE_CALL
    const named = this.#handednesses.flatMap((mirrored) =>
      [VOTE, PLAIN]
        .filter((source) => isClose(mirrored, source))
        .map((source) => this.#pose(source, mirrored))
        .sort((a, b) => Math.abs(a.turn) - Math.abs(b.turn)),
    )
    return this.#revisedPose ? [...named, this.#revisedPose] : named
  }

  /** The pose with the most votes. */
  voted(): Guess {
    return this.#pose(VOTE, Number(this.#cost(VOTE, 0) > this.least(VOTE)))
  }

  /** Takes the cost that further evidence gives, and the pose in which it does. */
  revise(cost: number, pose: Guess): void {
    this.cost = cost
    this.#revisedPose = pose
  }

  #pose(source: number, mirrored: number): Guess {
    const code = this.#verdict(source, mirrored) & 255
    return { turn: (2 * Math.PI * ((code >> 1) ^ -(code & 1))) / TURNS, mirrored: mirrored === 1 }
  }

  #verdict(source: number, mirrored: number): number {
    return this.#verdicts[this.#at + 2 * source + mirrored]
  }

  #cost(source: number, mirrored: number): number {
    const sum = (this.#verdict(source, mirrored) >>> 8) / PRIOR_UNIT
    return source === VOTE ? Math.sqrt(sum / this.#selfVotes) : sum / (2 * TRACKS[source].points * TRACK_UNIT)
  }

  /** One source's cost, in the better handedness. */
  least(source: number): number {
    return Math.min(this.#cost(source, 0), this.#cost(source, this.#handednesses.length - 1))
  }
}

const selfVoteOf = (row: Uint8Array): number => row[layout.SELF_VOTE_AT] | (row[layout.SELF_VOTE_AT + 1] << 8)
