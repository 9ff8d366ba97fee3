import { INK_ANGLES, INK_RINGS, INK_TANGENTS } from './kernels/constants.ts'
import { RING_WIDTH } from './ink.ts'

/** A vote is two Gaussians, with these σ in RMS radii: one for detail, and one for two people's drawings to overlap in. */
export const PLACE_SIGMAS = [0.18, 0.38]
/** σ of the sine of the angle between two tangents. */
const TANGENT_SIGMA = 0.4

const gaussian = (squared: number, sigma: number): number => Math.exp(-squared / (2 * sigma * sigma))

export const nearness = (squared: number): number =>
  (gaussian(squared, PLACE_SIGMAS[0]) + gaussian(squared, PLACE_SIGMAS[1])) / 2

/** How far two tangents agree, from 0 to 1. A line has no direction, so half a circle is no difference. */
export const agreement = (radians: number): number => gaussian(Math.sin(radians) ** 2, TANGENT_SIGMA)

let table: Uint16Array | undefined

/**
 * The vote's increment (thesis, equation 3.14, with the tangent for a feature) as two factors, each by the difference
 * in θ, twice round: nearness up to 255 for each pair of rings, then agreement up to 32,767 for each tangent difference.
 */
export function voteGaussians(): Uint16Array {
  if (table) return table
  const rowLength = 2 * INK_ANGLES
  table = new Uint16Array((INK_RINGS * INK_RINGS + INK_TANGENTS) * rowLength)
  for (let row = 0; row < table.length / rowLength; row++) {
    const a = (Math.floor(row / INK_RINGS) + 0.5) * RING_WIDTH
    const b = ((row % INK_RINGS) + 0.5) * RING_WIDTH
    const tangent = row - INK_RINGS * INK_RINGS
    for (let i = 0; i < INK_ANGLES; i++) {
      const angle = (2 * Math.PI * i) / INK_ANGLES
      table[row * rowLength + i] = table[row * rowLength + INK_ANGLES + i] =
        tangent < 0
          ? 255 * nearness(a * a + b * b - 2 * a * b * Math.cos(angle))
          : Math.round(32767 * agreement(angle + (Math.PI * tangent) / INK_TANGENTS))
    }
  }
  return table
}
