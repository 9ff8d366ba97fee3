// The curvature scale-space image (Levner, section 3.4; Mokhtarian and Mackworth).
import { synthesised, type Spectrum } from '../../../outline/spectrum.ts'

export const POINTS = 256
export const HIGHEST_HARMONIC = 64
// σ is a share of the outline's length.
/** Beyond this only the first harmonic is left of any outline: an ellipse, which has no dent. */
export const COARSEST = 0.3
export const FINEST = 0.012
const LEVEL_RATIO = 1.04
/** Arches lower than this share of the highest are noise. */
const LOWEST_SHARE = 0.1

/** The outline under equation 4, whose Gaussian is a product in the frequency domain; enlarged so as not to shrink. */
export const blurred = (spectrum: Spectrum, sigma: number): Float64Array =>
  synthesised(spectrum, POINTS, (k) => Math.exp(2 * (Math.PI * sigma) ** 2 * (Math.min(1, k * k) - k * k)))

/** 1 where the ring is concave. */
export function concavity(ring: Float64Array): Uint8Array {
  const concave = new Uint8Array(POINTS)
  for (let i = 0, n = ring.length; i < n; i += 2) {
    const [before, after] = [(i + n - 2) % n, (i + 2) % n]
    const turn =
      (ring[i] - ring[before]) * (ring[after + 1] - ring[i + 1]) -
      (ring[i + 1] - ring[before + 1]) * (ring[after] - ring[i])
    concave[i / 2] = Number(turn < 0)
  }
  return concave
}

/** The top of an arch: where along the outline, from 0 to 1, two inflections meet, and at what σ. */
export interface Maximum {
  place: number
  sigma: number
}

/** Highest first. Coming down from the coarsest scale, an arch begins as a stretch that bent the other way above. */
export function maximaOf(spectrum: Spectrum): Maximum[] {
  const maxima: Maximum[] = []
  let above: Uint8Array = new Uint8Array(POINTS)
  for (let sigma = COARSEST; sigma >= Math.max(FINEST, LOWEST_SHARE * (maxima[0]?.sigma ?? 0)); sigma /= LEVEL_RATIO) {
    const level = concavity(blurred(spectrum, sigma))
    for (let from = 0; from < POINTS; from++) {
      const sign = level[from]
      if (sign === level[(from + POINTS - 1) % POINTS]) continue
      let [length, isNew] = [0, above[(from + POINTS - 1) % POINTS] !== sign]
      for (; level[(from + length) % POINTS] === sign; length++) isNew &&= above[(from + length) % POINTS] !== sign
      if (isNew && above[(from + length) % POINTS] !== sign)
        maxima.push({ place: ((from + (length - 1) / 2) / POINTS) % 1, sigma })
    }
    above = level
  }
  return maxima
}
