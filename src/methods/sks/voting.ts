import type { Backend } from '../../backend/backend.ts'
import type { Heap } from '../../backend/heap.ts'
import type { Weights } from '../../library/confidence.ts'
import type { Explanation, Hit, Settings, Tick } from '../../library/method.ts'
import type { Store } from '../../library/store.ts'
import { WEIGHTS } from '../../library/weights.ts'
import type { Pose } from '../../types.ts'
import { digitised, featuresOf, type Digitised } from './contour.ts'
import { heatmaps } from './heatmaps.ts'
import { modelCells, Models } from './models.ts'
import { incrementsOf } from './parameters.ts'
import { unpackPose } from './pose.ts'
import { saturated } from './saturation.ts'
import { bestFirst, search, type Peak, type Target } from './search.ts'

/** A library's models and the way to vote on them: all that differs between SKS and its variants. */
export interface Voting {
  /** Behind its confidence. */
  readonly weights: Weights
  /** Makes the models that are missing. The other calls need it first. */
  catchUp(tick: Tick): Promise<void>
  /** The `k` best peaks of each target, best first. */
  peaks(targets: Target[], k: number, settings: Settings, backend: Backend, tick: Tick): Promise<Peak[][]>
  poseOf(outline: Digitised, peak: Peak, settings: Settings): Pose | null
  explain(outline: Digitised, hit: Hit, settings: Settings, backend: Backend): Promise<Explanation>
}

/** Chapter 3 as written, on either back end. */
export class KernelVoting implements Voting {
  readonly weights = WEIGHTS.sks
  readonly #store: Store
  readonly #models: Models

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#models = new Models(store, heap)
  }

  catchUp(tick: Tick): Promise<void> {
    return this.#models.catchUp(tick)
  }

  async peaks(targets: Target[], k: number, settings: Settings, backend: Backend, tick: Tick): Promise<Peak[][]> {
    if (!settings.saturation) return search(this.#models, targets, k, settings, backend)
    const { cpu } = this.#models
    const increments = incrementsOf(settings)
    // Saturation reorders the leaders, so it starts from twice as many.
    const found = await search(this.#models, targets, 2 * k, settings, cpu)
    for (const [q, peaks] of found.entries()) {
      const features = await featuresOf(targets[q].outline, cpu)
      for (const [i, peak] of peaks.entries()) {
        await tick()
        const cells = modelCells(await featuresOf(digitised(this.#store.figure(peak.slot)), cpu))
        peaks[i] = saturated(features, cells, peak, settings.accumulator === 'window', increments)
      }
    }
    return found.map((peaks) => bestFirst(peaks, k))
  }

  poseOf({ frame }: Digitised, { slot, pose }: Peak, { rotation }: Settings): Pose {
    return unpackPose(frame, this.#models.frames[slot], pose, rotation)
  }

  explain(outline: Digitised, hit: Hit, settings: Settings, backend: Backend): Promise<Explanation> {
    return heatmaps(this.#models, outline, hit, settings, backend)
  }
}
