import { chainCode } from '../outline/chain-code.ts'
import { digitise } from '../outline/digitise.ts'
import { NO_EDGE, SPECK } from './edge-map.ts'
import { countHmm, logProbabilityOf, logShares, type Hmm } from './hmm.ts'

/** Levner's λ = (π, A, B) of a shape (section 4.1). A state is a direction of the chain code. */
export interface ShapeModel extends Hmm {
  /** log B, as `observations[symbol * 8 + state]`. */
  observations: Float64Array
  /** The mean log probability of a step round the clean shape. */
  typical: number
}

export const DIRECTIONS = 8
const ORIENTATIONS = 4
/** Links on each side of the sliding window, which gives B about the spread of the paper's figure 10. */
const WINDOW_REACH = 2
/** A clean outline never shows these two. The first is as in figure 10; a speck may be a scrap of the outline. */
const NO_EDGE_SHARE = 0.025
const SPECK_SHARE = 0.05
/** The share of A and B left for what the shape never does. A primer keeps a trace on course, so it can allow more. */
export const PLAIN_DOUBT = 0.02
export const PRIMED_DOUBT = 0.2

/** Learns from a clockwise ring in pixels. `doubt` is the share of A and B that is left for what the ring never does. */
export function learn(ring: Float64Array, doubt: number): ShapeModel {
  const code = chainCode(digitise(ring), DIRECTIONS)
  const symbols = code.map((link) => link % ORIENTATIONS)
  const counts = new Float64Array(DIRECTIONS * ORIENTATIONS)
  for (let t = 0; t < code.length; t++) {
    for (let w = -WINDOW_REACH; w <= WINDOW_REACH; w++) {
      counts[code[t] * ORIENTATIONS + symbols[(t + w + code.length) % code.length]]++
    }
  }
  const observations = new Float64Array((SPECK + 1) * DIRECTIONS)
  const edgeShare = Math.log(1 - NO_EDGE_SHARE - SPECK_SHARE)
  logShares(counts, ORIENTATIONS, doubt).forEach((log, i) => {
    observations[(i % ORIENTATIONS) * DIRECTIONS + Math.floor(i / ORIENTATIONS)] = log + edgeShare
  })
  observations.fill(Math.log(NO_EDGE_SHARE), NO_EDGE * DIRECTIONS)
  observations.fill(Math.log(SPECK_SHARE), SPECK * DIRECTIONS)

  const hmm = countHmm([code], DIRECTIONS, doubt)
  const typical = logProbabilityOf(code, hmm, emissionsOf(observations, symbols)) / code.length
  return { ...hmm, observations, typical }
}

export function emissionsOf(observations: Float64Array, symbols: Uint8Array): Float64Array {
  const emissions = new Float64Array(symbols.length * DIRECTIONS)
  for (let i = 0; i < emissions.length; i++) emissions[i] = observations[symbols[i >> 3] * DIRECTIONS + (i & 7)]
  return emissions
}
