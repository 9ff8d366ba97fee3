import { words, type Backend } from '../../backend/backend.ts'
import { CpuBackend } from '../../backend/cpu/cpu-backend.ts'
import type { Heap } from '../../backend/heap.ts'
import { selectStep } from '../../backend/select.ts'
import type { Query, Settings } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import { compare, compareSteps, comparisonsOf } from './compare.ts'
import type { Comparison, Freedom } from './comparison.ts'
import type { Descriptions } from './descriptions.ts'
import { Directions } from './lines/directions.ts'
import { isLinework } from './lines/linework.ts'

/** How many shapes the sieve passes on, at the least. */
const SHORTLIST = 128
/** A signature says little about a drawing, so of this many by signature, so many more go on by their direction maps. */
const [MAPPED, BY_MAP] = [2048, 48]
/** How many of a drawing's best may shift the patches of their maps, at the least. */
const WARPED = 32
/** A pencil looks like a pen's trail too, so rings count as lines only where this share of so many nearest shapes do. */
const [LINES_SHARE, LINES_WITNESSES] = [0.75, 64]

export const shortlistSize = ({ k }: Settings): number => Math.max(SHORTLIST, 2 * k)

/** A query with what `describe` gives for it. */
export interface DescribedQuery extends Query {
  row: Uint8Array
  /** Whether it is lines, which direction maps tell apart better than a silhouette does. */
  isLines: boolean
}

type Sieved = Pick<DescribedQuery, 'row' | 'exclude'>

/** Picks the library shapes that are worth comparing with a query, and gives each pair its cost. */
export class Shortlists {
  readonly #store: Store
  readonly #descriptions: Descriptions
  readonly #directions: Directions
  readonly #cpu: Backend
  readonly #areLines: boolean[] = []

  constructor(store: Store, descriptions: Descriptions, heap: Heap) {
    this.#store = store
    this.#descriptions = descriptions
    this.#directions = new Directions(store, heap)
    this.#cpu = new CpuBackend(heap)
  }

  async prepare<T extends Pick<Query, 'figure'> & Partial<Query>>(query: T, row: Uint8Array) {
    const isLines =
      query.figure.kind === 'strokes' ||
      (isLinework(query.figure) && (await this.#isAmongLines({ row, exclude: query.exclude ?? new Set() })))
    return { ...query, row, isLines }
  }

  /** Sieve, vote and align, with one read-back. */
  async of(queries: DescribedQuery[], settings: Settings, backend: Backend): Promise<Comparison[][]> {
    const { details } = this.#descriptions
    const rows = queries.map(({ row }) => row)
    const keep = Math.min(this.#store.slots, shortlistSize(settings))
    const { steps, chosen } = this.#sieve(queries, keep)
    const { vote, align, evidence } = compareSteps(details, rows, chosen, keep, settings)
    const [candidates, verdicts] = await backend.run([...steps, ...vote, ...align], [chosen, evidence])
    const shortlists = comparisonsOf(details, rows, candidates, verdicts, settings)
    for (const [q, query] of queries.entries()) {
      if (!query.isLines) continue
      shortlists[q].push(...(await this.#byMap(query, shortlists[q], settings)))
      const effort = { warped: Math.max(WARPED, 2 * settings.k), bends: settings.rerank }
      this.#directions.weigh(query.figure, shortlists[q], settings, effort)
    }
    return shortlists
  }

  /** Compares each query with all of these slots. A few are not worth a trip to the GPU, so the CPU is the default. */
  async compare(queries: Omit<DescribedQuery, 'exclude'>[], slots: number[], freedom: Freedom, backend = this.#cpu) {
    const rows = queries.map(({ row }) => row)
    const lists = rows.map(() => slots)
    const compared = await compare(backend, this.#descriptions.details, rows, lists, freedom)
    queries.forEach(({ figure, isLines }, q) => {
      if (isLines) this.#directions.weigh(figure, compared[q], freedom, { warped: slots.length, bends: false })
    })
    return compared
  }

  /** The shapes that are like a drawing upright, and that the sieve missed. */
  async #byMap(query: DescribedQuery, passed: Comparison[], freedom: Freedom): Promise<Comparison[]> {
    if (passed.length === this.#store.size) return []
    const slots = new Set(passed.map(({ slot }) => slot))
    const nearest = this.#directions.nearest(query.figure, await this.#bySignature(query, MAPPED), BY_MAP, freedom)
    const missed = nearest.filter((slot) => !slots.has(slot))
    return (await compare(this.#cpu, this.#descriptions.details, [query.row], [missed], freedom))[0]
  }

  async #isAmongLines(query: Sieved): Promise<boolean> {
    const slots = await this.#bySignature(query, LINES_WITNESSES)
    const lines = slots.filter((slot) => (this.#areLines[slot] ??= isLinework(this.#store.figure(slot))))
    return lines.length >= LINES_SHARE * slots.length
  }

  async #bySignature(query: Sieved, count: number): Promise<number[]> {
    if (this.#store.size <= count) return this.#store.occupied().filter((slot) => !query.exclude.has(slot))
    const { steps, chosen } = this.#sieve([query], count)
    const [slots] = await this.#cpu.run(steps, [chosen])
    return [...slots].filter((slot) => slot >= 0)
  }

  #sieve(queries: Sieved[], keep: number) {
    const { slots, removed } = this.#store
    const { steps, keys } = this.#descriptions.sieve(
      queries.map(({ row }) => row),
      queries.map(({ exclude }) => [removed, exclude]),
    )
    const chosen = words(queries.length * keep)
    return {
      chosen,
      steps: [...steps, selectStep('sieve', keys, chosen, { queries: queries.length, count: slots, keep })],
    }
  }
}
