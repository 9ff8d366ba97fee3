import { verdictOnScore } from '../../library/confidence.ts'
import type { Method, Query, Ranking, Settings, Tick } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import { WEIGHTS } from '../../library/weights.ts'
import { frameOf } from '../../outline/frame.ts'
import { chain, poseOf } from '../../outline/matrix.ts'
import { DescriptorCache, MIRROR, type View } from './descriptor-cache.ts'
import { descriptorFor } from './descriptors.ts'
import { Leaders } from './leaders.ts'
import { tuningOf } from '../tuning.ts'

/** Comparisons between two ticks: a few milliseconds of the slowest method. */
const PAIRS_A_TICK = 16

/** A descriptor as a method over one library: the query is compared with each shape in turn. */
export class DescriptorMethod implements Method {
  readonly #store: Store
  #kept?: { key: string; descriptions: DescriptorCache }

  constructor(store: Store) {
    this.#store = store
  }

  async rank(queries: Query[], settings: Settings, _backend: unknown, tick: Tick): Promise<Ranking[]> {
    const descriptions = await this.#descriptions(settings, tick)
    const rankings: Ranking[] = []
    for (const query of queries) {
      const views = descriptions.viewsOf(query.figure, settings)
      const leaders = await this.#search(descriptions, views, query.exclude, settings.k, tick)
      const hits = leaders.best.map(({ slot, distance, view }) => ({
        slot,
        score: descriptions.scoreOf(distance),
        pose: this.#poseOf(descriptions, views[view], slot),
      }))
      const first = { score: hits[0]?.score, lead: leaders.lead(descriptions.strangerDistance) }
      const size = this.#store.size - query.exclude.size
      const verdict = verdictOnScore(first, WEIGHTS[settings.method], size, settings)
      rankings.push(hits.length > 0 ? { hits, ...verdict } : { hits, known: false, confidence: 0 })
    }
    return rankings
  }

  async scoreAll(
    queries: Omit<Query, 'exclude'>[],
    settings: Settings,
    _backend: unknown,
    tick: Tick,
  ): Promise<Float32Array> {
    const descriptions = await this.#descriptions(settings, tick)
    const { slots } = this.#store
    const scores = new Float32Array(queries.length * slots)
    for (const [q, { figure }] of queries.entries()) {
      const { best } = await this.#search(descriptions, descriptions.viewsOf(figure, settings), new Set(), slots, tick)
      for (const { slot, distance } of best) scores[q * slots + slot] = descriptions.scoreOf(distance)
    }
    return scores
  }

  /** Up to date with the store. Only those of the latest tuning are kept. */
  async #descriptions({ method, tuning: given }: Settings, tick: Tick): Promise<DescriptorCache> {
    const tuning = tuningOf(method, given)
    const key = JSON.stringify(tuning)
    if (this.#kept?.key !== key)
      this.#kept = { key, descriptions: new DescriptorCache(await descriptorFor(method, tuning)) }
    await this.#kept.descriptions.catchUp(this.#store, tick)
    return this.#kept.descriptions
  }

  async #search({ models }: DescriptorCache, views: View[], exclude: ReadonlySet<number>, k: number, tick: Tick) {
    const { labels, removed, slots } = this.#store
    const leaders = new Leaders(k, labels)
    for (let slot = 0; slot < slots; slot++) {
      if (slot % PAIRS_A_TICK === 0) await tick()
      if (removed.has(slot) || exclude.has(slot)) continue
      const limit = leaders.limitFor(slot)
      const plain = views[0].distanceTo(models[slot], limit)
      const mirrored = views[1]?.distanceTo(models[slot], Math.min(limit, plain)) ?? Infinity
      const distance = Math.max(0, Math.min(plain, mirrored))
      if (distance <= limit) leaders.offer({ slot, distance, view: Number(mirrored < plain) })
    }
    return leaders
  }

  #poseOf({ descriptor, models }: DescriptorCache, { description, turn, mirrored }: View, slot: number) {
    const fit = descriptor.fit?.(description, models[slot], turn)
    if (!fit) return null
    const { kind, paths } = this.#store.figure(slot)
    return poseOf(mirrored ? chain(fit, MIRROR) : fit, frameOf(paths, kind === 'rings'))
  }
}
