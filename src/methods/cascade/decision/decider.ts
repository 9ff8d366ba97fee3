import type { Backend } from '../../../backend/backend.ts'
import type { Heap } from '../../../backend/heap.ts'
import { CONFIDENT, verdictOf } from '../../../library/confidence.ts'
import { labelsFirst } from '../../../library/labels-first.ts'
import type { Hit, Query, Ranking, Settings, Tick } from '../../../library/method.ts'
import type { Store } from '../../../library/store.ts'
import type { Comparison } from '../comparison.ts'
import type { Descriptions } from '../descriptions.ts'
import type { Graph } from '../graph.ts'
import { oddsFor } from './caution.ts'
import { labelEvidenceOf, type RankedShape } from './clues.ts'

export interface Ranked extends RankedShape {
  comparison: Comparison
  label: string
}

/** A query with every shape that it was compared with, the best first. */
export interface RankedQuery {
  /** `isLines` where it was compared as a drawing, though it may be a picture of one. */
  query: Query & { isLines: boolean }
  description: Uint8Array
  ranked: Ranked[]
  /** Fits the pose, so it is for the matches that are returned. */
  hitOf(ranked: Ranked): Hit
}

export interface CascadeIndex {
  store: Store
  heap: Heap
  descriptions: Descriptions
  graph: Graph
}

/** Losing a good part of its outline costs a shape at least this much; a solid that costs more than `FAR` often has. */
const NEAR = 0.3
const FAR = 0.44
/** A query that is nearer to its label than this share of the library's own shapes are to theirs is whole. */
const TYPICAL = 0.12

/** From a ranking to an answer: the label, the confidence, and whether the query is only part of a shape. */
export class Decider {
  readonly #index: CascadeIndex

  constructor(index: CascadeIndex) {
    this.#index = index
  }

  async decide(
    { query, ranked, hitOf }: RankedQuery,
    settings: Settings,
    backend: Backend,
    tick: Tick,
  ): Promise<Ranking> {
    if (ranked.length === 0) return { hits: [], known: false, confidence: 0 }
    const { store, graph } = this.#index
    const kind = query.isLines ? 'strokes' : 'rings'
    const evidence = labelEvidenceOf(
      ranked,
      kind,
      { store, links: graph.links, exclude: query.exclude },
      settings.rerank,
    )
    // The label's best example takes the first place, and that place's score.
    const first = ranked[evidence.best]
    const ordered = [{ ...first, final: ranked[0].final }, ...ranked.filter((other) => other !== first)]
    const listed = settings.distinct ? labelsFirst(ordered, ({ label }) => label) : ordered
    const odds = oddsFor(evidence, kind)
    const hits = listed.slice(0, settings.k).map(hitOf)
    const ranking: Ranking = {
      hits,
      clues: evidence.clues,
      judgedAs: kind,
      ...verdictOf(odds, ranked.length, settings),
    }

    // Whether the query is whole does not depend on whether strangers are expected.
    const { confidence } = verdictOf(odds, ranked.length, { unknown: true })
    const [isSure, isLikely] = [confidence >= CONFIDENT, confidence >= 0.5]
    const wholeUpTo = !isSure ? NEAR : kind === 'rings' ? FAR : Infinity
    const isTypical = evidence.tested === 1 && evidence.typicality > TYPICAL
    if (!settings.partial || first.cost <= wholeUpTo || isTypical) return ranking
    const { reconsider } = await import('../../../locate/partial.ts')
    const likeliest = ordered.map(({ comparison }) => comparison.slot)
    return reconsider(store, { ...query, ranking, isSure, isLikely, likeliest }, settings, backend, tick)
  }
}
