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
/** It bounds the work where there are thousands of sets. */
const MOST_REFERENCES = 32

export interface AlignSettings {
  mirror: boolean
  points?: number
  harmonics?: number
}

/** Aligns one set of shapes after another, each to its own mean. */
export class Aligner {
  readonly #settings: AlignSettings
  readonly #tick: () => Promise<void>
  /** The first mean of each kind of thing so far. */
  readonly #references: Spectrum[] = []

  /** `tick` is awaited for each shape. */
  constructor(settings: AlignSettings, tick: () => Promise<void>) {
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
    const { target, towards } = this.#posed(roughMean(all, mirror))
    const { mean, fits } = averageOn(target, all, mirror)
    const axis = longAxisOf(mean, towards)

    const shapes: Aligned[] = []
    for (const [i, { ring, waves }] of rings.entries()) {
      const { id, label } = members[i]
      shapes.push({ id, label, ...this.#laid(ring, waves, fits[i], axis) })
      await this.#tick()
    }
    return { mean: pointsOf(synthesised(mean, points)), shapes }
  }

  /** A guess at a mean, laid over the earlier mean that it is most akin to, and the way that one's long axis points. */
  #posed(guess: Spectrum): { target: Spectrum; towards: number } {
    const fits = this.#references.map((reference) => ({
      reference,
      fit: fitTo(reference, guess, this.#settings.mirror),
    }))
    const [best] = fits.sort((a, b) => b.fit.likeness - a.fit.likeness)
    if (best?.fit.likeness > AKIN) return { target: moved(guess, best.fit), towards: longAxisOf(best.reference, 0) }
    if (fits.length < MOST_REFERENCES) this.#references.push(guess)
    return { target: guess, towards: longAxisOf(guess, 0) }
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
