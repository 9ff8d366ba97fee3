import { holding, words, type Backend, type Scratch, type Step } from '../../backend/backend.ts'
import type { Column } from '../../backend/column.ts'
import { WORKGROUP_SIZE } from '../../backend/kernels/constants.ts'
import * as layout from './kernels/constants.ts'
import { BASIS } from './basis.ts'
import { Comparison, isDrawn, type Freedom } from './comparison.ts'
import { TRACKS } from './describe.ts'
import { joined } from './descriptions.ts'
import { voteGaussians } from './gaussians.ts'

const { DESCRIPTION_BYTES, EVIDENCE_WORDS, PRIOR_UNIT, TURNS } = layout

export const ANY_POSE: Freedom = { rotation: 180, mirror: true }

/** What a step along one ring alone costs, beside a typical distance between two points of 85. */
export const WARP_PENALTY = 35

/** People draw things upright, so for a drawing a turned match costs up to this much more. */
const TURN_COST = 0.3
/** The turn, in radians, by which most of that is due. */
const UPRIGHT_SIGMA = 0.55
/** Half the step between two starts, in degrees: the limit must let one through. */
const TURN_SLACK = 180 / layout.STARTS

/** What a drawing's cost is multiplied by at a turn of so many radians, from −π to π. */
export const turnCost = (turn: number): number =>
  1 + TURN_COST * (1 - Math.exp(-(turn ** 2) / (2 * UPRIGHT_SIGMA ** 2)))

function priorOf(costAt: (turn: number) => number, rotation: number): Int32Array {
  return new Int32Array(TURNS).map((_, turn) => {
    const share = Math.min(turn, TURNS - turn) / TURNS
    if (360 * share > rotation + TURN_SLACK) return 0
    return Math.round(PRIOR_UNIT * costAt(2 * Math.PI * share))
  })
}

let latest: { rotation: number; filled: Int32Array; drawn: Int32Array } | undefined

function priorsOf(queries: Uint8Array[], { rotation }: Freedom): Int32Array {
  if (latest?.rotation !== rotation) {
    latest = { rotation, filled: priorOf(() => 1, rotation), drawn: priorOf(turnCost, rotation) }
  }
  const { filled, drawn } = latest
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
  const field: Step = {
    kernel: 'field',
    stage: 'vote',
    blocks: [descriptions, holding(voteGaussians()), fields],
    parameters: [count],
    groups: (count * layout.INK_RINGS * layout.INK_TANGENTS * layout.INK_ANGLES) / 2 / WORKGROUP_SIZE,
  }
  const groups = count * keep * mirrors
  const onEachPage = (kernel: Step['kernel'], stage: string, blocks: Scratch[], parameters: number[]) =>
    details.pages.map((page) => ({
      kernel,
      stage,
      blocks: [descriptions, priors, candidates, page, evidence, ...blocks],
      parameters: [count, keep, page.first, page.rows, mirrors, ...parameters],
      groups,
    }))
  const vote = [field, ...onEachPage('turnVote', 'vote', [fields], [])]
  const align = TRACKS.flatMap(({ at, points, band }, track) =>
    onEachPage('align', 'align', [], [track, at, points, band, WARP_PENALTY, BASIS.oddChannels]),
  )
  return { vote, align, evidence }
}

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
  { votes = true } = {},
) {
  const keep = Math.max(...lists.map((list) => list.length))
  if (keep === 0) return queries.map((): Comparison[] => [])
  const candidates = new Int32Array(queries.length * keep).fill(-1)
  lists.forEach((list, q) => candidates.set(list, q * keep))
  const { vote, align, evidence } = compareSteps(details, queries, holding(candidates), keep, freedom)
  const [verdicts] = await backend.run(votes ? [...vote, ...align] : align, [evidence])
  return comparisonsOf(details, queries, candidates, verdicts, freedom)
}
