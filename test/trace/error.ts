import { pathLength } from '../../src/outline/measure.ts'
import { resample } from '../../src/outline/resample.ts'

const dense = (ring, spacing) => resample(ring, true, Math.ceil(pathLength(ring, true) / spacing))

function meanDistance(from, to) {
  let sum = 0
  for (let i = 0; i < from.length; i += 2) {
    let least = Infinity
    for (let j = 0; j < to.length; j += 2)
      least = Math.min(least, (to[j] - from[i]) ** 2 + (to[j + 1] - from[i + 1]) ** 2)
    sum += Math.sqrt(least)
  }
  return sum / (from.length / 2)
}

/** The mean distance in pixels from a trace to the true ring, or back, whichever is worse. Infinite unless it closed. */
export function errorOf({ closed, outline }, truth) {
  if (!closed) return Infinity
  const ring = Float64Array.from(outline.flat())
  return Math.max(meanDistance(dense(ring, 2), dense(truth, 0.5)), meanDistance(dense(truth, 2), dense(ring, 0.5)))
}

export const circle = Float64Array.from({ length: 360 }, (_, i) =>
  Math.cos(((i >> 1) * Math.PI) / 90 - ((i & 1) * Math.PI) / 2),
)
export const square = Float64Array.of(0, 0, 1, 0, 1, 1, 0, 1)
