import type { Backend } from '../../../backend/backend.ts'
import { TILE_SIDE } from '../kernels/constants.ts'
import { ShapevoteError } from '../../../errors.ts'
import type { Weights } from '../../../library/confidence.ts'
import type { Explanation, Hit, Settings, Tick } from '../../../library/method.ts'
import type { Store } from '../../../library/store.ts'
import { WEIGHTS } from '../../../library/weights.ts'
import type { Frame } from '../../../outline/frame.ts'
import { digitised, type Digitised } from '../contour.ts'
import { heatmapsBy, MAP_SAMPLES } from '../heatmaps.ts'
import { moved, NO_POSE, packPose } from '../packing.ts'
import { incrementsOf } from '../parameters.ts'
import { startingPose, unpackPose } from '../pose.ts'
import { bestFirst, type Peak, type Target } from '../search.ts'
import type { Voting } from '../voting.ts'
import type { Pose } from '../../../types.ts'
import { tuningOf } from '../../tuning.ts'
import { electorate, type Electorate } from './electorate.ts'
import { Model } from './model-space.ts'
import { votersOf, type Variant } from './voters.ts'

/** How many voters screen the library from the centre cell, and how many choose each leader's cell of the window. */
const SAMPLES = { screen: 48, window: 128 }
const leaders = (k: number): number => k + 8 + (k >> 1)
/** An accumulator that trails a model's best by more than this at the screen gets no window. */
const MARGIN = 0.07
/** Of equal cells the first wins, so the centre comes first. */
const OFFSETS = Array.from({ length: TILE_SIDE }, (_, i) => (i & 1 ? -(i + 1) / 2 : i / 2))

/** The variant that the settings ask for, or null for SKS as written. */
export function variantOf({ tuning, accumulator, saturation }: Settings): Variant | null {
  const variant = tuningOf('sks', tuning)
  if (nameOf(variant) === 'sks' && variant.curvature === 'dss') return null
  if (accumulator === 'full' || saturation) {
    const remedy = 'Leave out either the tuning, or accumulator and saturation'
    throw new ShapevoteError('invalid-option', `A variant of sks votes in the window, without saturation. ${remedy}.`)
  }
  return variant
}

/** The change that moves scores most, which picks the weights behind `confidence`. */
function nameOf({ features, segments, neighbours }: Variant): string {
  if (features !== 'polar') return `sks ${features}`
  if (segments) return 'sks segments'
  return neighbours ? 'sks neighbours' : 'sks'
}

/** The variants of chapter 6 and appendix A.1. Their model spaces do not fit the kernels, so they vote in plain code. */
export class VariantVoting implements Voting {
  readonly weights: Weights
  readonly #models: { frame: Frame; model: Model }[] = []
  readonly #store: Store
  readonly #variant: Variant
  readonly #cpu: Backend

  constructor(store: Store, variant: Variant, cpu: Backend) {
    this.weights = WEIGHTS[nameOf(variant)]
    this.#store = store
    this.#variant = variant
    this.#cpu = cpu
  }

  async catchUp(tick: Tick): Promise<void> {
    for (let slot = this.#models.length; slot < this.#store.slots; slot++) {
      await tick(slot, this.#store.slots)
      const outline = digitised(this.#store.figure(slot))
      const model = new Model(await votersOf(outline, this.#variant, this.#cpu), this.#variant.features)
      this.#models[slot] = { frame: outline.frame, model }
    }
  }

  async peaks(targets: Target[], k: number, settings: Settings, _backend: Backend, tick: Tick): Promise<Peak[][]> {
    const found: Peak[][] = []
    for (const { outline, skips } of targets) {
      const { screen, window, all } = await this.#electorates(outline, settings)
      const screened: Peak[][] = []
      for (let slot = 0; slot < this.#models.length; slot++) {
        await tick()
        if (!skips(slot)) screened.push(this.#centres(outline, slot, screen, settings))
      }
      const peaks: Peak[] = []
      for (const centres of screened.sort(([a], [b]) => b.score - a.score).slice(0, leaders(k))) {
        await tick()
        peaks.push(this.#peak(centres, window, all))
      }
      found.push(bestFirst(peaks, k))
    }
    return found
  }

  /** The tangent feature is the same however a shape is turned, so it cannot tell the turn. */
  poseOf({ frame }: Digitised, { slot, pose }: Peak, { rotation }: Settings): Pose | null {
    return this.#variant.features === 'tangent' ? null : unpackPose(frame, this.#models[slot].frame, pose, rotation)
  }

  async explain(outline: Digitised, { slot }: Hit, settings: Settings): Promise<Explanation> {
    const { screen, window, all, map } = await this.#electorates(outline, settings)
    const { pose } = this.#peak(this.#centres(outline, slot, screen, settings), window, all)
    return heatmapsBy(outline, pose, (cell) => map(this.#models[slot].model, cell))
  }

  async #electorates(outline: Digitised, settings: Settings) {
    const voters = await votersOf(outline, this.#variant, this.#cpu)
    const increments = incrementsOf(settings)
    const of = (count: number) => electorate(voters, count, this.#variant, increments)
    return { screen: of(SAMPLES.screen), window: of(SAMPLES.window), map: of(MAP_SAMPLES), all: of(Infinity) }
  }

  /** These cells of a model's accumulators, best first. */
  #ranked(slot: number, poses: number[], vote: Electorate): Peak[] {
    const cells = poses.map((pose) => ({ slot, pose, score: vote(this.#models[slot].model, pose) }))
    return bestFirst(cells, cells.length)
  }

  /** The centre cell of each accumulator that is still in the running. */
  #centres(outline: Digitised, slot: number, vote: Electorate, settings: Settings): Peak[] {
    const poses =
      this.#variant.features === 'tangent'
        ? [packPose(0, 0, 0, false), settings.mirror ? packPose(0, 0, 0, true) : NO_POSE]
        : [0, 1, 2, 3].map((index) => startingPose(outline.frame, this.#models[slot].frame, index, settings))
    const centres = this.#ranked(
      slot,
      poses.filter((pose) => pose !== NO_POSE),
      vote,
    )
    return centres.filter(({ score }) => score >= centres[0].score - MARGIN)
  }

  /** Equation 3.11 over the 5 × 5 window. A sample finds the best cell, and everyone votes on that and on the centres. */
  #peak(centres: Peak[], sample: Electorate, all: Electorate): Peak {
    const { slot } = centres[0]
    const poses = centres.map(({ pose }) => pose)
    const window = poses.flatMap((pose) => OFFSETS.flatMap((y) => OFFSETS.map((x) => moved(pose, x, y))))
    return this.#ranked(slot, [...poses, this.#ranked(slot, window, sample)[0].pose], all)[0]
  }
}
