import { pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'

/** The default order: enough for the fingers of a hand. */
export const HARMONICS = 32
/** Samples for each wave of the highest harmonic. */
const SAMPLES_A_WAVE = 6

/** The coarse outline that primes the tracer (Levner, section 5.1): a ring's first harmonics, a point each pixel. */
export function primerOf(ring: Float64Array, harmonics: number): Float64Array {
  const n = SAMPLES_A_WAVE * (harmonics + 4)
  const points = resample(ring, true, n)
  // Dropping the other harmonics is a convolution with Dirichlet's kernel.
  const kernel = Float64Array.from({ length: n }, (_, i) =>
    i === 0 ? 2 * harmonics + 1 : Math.sin(((2 * harmonics + 1) * Math.PI * i) / n) / Math.sin((Math.PI * i) / n),
  )
  const coarse = new Float64Array(2 * n)
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      const weight = kernel[Math.abs(i - j)] / n
      coarse[2 * i] += weight * points[2 * j]
      coarse[2 * i + 1] += weight * points[2 * j + 1]
    }
  }
  return resample(coarse, true, Math.ceil(pathLength(coarse, true)) || 1)
}
