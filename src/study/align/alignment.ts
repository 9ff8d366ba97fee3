import { pointsOf, type Figure } from '../../outline/figure.ts'
import { silhouette } from '../../outline/silhouette.ts'
import { spectrumOf, synthesised, type Spectrum } from '../../outline/spectrum.ts'
import type { Entry } from '../../types.ts'
import type { Aligned, Alignment } from '../types.ts'
import { coefficientsOf, longAxisOf } from './elliptic.ts'
import { averageOn, fittedPoints, fitTo, moved, roughMean, wavesOf, type Fit, type Waves } from './procrustes.ts'

/** The points of a mean, where no number is asked for. */
const MEAN_POINTS = 96
/** Points for each harmonic, and at the least, from which the coefficients come out within about 1e-4. */
const [SAMPLES_A_HARMONIC, LEAST_SAMPLES] = [16, 256]
/** Means that are this alike are of one kind of thing, and share one pose so that their numbers can be compared. */
const AKIN = 0.95

export interface Settings {
  mirror: boolean
  points?: number
  harmonics?: number
}

/** Aligns one set of shapes after another, each to its own mean. */
export class Aligner {
  readonly #settings: Settings
  readonly #tick: () => Promise<void>
  /** The first set's mean. */
  #reference?: Spectrum

  /** `tick` is awaited for each shape. */
  constructor(settings: Settings, tick: () => Promise<void>) {
    this.#settings = settings
    this.#tick = tick
  }

  async align(members: (Entry & { figure: Figure })[]): Promise<Alignment> {
    const { mirror, points = MEAN_POINTS } = this.#settings
    const rings: { ring: Float64Array; waves: Waves }[] = []
    for (const { figure } of members) {
      const ring = silhouette(figure)
      rings.push({ ring, waves: wavesOf(ring) })
      await this.#tick()
    }
    const all = rings.map(({ waves }) => waves)
    const guess = roughMean(all, mirror)
    const reference = (this.#reference ??= guess)
    const posed = fitTo(reference, guess, mirror)
    const { mean, fits } = averageOn(posed.likeness > AKIN ? moved(guess, posed) : guess, all, mirror)
    const axis = longAxisOf(mean, longAxisOf(reference, 0))

    const shapes: Aligned[] = []
    for (const [i, { ring, waves }] of rings.entries()) {
      const { id, label } = members[i]
      shapes.push({ id, label, ...this.#laid(ring, waves, fits[i], axis) })
      await this.#tick()
    }
    return { mean: pointsOf(synthesised(mean, points)), shapes }
  }

  #laid(ring: Float64Array, waves: Waves, fit: Fit, axis: number) {
    const { points, harmonics } = this.#settings
    const samples = Math.max(LEAST_SAMPLES, SAMPLES_A_HARMONIC * (harmonics ?? 0))
    return {
      size: waves.size,
      mirrored: fit.mirrored,
      oddness: Math.sqrt(2 - 2 * fit.likeness),
      points: points ? pointsOf(fittedPoints(ring, waves, fit, points)) : [],
      coefficients: harmonics
        ? coefficientsOf(spectrumOf(fittedPoints(ring, waves, fit, samples), harmonics), axis)
        : [],
    }
  }
}
