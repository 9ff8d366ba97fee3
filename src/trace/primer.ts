import { pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'
import { spectrumOf, synthesised } from '../outline/spectrum.ts'

/** The default order: enough for the fingers of a hand. */
export const HARMONICS = 32
/** Samples for each wave of the highest harmonic. */
const SAMPLES_A_WAVE = 6

/** The coarse outline that primes the tracer (Levner, section 5.1): a ring's first harmonics, a point each pixel. */
export function primerOf(ring: Float64Array, harmonics: number): Float64Array {
  const n = SAMPLES_A_WAVE * (harmonics + 4)
  const coarse = synthesised(spectrumOf(resample(ring, true, n), harmonics), n)
  return resample(coarse, true, Math.ceil(pathLength(coarse, true)) || 1)
}
