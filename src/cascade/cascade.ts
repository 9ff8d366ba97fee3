import { MAX_BLOCK_BYTES, words, type Backend } from '../backend/backend.ts'
import { DESCRIPTION_BYTES, EVIDENCE_WORDS, SIGNATURE_BYTES } from '../backend/constants.ts'
import type { Heap } from '../backend/heap.ts'
import { selectStep } from '../backend/select.ts'
import type { Explanation, Hit, IndexedMethod, Query, Ranking, Settings } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import type { Figure } from '../outline/figure.ts'
import { BASIS } from './basis.ts'
import { compare, compareSteps, comparisonsOf, type Comparison } from './compare.ts'
import { describe } from './describe.ts'
import { Descriptions } from './descriptions.ts'
import { explain } from './explain.ts'
import { fitPose, unitInk } from './fit.ts'
import { Graph } from './graph.ts'

const SHORTLIST = 128
const MOST_QUERIES_A_RUN = 256

export const scoreOf = (cost: number): number => 1 / (1 + (cost / 0.6) ** 3)

/** Describe, sieve, vote, align, rank. */
export class Cascade implements IndexedMethod {
  readonly version = 1
  readonly #store: Store
  readonly #heap: Heap
  readonly #descriptions: Descriptions
  readonly graph: Graph

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#heap = heap
    this.#descriptions = new Descriptions(heap)
    this.graph = new Graph(store, this.#descriptions)
  }

  describe(figure: Figure): Uint8Array<ArrayBuffer> {
    return describe(this.#heap, figure, BASIS)
  }

  admit(description: Uint8Array): void {
    this.#descriptions.append(description)
  }

  async catchUp(backend: Backend, tick?: (share: number) => void | Promise<void>): Promise<void> {
    const undescribed = () => this.#store.slots - this.#descriptions.length
    const backlog = () => 2 * undescribed() + this.graph.backlog
    for (let most = backlog(); backlog() > 0; most = Math.max(most, backlog())) {
      if (undescribed() > 0) this.admit(this.describe(this.#store.figure(this.#descriptions.length)))
      else await this.graph.step(backend)
      await tick?.(Math.max(0, 1 - backlog() / most))
    }
  }

  async rank(queries: Query[], settings: Settings, backend: Backend): Promise<Ranking[]> {
    await this.catchUp(backend)
    const keep = Math.min(this.#store.slots, Math.max(SHORTLIST, 2 * settings.k))
    const rankings: Ranking[] = []
    for (const batch of this.#batches(queries)) {
      const rows = batch.map(({ figure }) => this.describe(figure))
      const shortlists = await this.shortlists(batch, rows, keep, settings, backend)
      shortlists.forEach((shortlist, q) => {
        const query = unitInk(batch[q].figure)
        const hits = shortlist
          .sort((a, b) => a.cost - b.cost)
          .slice(0, settings.k)
          .map((found) => ({
            slot: found.slot,
            score: scoreOf(found.cost),
            pose: fitPose(this.#heap, query, unitInk(this.#store.figure(found.slot)), found.guesses(), settings),
          }))
        rankings.push({ hits, known: (hits[0]?.score ?? 0) > 0.5, confidence: hits[0]?.score ?? 0 })
      })
    }
    return rankings
  }

  explain(figure: Figure, { slot, pose }: Hit, _settings: Settings, backend: Backend): Promise<Explanation> {
    return explain(this.#heap, figure, this.#store.figure(slot), pose!, backend)
  }

  async scoreAll(figures: Figure[], settings: Settings, backend: Backend): Promise<Float32Array> {
    await this.catchUp(backend)
    const { slots } = this.#store
    const occupied = this.#store.occupied()
    const scores = new Float32Array(figures.length * slots)
    let q = 0
    for (const batch of this.#batches(figures)) {
      const rows = batch.map((figure) => this.describe(figure))
      const lists = rows.map(() => occupied)
      for (const compared of await compare(backend, this.#descriptions.details, rows, lists, settings)) {
        for (const { slot, cost } of compared) scores[q * slots + slot] = scoreOf(cost)
        q++
      }
    }
    return scores
  }

  save(): Uint8Array[] {
    const slots = this.#store.occupied()
    const { details, signatures } = this.#descriptions
    const columns = [details, signatures].map((column) => {
      const bytes = new Uint8Array(slots.length * column.rowBytes)
      slots.forEach((slot, i) => bytes.set(column.row(slot), i * column.rowBytes))
      return bytes
    })
    return [...columns, ...this.graph.links.save(slots)]
  }

  load(bytes: Uint8Array): void {
    const signaturesAt = this.#store.slots * DESCRIPTION_BYTES
    const linksAt = signaturesAt + this.#store.slots * SIGNATURE_BYTES
    this.#descriptions.details.append(bytes.subarray(0, signaturesAt))
    this.#descriptions.signatures.append(bytes.subarray(signaturesAt, linksAt))
    this.graph.load(bytes.subarray(linksAt))
  }

  /** Sieve, vote and align, with one read-back. */
  async shortlists(
    queries: Query[],
    rows: Uint8Array[],
    keep: number,
    settings: Settings,
    backend: Backend,
  ): Promise<Comparison[][]> {
    const { slots, removed } = this.#store
    const { details } = this.#descriptions
    const sieve = this.#descriptions.sieve(
      rows,
      slots,
      queries.map(({ exclude }) => [removed, exclude]),
    )
    const chosen = words(rows.length * keep)
    const select = selectStep('sieve', sieve.keys, chosen, { queries: rows.length, count: slots, keep })
    const { steps, evidence } = compareSteps(details, rows, chosen, keep, settings)
    const [candidates, verdicts] = await backend.run([...sieve.steps, select, ...steps], [chosen, evidence])
    return comparisonsOf(details, rows, candidates, verdicts, settings)
  }

  /** As many queries at a time as leave room for evidence about every slot. */
  *#batches<T>(items: T[]): Generator<T[]> {
    const fitting = Math.floor(MAX_BLOCK_BYTES / (4 * EVIDENCE_WORDS * this.#store.slots))
    const size = Math.max(1, Math.min(MOST_QUERIES_A_RUN, fitting))
    for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size)
  }
}
