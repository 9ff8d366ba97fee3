import { norm, signedArea } from '../../outline/measure.ts'

/** Corners may be as round as an app icon's. An octagon fills 0.83 of its box. */
const FILL = 0.93
const SAMPLES = 96
/** A side's direction is taken over this many samples. */
const CHORD = 8

/** Whether a traced ring all but fills the smallest rectangle round it, at any angle. */
export function isRectangle(ring: Float64Array): boolean {
  const step = 2 * Math.ceil(ring.length / 2 / SAMPLES)
  const area = Math.abs(signedArea(ring))
  for (let i = 0, j = CHORD * step; j < ring.length; i += 4 * step, j += 4 * step) {
    const [dx, dy] = [ring[j] - ring[i], ring[j + 1] - ring[i + 1]]
    if (area >= FILL * extent(ring, step, dx, dy) * extent(ring, step, -dy, dx)) return true
  }
  return false
}

function extent(ring: Float64Array, step: number, dx: number, dy: number): number {
  let least = Infinity
  let most = -Infinity
  for (let i = 0; i < ring.length; i += step) {
    least = Math.min(least, ring[i] * dx + ring[i + 1] * dy)
    most = Math.max(most, ring[i] * dx + ring[i + 1] * dy)
  }
  return (most - least) / norm(dx, dy)
}
