import { MAX_BLOCK_BYTES, type Backend } from '../../backend/backend.ts'
import { DESCRIPTION_BYTES, SIGNATURE_BYTES } from './kernels/constants.ts'
import type { Heap } from '../../backend/heap.ts'
import type { Explanation, Hit, IndexedMethod, Query, Ranking, Settings, Tick } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import type { Figure } from '../../outline/figure.ts'
import { chain, invert } from '../../outline/matrix.ts'
import { BASIS } from './basis.ts'
import type { Comparison, Freedom } from './comparison.ts'
import { describe } from './describe.ts'
import { areDetails, Descriptions } from './descriptions.ts'
import { correspondence, fitPose } from './fit.ts'
import { Graph } from './graph.ts'
import { heatmaps } from './heatmaps.ts'
import { moveInk, unitInk } from './ink.ts'
import { Decider, type Ranked } from './decision/decider.ts'
import { areLinks, type Links } from './links.ts'
import { Reranking } from './rerank.ts'
import { Shortlists, shortlistSize, type DescribedQuery } from './shortlists.ts'

/** More would keep a small GPU busy for so long that its driver resets it. */
const MOST_PAIRS_A_RUN = 2 ** 15
const MOST_QUERIES_A_RUN = 256
/** The cost that scores one half. */
const MIDDLING_COST = 0.6

/** Flat near 1, where costs are only the noise of pixels and files. */
const scoreOf = (cost: number): number => 1 / (1 + (cost / MIDDLING_COST) ** 3)

/** Describe, sieve, vote, align, rank. */
export class Cascade implements IndexedMethod {
  readonly version = 5
  readonly #store: Store
  readonly #heap: Heap
  readonly #descriptions: Descriptions
  readonly #graph: Graph
  readonly #shortlists: Shortlists
  readonly #decider: Decider

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#heap = heap
    this.#descriptions = new Descriptions(heap)
    this.#shortlists = new Shortlists(store, this.#descriptions, heap)
    this.#graph = new Graph(store, this.#descriptions, heap)
    this.#decider = new Decider({ store, heap, descriptions: this.#descriptions, graph: this.#graph })
  }

  /** Each shape's nearest. Up to date after `catchUp`. */
  get links(): Links {
    return this.#graph.links
  }

  describe(figure: Figure): Uint8Array<ArrayBuffer> {
    return describe(this.#heap, figure, BASIS)
  }

  admit(description: Uint8Array): void {
    this.#descriptions.append(description)
  }

  descriptionOf(slot: number): Uint8Array | undefined {
    return slot < this.#descriptions.length ? this.#descriptions.row(slot) : undefined
  }

  async catchUp(backend: Backend, tick?: Tick): Promise<void> {
    const undescribed = () => this.#store.slots - this.#descriptions.length
    const backlog = () => 2 * undescribed() + this.#graph.backlog
    for (let most = backlog(); backlog() > 0; most = Math.max(most, backlog())) {
      if (undescribed() > 0) this.admit(this.describe(this.#store.figure(this.#descriptions.length)))
      else await this.#graph.step(backend)
      await tick?.(Math.max(0, most - backlog()), most)
    }
  }

  async rank(queries: Query[], settings: Settings, backend: Backend, tick: Tick): Promise<Ranking[]> {
    const rankings: Ranking[] = []
    for await (const standing of this.standings(queries, settings, backend)) {
      const hitOf = ({ comparison, final }: Ranked): Hit => ({
        slot: comparison.slot,
        score: scoreOf(final),
        pose: standing.poseOf(comparison),
      })
      rankings.push(await this.#decider.decide({ ...standing, hitOf }, settings, backend, tick))
    }
    return rankings
  }

  /** For each query, every shape that it was compared with, the best first. */
  async *standings(queries: Query[], settings: Settings, backend: Backend) {
    await this.catchUp(backend)
    for (const batch of this.#batches(queries, shortlistSize(settings))) {
      const described = await this.#described(batch)
      const shortlists = settings.stretch ? [] : await this.#shortlists.of(described, settings, backend)
      for (const [q, query] of batch.entries()) {
        const { shortlist, poseOf } = settings.stretch
          ? await this.#stretched(query, settings, backend)
          : { shortlist: shortlists[q], poseOf: this.#poser(query.figure, settings) }
        const ranked = await this.#order(described[q], shortlist, settings)
        yield { query: described[q], description: described[q].row, ranked, poseOf }
      }
    }
  }

  /** One stored shape against others, each pair alone. A pose is fitted only when asked for. */
  async compareStored(slot: number, others: number[], freedom: Freedom) {
    const figure = this.#store.figure(slot)
    const query = await this.#shortlists.prepare({ figure }, this.#descriptions.row(slot))
    const [compared] = await this.#shortlists.compare([query], others, freedom)
    return compared.map((comparison) => ({
      slot: comparison.slot,
      cost: comparison.cost,
      score: scoreOf(comparison.cost),
      pose: () => this.#poser(figure, freedom)(comparison),
    }))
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

  async scoreAll(queries: Omit<Query, 'exclude'>[], settings: Settings, backend: Backend): Promise<Float32Array> {
    await this.catchUp(backend)
    const { slots } = this.#store
    const occupied = this.#store.occupied()
    const scores = new Float32Array(queries.length * slots)
    let q = 0
    for (const batch of this.#batches(queries, slots)) {
      const described = await this.#described(batch)
      for (const compared of await this.#shortlists.compare(described, occupied, settings, backend)) {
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

  #described<T extends Omit<Query, 'exclude'>>(queries: T[]) {
    const rowOf = ({ figure, slot }: T) => (slot === undefined ? this.describe(figure) : this.#descriptions.row(slot))
    return Promise.all(queries.map((query) => this.#shortlists.prepare(query, rowOf(query))))
  }

  #poser(figure: Figure, freedom: Freedom) {
    const ink = unitInk(figure)
    return (comparison: Comparison) =>
      fitPose(this.#heap, ink, unitInk(this.#store.figure(comparison.slot)), comparison.guesses(), freedom)
  }

  async #stretched(query: Query, settings: Settings, backend: Backend) {
    const { stretchedShortlist } = await import('./stretch/stretch.ts')
    const index = { store: this.#store, heap: this.#heap, shortlists: this.#shortlists }
    const describeAll = (queries: Query[]) => this.#described(queries)
    return stretchedShortlist({ ...index, describe: describeAll }, query, settings, backend)
  }

  async #order(query: DescribedQuery, shortlist: Comparison[], settings: Settings): Promise<Ranked[]> {
    const { isLines, exclude } = query
    const { ids, labels } = this.#store
    const byId = (a: Comparison, b: Comparison) => (ids[a.slot] < ids[b.slot] ? -1 : 1)
    shortlist.sort((a, b) => a.cost - b.cost || byId(a, b))
    const reranking =
      settings.rerank && shortlist.length > 0
        ? new Reranking(this.#graph.links, shortlist, isLines ? 'strokes' : 'rings')
        : null
    const passed = new Set(shortlist.map(({ slot }) => slot))
    // A drawing's maps have already found what the sieve missed.
    const reached = isLines ? [] : (reranking?.reached() ?? [])
    const missed = reached.filter((slot) => !passed.has(slot) && !exclude.has(slot))
    const [followed] = await this.#shortlists.compare([query], missed, settings)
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
