import type { Backend } from '../backend/backend.ts'
import type { Heap } from '../backend/heap.ts'
import { confidenceFrom, marginOf, type Calibration } from '../library/confidence.ts'
import type { Explanation, Hit, Method, Query, Ranking, Settings } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import type { Figure } from '../outline/figure.ts'
import { digitised, featuresOf, type Digitised } from './contour.ts'
import { heatmaps } from './heatmaps.ts'
import { modelCells, Models } from './models.ts'
import { incrementsOf } from './parameters.ts'
import { unpackPose } from './pose.ts'
import { saturated } from './saturation.ts'
import { bestFirst, search, type Peak } from './search.ts'

/** Fitted on half of MPEG-7's classes, with one and with ten examples a class, and with strangers among the queries. */
const CALIBRATION: Calibration = { bias: -4.7, score: 4.8, margin: 21.6 }
/** The score that a shape of another kind typically reaches. */
const STRANGER_SCORE = 0.55
/** Below this confidence the first match does not name the query. */
const KNOWN = 0.4
/** At least this many hits are found whatever `k` is, so that the label and its confidence do not depend on it. */
const JUDGED_HITS = 5

/** The thesis's method (chapter 3), over one library. */
export class Sks implements Method {
  readonly #store: Store
  readonly #models: Models

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#models = new Models(store, heap)
  }

  async rank(queries: Query[], settings: Settings, backend: Backend): Promise<Ranking[]> {
    const found = await this.#peaks(queries, Math.max(settings.k, JUDGED_HITS), settings, backend)
    return found.map(({ outline, peaks }) => {
      if (peaks.length === 0) return { hits: [], known: false, confidence: 0 }
      const margin = marginOf(peaks.slice(0, JUDGED_HITS), this.#store.labels, STRANGER_SCORE)
      const confidence = confidenceFrom(peaks[0].score, margin, CALIBRATION)
      const hits = peaks.slice(0, settings.k).map(({ slot, score, pose }) => {
        return { slot, score, pose: unpackPose(outline.frame, this.#models.frames[slot], pose, settings.rotation) }
      })
      return { hits, known: confidence >= KNOWN, confidence }
    })
  }

  async explain(figure: Figure, hit: Hit, settings: Settings, backend: Backend): Promise<Explanation> {
    await this.#models.catchUp()
    return heatmaps(this.#models, digitised(figure), hit, settings, backend)
  }

  async scoreAll(figures: Figure[], settings: Settings, backend: Backend): Promise<Float32Array> {
    const { slots } = this.#store
    const queries = figures.map((figure) => ({ figure, exclude: new Set<number>() }))
    const scores = new Float32Array(figures.length * slots)
    const found = await this.#peaks(queries, slots, settings, backend)
    found.forEach(({ peaks }, q) => peaks.forEach(({ slot, score }) => (scores[q * slots + slot] = score)))
    return scores
  }

  async #peaks(queries: Query[], k: number, settings: Settings, backend: Backend) {
    await this.#models.catchUp()
    const { removed } = this.#store
    const targets = queries.map(({ figure, exclude }) => ({
      outline: digitised(figure),
      skips: (slot: number) => removed.has(slot) || exclude.has(slot),
    }))
    // Saturation reorders the leaders, so it starts from twice as many.
    const [wanted, runner] = settings.saturation ? [2 * k, this.#models.cpu] : [k, backend]
    const found = await search(this.#models, targets, wanted, settings, runner)
    const results = targets.map(({ outline }, q) => ({ outline, peaks: found[q] }))
    if (!settings.saturation) return results
    for (const result of results)
      result.peaks = bestFirst(await this.#saturate(result.outline, result.peaks, settings), k)
    return results
  }

  async #saturate(outline: Digitised, peaks: Peak[], settings: Settings): Promise<Peak[]> {
    const { cpu } = this.#models
    const features = await featuresOf(outline, cpu)
    const increments = incrementsOf(settings)
    return Promise.all(
      peaks.map(async (peak) => {
        const cells = modelCells(await featuresOf(digitised(this.#store.figure(peak.slot)), cpu))
        return saturated(features, cells, peak, settings.accumulator === 'window', increments)
      }),
    )
  }
}
