import { MAX_BLOCK_BYTES, words, type Backend } from '../../backend/backend.ts'
import { DESCRIPTION_BYTES, SIGNATURE_BYTES } from './kernels/constants.ts'
import { CpuBackend } from '../../backend/cpu/cpu-backend.ts'
import type { Heap } from '../../backend/heap.ts'
import { selectStep } from '../../backend/select.ts'
import type { Explanation, Hit, IndexedMethod, Query, Ranking, Settings, Tick } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import type { Figure } from '../../outline/figure.ts'
import { chain, invert } from '../../outline/matrix.ts'
import { BASIS } from './basis.ts'
import { compare, compareSteps, comparisonsOf } from './compare.ts'
import type { Comparison } from './comparison.ts'
import { describe } from './describe.ts'
import { areDetails, Descriptions } from './descriptions.ts'
import { correspondence, fitPose } from './fit.ts'
import { Graph } from './graph.ts'
import { heatmaps } from './heatmaps.ts'
import { moveInk, unitInk } from './ink.ts'
import { Decider, type Ranked } from './decision/decider.ts'
import { areLinks } from './links.ts'
import { Reranking } from './rerank.ts'

/** How many shapes the sieve passes on, at the least. */
const SHORTLIST = 128
/** More would keep a small GPU busy for so long that its driver resets it. */
const MOST_PAIRS_A_RUN = 2 ** 15
const MOST_QUERIES_A_RUN = 256
/** The cost that scores one half. */
const MIDDLING_COST = 0.6

/** Flat near 1, where costs are only the noise of pixels and files. */
const scoreOf = (cost: number): number => 1 / (1 + (cost / MIDDLING_COST) ** 3)

const shortlistOf = ({ k }: Settings): number => Math.max(SHORTLIST, 2 * k)

/** Describe, sieve, vote, align, rank. */
export class Cascade implements IndexedMethod {
  readonly version = 5
  readonly #store: Store
  readonly #heap: Heap
  readonly #descriptions: Descriptions
  readonly #graph: Graph
  readonly #cpu: Backend
  readonly #decider: Decider

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#heap = heap
    this.#cpu = new CpuBackend(heap)
    this.#descriptions = new Descriptions(heap)
    this.#graph = new Graph(store, this.#descriptions, heap)
    this.#decider = new Decider({ store, heap, descriptions: this.#descriptions, graph: this.#graph })
  }

  describe(figure: Figure): Uint8Array<ArrayBuffer> {
    return describe(this.#heap, figure, BASIS)
  }

  admit(description: Uint8Array): void {
    this.#descriptions.append(description)
  }

  async catchUp(backend: Backend, tick?: (share: number) => void | Promise<void>): Promise<void> {
    const undescribed = () => this.#store.slots - this.#descriptions.length
    const backlog = () => 2 * undescribed() + this.#graph.backlog
    for (let most = backlog(); backlog() > 0; most = Math.max(most, backlog())) {
      if (undescribed() > 0) this.admit(this.describe(this.#store.figure(this.#descriptions.length)))
      else await this.#graph.step(backend)
      await tick?.(Math.max(0, 1 - backlog() / most))
    }
  }

  async rank(queries: Query[], settings: Settings, backend: Backend, tick: Tick): Promise<Ranking[]> {
    const rankings: Ranking[] = []
    for await (const standing of this.standings(queries, settings, backend)) {
      const ink = unitInk(standing.query.figure)
      const hitOf = ({ comparison, final }: Ranked): Hit => {
        const model = unitInk(this.#store.figure(comparison.slot))
        const pose = fitPose(this.#heap, ink, model, comparison.guesses(), settings)
        return { slot: comparison.slot, score: scoreOf(final), pose }
      }
      rankings.push(await this.#decider.decide({ ...standing, hitOf }, settings, backend, tick))
    }
    return rankings
  }

  /** For each query, every shape that it was compared with, the best first. */
  async *standings(queries: Query[], settings: Settings, backend: Backend) {
    await this.catchUp(backend)
    for (const batch of this.#batches(queries, shortlistOf(settings))) {
      const rows = batch.map(({ figure }) => this.describe(figure))
      const shortlists = await this.#shortlists(batch, rows, settings, backend)
      for (const [q, query] of batch.entries()) {
        const ranked = await this.#order(query, rows[q], shortlists[q], settings)
        yield { query, description: rows[q], ranked }
      }
    }
  }

  async explain(figure: Figure, { slot, pose }: Hit, _settings: Settings, backend: Backend): Promise<Explanation> {
    const query = unitInk(figure)
    const model = unitInk(this.#store.figure(slot))
    const posed = moveInk(model.ink, chain(invert(model.toUnit), pose!.matrix, query.toUnit))
    return {
      ...(await heatmaps(query, posed, pose!, backend)),
      correspondence: correspondence(this.#heap, query, posed),
    }
  }

  async scoreAll(figures: Figure[], settings: Settings, backend: Backend): Promise<Float32Array> {
    await this.catchUp(backend)
    const { slots } = this.#store
    const occupied = this.#store.occupied()
    const scores = new Float32Array(figures.length * slots)
    let q = 0
    for (const batch of this.#batches(figures, slots)) {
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
    return [...columns, ...this.#graph.links.save(slots)]
  }

  load(bytes: Uint8Array): boolean {
    const signaturesAt = this.#store.slots * DESCRIPTION_BYTES
    const linksAt = signaturesAt + this.#store.slots * SIGNATURE_BYTES
    if (!areLinks(bytes.subarray(linksAt), this.#store.slots) || !areDetails(bytes.subarray(0, signaturesAt)))
      return false
    this.#descriptions.details.append(bytes.subarray(0, signaturesAt))
    this.#descriptions.signatures.append(bytes.subarray(signaturesAt, linksAt))
    this.#graph.load(bytes.subarray(linksAt))
    return true
  }

  /** Sieve, vote and align, with one read-back. */
  async #shortlists(
    queries: Query[],
    rows: Uint8Array[],
    settings: Settings,
    backend: Backend,
  ): Promise<Comparison[][]> {
    const { slots, removed } = this.#store
    const { details } = this.#descriptions
    const keep = Math.min(slots, shortlistOf(settings))
    const skipped = queries.map(({ exclude }) => [removed, exclude])
    const sieve = this.#descriptions.sieve(rows, skipped)
    const chosen = words(rows.length * keep)
    const select = selectStep('sieve', sieve.keys, chosen, { queries: rows.length, count: slots, keep })
    const { vote, align, evidence } = compareSteps(details, rows, chosen, keep, settings)
    const [candidates, verdicts] = await backend.run([...sieve.steps, select, ...vote, ...align], [chosen, evidence])
    return comparisonsOf(details, rows, candidates, verdicts, settings)
  }

  async #order(
    { figure, exclude }: Query,
    row: Uint8Array,
    shortlist: Comparison[],
    settings: Settings,
  ): Promise<Ranked[]> {
    const { ids, labels } = this.#store
    const byId = (a: Comparison, b: Comparison) => (ids[a.slot] < ids[b.slot] ? -1 : 1)
    shortlist.sort((a, b) => a.cost - b.cost || byId(a, b))
    const reranking =
      settings.rerank && shortlist.length > 0 ? new Reranking(this.#graph.links, shortlist, figure.kind) : null
    const passed = new Set(shortlist.map(({ slot }) => slot))
    const missed = reranking?.reached().filter((slot) => !passed.has(slot) && !exclude.has(slot)) ?? []
    // These are too few to be worth a second trip to the GPU.
    const [followed] = await compare(this.#cpu, this.#descriptions.details, [row], [missed], settings)
    const ranked = [...shortlist, ...followed].map((comparison) => {
      const { slot, cost } = comparison
      const [scaled, final] = reranking ? [reranking.scaled(comparison), reranking.final(comparison)] : [cost, cost]
      return { comparison, label: labels[slot], cost, scaled, final }
    })
    return ranked.sort((a, b) => a.final - b.final || byId(a.comparison, b.comparison))
  }

  /** As many queries at a time as one run can take, if each is compared with `pairs` shapes and sieves every slot. */
  *#batches<T>(items: T[], pairs: number): Generator<T[]> {
    const fitting = Math.min(MOST_PAIRS_A_RUN / pairs, MAX_BLOCK_BYTES / (4 * this.#store.slots))
    const size = Math.max(1, Math.min(MOST_QUERIES_A_RUN, Math.floor(fitting)))
    for (let from = 0; from < items.length; from += size) yield items.slice(from, from + size)
  }
}
