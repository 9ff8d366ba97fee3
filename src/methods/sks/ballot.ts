import { holding, words, type Scratch, type Step } from '../../backend/backend.ts'
import { TILE_CELLS, VOTE_KEYS, VOTE_PEAKS, VOTE_TILES } from './kernels/constants.ts'
import { WORKGROUP_SIZE } from '../../backend/kernels/constants.ts'
import { selectStep } from '../../backend/select.ts'
import type { Settings } from '../../library/method.ts'
import { curvatureOf, type Curvature, type Digitised } from './contour.ts'
import type { Models } from './models.ts'
import { FULL_VOTE, incrementsOf, type Increments } from './parameters.ts'

/** One pass of votes into a grid of accumulator cells, centred on each pose. The pose then moves to the peak. */
export interface Round {
  /** How many of the contour's points vote, at most. */
  samples: number
  /** The grid's width in cells, and their spacing. */
  side: number
  step: number
  /** A pose that scores this much less than the model's best is dropped. */
  margin: number
}

/** For each query, `listed` candidates of `CANDIDATE_WORDS`; and the indices of the `keep` that are still in the running. */
export interface Field {
  candidates: Scratch
  listed: number
  chosen: Scratch
  keep: number
}

/** A coarse table's entry is a byte. */
const COARSE_GAPS = 256
/** In cells. Sampled coarsely, a narrower increment function would miss the cells that it is meant to find. */
const LEAST_COARSE_SIGMA = 4.5

/** Lists the steps by which some outlines vote on a library's models. */
export class Ballot {
  readonly steps: Step[]
  readonly increments: Increments
  readonly #models: Models
  readonly #curvature: Curvature
  readonly #queries: number
  readonly #sigma: number

  constructor(models: Models, outlines: Digitised[], settings: Settings) {
    this.#models = models
    this.#curvature = curvatureOf(outlines)
    this.#queries = outlines.length
    this.#sigma = settings.sigma
    this.increments = incrementsOf(settings)
    this.steps = [this.#curvature.step]
  }

  /** Estimates every slot's score from its coarse table. Returns the keys. */
  screen(candidates: Scratch, slots: number, { samples, side, step, margin }: Round): Scratch {
    const { sizes, features } = this.#curvature
    const { table } = incrementsOf({ increment: 'gaussian', sigma: Math.max(this.#sigma, LEAST_COARSE_SIGMA) })
    const keys = words(this.#queries * slots)
    const probes = words(Math.ceil((side * side * (samples + 1)) / 2))
    const shared = [
      this.#models.polar,
      sizes,
      features,
      holding(table.subarray(0, COARSE_GAPS)),
      candidates,
      keys,
      probes,
    ]
    for (const page of this.#models.coarse.pages) {
      this.steps.push({
        kernel: 'screen',
        stage: 'screen',
        blocks: [page, ...shared],
        parameters: [page.first, page.rows, this.#queries, slots, samples, side, step, Math.round(margin * FULL_VOTE)],
        groups: Math.ceil((this.#queries * page.rows) / WORKGROUP_SIZE),
        isLong: side > 1,
      })
    }
    return keys
  }

  select(candidates: Scratch, listed: number, keys: Scratch, wanted: number): Field {
    const keep = Math.min(wanted, listed)
    const chosen = words(this.#queries * keep)
    this.steps.push(selectStep('select', keys, chosen, { queries: this.#queries, count: listed, keep }))
    return { candidates, listed, chosen, keep }
  }

  /** Returns the block that holds `output`, one of the `VOTE_` constants. */
  vote({ candidates, listed, chosen, keep }: Field, { samples, side, step, margin }: Round, output: number): Scratch {
    const { sizes, features } = this.#curvature
    const { table, reach } = this.increments
    const perQuery = { [VOTE_KEYS]: listed, [VOTE_PEAKS]: 2 * keep, [VOTE_TILES]: 4 * TILE_CELLS * keep }[output]!
    const results = words(this.#queries * perQuery)
    const shared = [this.#models.polar, sizes, features, holding(table), candidates, chosen, results]
    const round = [samples, side, step, Math.round(margin * FULL_VOTE), reach, output]
    for (const page of this.#models.cells.pages) {
      this.steps.push({
        kernel: 'sksVote',
        stage: output === VOTE_TILES ? 'heatmaps' : 'vote',
        blocks: [page, ...shared],
        parameters: [page.first, page.rows, this.#queries, listed, keep, ...round],
        groups: this.#queries * keep,
      })
    }
    return results
  }
}
