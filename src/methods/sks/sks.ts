import type { Backend } from '../../backend/backend.ts'
import type { Heap } from '../../backend/heap.ts'
import { ShapevoteError } from '../../errors.ts'
import { verdictOnScore } from '../../library/confidence.ts'
import type { Explanation, Hit, Method, Query, Ranking, Settings, Tick } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import type { Figure } from '../../outline/figure.ts'
import { digitised } from './contour.ts'
import type { Peak } from './search.ts'
import { KernelVoting, type Voting } from './voting.ts'

/** Models are made afresh for each matcher and on each thread. This many take 300 MB, and a dozen seconds. */
export const MOST_SHAPES = 20_000
/** The score that a shape of another kind typically reaches. */
const STRANGER_SCORE = 0.55
/** At least this many hits are found whatever `k` is, so that the label and its confidence do not depend on it. */
const JUDGED_HITS = 5

/** The thesis's method (chapter 3), over one library. */
export class Sks implements Method {
  readonly #store: Store
  readonly #plain: Voting

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#plain = new KernelVoting(store, heap)
  }

  async rank(queries: Query[], settings: Settings, backend: Backend, tick: Tick): Promise<Ranking[]> {
    const voting = await this.#ready(settings, tick)
    const targets = this.#targetsOf(queries)
    const found = await voting.peaks(targets, Math.max(settings.k, JUDGED_HITS), settings, backend, tick)
    return found.map((peaks, q) => {
      if (peaks.length === 0) return { hits: [], known: false, confidence: 0 }
      const hits = peaks.slice(0, settings.k).map((peak) => {
        return { ...peak, pose: voting.poseOf(targets[q].outline, peak, settings) }
      })
      const first = this.#firstOf(peaks.slice(0, JUDGED_HITS))
      return { hits, ...verdictOnScore(first, voting.weights, this.#store.size - queries[q].exclude.size, settings) }
    })
  }

  async explain(figure: Figure, hit: Hit, settings: Settings, backend: Backend): Promise<Explanation> {
    return (await this.votingFor(settings)).explain(digitised(figure), hit, settings, backend)
  }

  async scoreAll(
    queries: Omit<Query, 'exclude'>[],
    settings: Settings,
    backend: Backend,
    tick: Tick,
  ): Promise<Float32Array> {
    const { slots } = this.#store
    const voting = await this.#ready(settings, tick)
    const targets = this.#targetsOf(queries.map(({ figure }) => ({ figure, exclude: new Set() })))
    const scores = new Float32Array(queries.length * slots)
    const found = await voting.peaks(targets, slots, settings, backend, tick)
    found.forEach((peaks, q) => peaks.forEach(({ slot, score }) => (scores[q * slots + slot] = score)))
    return scores
  }

  protected async votingFor(_settings: Settings): Promise<Voting> {
    return this.#plain
  }

  async #ready(settings: Settings, tick: Tick): Promise<Voting> {
    const { size } = this.#store
    if (size > MOST_SHAPES) {
      const found = `The library has ${size} shapes, and sks takes at most ${MOST_SHAPES}`
      throw new ShapevoteError('too-large', `${found}. Use the default method, cascade, or a smaller library.`)
    }
    const voting = await this.votingFor(settings)
    await voting.catchUp(tick)
    return voting
  }

  #targetsOf(queries: Query[]) {
    const { removed } = this.#store
    return queries.map(({ figure, exclude }) => ({
      outline: digitised(figure),
      skips: (slot: number) => removed.has(slot) || exclude.has(slot),
    }))
  }

  /** The best score, and its lead over the best with another label, or else over a stranger. */
  #firstOf(peaks: Peak[]) {
    const { labels } = this.#store
    const [{ slot, score }] = peaks
    const rival = peaks.find((peak) => labels[peak.slot] !== labels[slot])
    return { score, lead: score - (rival?.score ?? Math.min(STRANGER_SCORE, peaks.at(-1)!.score)) }
  }
}
