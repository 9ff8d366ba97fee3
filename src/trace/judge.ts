import { signedArea } from '../outline/measure.ts'
import { NO_EDGE, type EdgeMap } from './edge-map.ts'
import type { Walk } from './follow.ts'
import { logProbabilityOf, viterbi } from './hmm.ts'
import { emissionsOf, type ShapeModel } from './model.ts'

export interface Verdict {
  closed: boolean
  /** The share of steps that lie on an edge. */
  support: number
  /** Steps on an edge, less the others. Of two traces of one picture, the one with more explains it better. */
  evidence: number
}

/** A primed trace always comes back, so it counts as closed only with this share on edges... */
const LEAST_SUPPORT = 0.45
/** ...and no gap longer than this share. */
const LONGEST_GAP = 0.2
/** A loop must have this many times the steps of a run that noise could make. */
const LEAST_FRAGMENTS = 12
/** Pixels. A loop that is narrower on average went out and back along one line. */
const LEAST_WIDTH = 3.5

export function judge({ points, symbols, returned }: Walk, { leastFragment }: EdgeMap): Verdict {
  const steps = symbols.length
  let onEdge = 0
  let longestGap = 0
  for (let t = 0, gap = 0; t < steps; t++) {
    gap = symbols[t] < NO_EDGE ? 0 : gap + 1
    if (gap === 0) onEdge++
    longestGap = Math.max(longestGap, gap)
  }
  const support = onEdge / (steps || 1)
  const isLoop = steps >= LEAST_FRAGMENTS * leastFragment && 2 * Math.abs(signedArea(points)) > LEAST_WIDTH * steps
  const closed = returned && isLoop && support >= LEAST_SUPPORT && longestGap <= LONGEST_GAP * steps
  return { closed, support, evidence: 2 * onEdge - steps }
}

/** The path's probability for each step, over that of the clean shape's own path; at most 1. */
export function pathScore({ states, symbols }: Walk, model: ShapeModel): number {
  if (states.length === 0) return 0
  const mean = logProbabilityOf(states, model, emissionsOf(model.observations, symbols)) / states.length
  return Math.min(1, Math.exp(mean - model.typical))
}

/** The Hamming distance from the steps taken to the Viterbi path of what they observed, as a share of the steps. */
export function hammingShare({ states, symbols }: Walk, model: ShapeModel): number {
  if (states.length === 0) return 1
  const likeliest = viterbi(model, emissionsOf(model.observations, symbols))
  // An edge looks the same both ways along it, so the Viterbi path cannot tell a direction from its opposite.
  return states.filter((state, t) => (state - likeliest[t]) % 4 !== 0).length / states.length
}

/** The share of the radius at which a point has strayed by one standard deviation. */
const STRAY = 0.08
const SAMPLES = 64

/** How near a trace keeps to a primer, and the primer to it, from 0 to 1. Both are dense rings. */
export function closeness(points: Float64Array, primer: Float64Array, radius: number): number {
  function oneWay(from: Float64Array, to: Float64Array): number {
    let sum = 0
    for (let n = 0; n < SAMPLES; n++) {
      const i = 2 * Math.floor((n * from.length) / 2 / SAMPLES)
      let least = Infinity
      for (let j = 0; j < to.length; j += 2)
        least = Math.min(least, (to[j] - from[i]) ** 2 + (to[j + 1] - from[i + 1]) ** 2)
      sum += Math.exp(-least / (2 * (STRAY * radius) ** 2))
    }
    return sum / SAMPLES
  }
  return points.length > 0 ? oneWay(points, primer) * oneWay(primer, points) : 0
}
