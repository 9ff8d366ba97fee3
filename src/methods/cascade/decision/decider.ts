import type { Backend } from '../../../backend/backend.ts'
import type { Heap } from '../../../backend/heap.ts'
import { labelsFirst } from '../../../library/labels-first.ts'
import type { Hit, Query, Ranking, Settings, Tick } from '../../../library/method.ts'
import type { Store } from '../../../library/store.ts'
import type { Comparison } from '../comparison.ts'
import type { Descriptions } from '../descriptions.ts'
import type { Graph } from '../graph.ts'
import { cluesOf, decideLabel, mayBePart, type Standing } from './clues.ts'

export interface Ranked extends Standing {
  comparison: Comparison
  final: number
}

/** A query with every shape that it was compared with, the best first. */
export interface RankedQuery {
  query: Query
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
    const { kind } = query.figure
    const listed = settings.distinct ? labelsFirst(ranked, ({ label }) => label) : ranked
    const clues = cluesOf(ranked, graph.links.scales[ranked[0].comparison.slot])
    const ranking = { hits: listed.slice(0, settings.k).map(hitOf), clues, ...decideLabel(clues, kind) }
    if (!settings.partial || !mayBePart(ranking, ranked[0].cost, kind)) return ranking
    const { reconsider } = await import('../../../locate/partial.ts')
    const likeliest = ranked.map(({ comparison }) => comparison.slot)
    return reconsider(store, { ...query, ranking, likeliest }, settings, backend, tick)
  }
}
