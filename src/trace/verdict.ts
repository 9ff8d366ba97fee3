import { norm, signedArea } from '../outline/measure.ts'
import { NearMap } from '../raster/edges/near-map.ts'
import { NO_EDGE, symbolAt, type Edgel, type EdgeMap } from './edge-map.ts'
import type { Walk } from './follow.ts'
import { logProbabilityOf, viterbi } from './hmm.ts'
import { emissionsOf, type ShapeModel } from './model.ts'

export interface Closure {
  closed: boolean
  /** The share of steps that lie on an edge. */
  support: number
  /** Steps on an edge beyond chance, less the others. Of two traces of one picture, the one with more explains it better. */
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
/** Pixels from a trace to its flanks, which lie beyond a line 7 pixels wide. */
const FLANK = 5
/** Smoothing adds this many times its radius to both. */
const SPREAD = 2.5
/** A trace can choose its steps, so by chance it finds edges about this many times as often as its flanks do. */
const CHOICE = 2.5
/** Clutter on this share of the flanks is normal: where the outline bends sharply or passes itself. */
const USUAL_CLUTTER = 0.1
/** A loop with more of its steps in squares where it has been before went out and back along an open line. */
const MOST_RETRACED = 0.09
const SQUARE = 3

function retracedShare(points: Float64Array): number {
  const firstVisits = new Map<number, number>()
  let retraced = 0
  for (let t = 0; 2 * t < points.length; t++) {
    const square = (Math.floor(points[2 * t + 1] / SQUARE) << 16) + Math.floor(points[2 * t] / SQUARE)
    if (!firstVisits.has(square)) firstVisits.set(square, t)
    if (t - firstVisits.get(square)! > SQUARE ** 2) retraced++
  }
  return (2 * retraced) / points.length
}

export function verdictOn({ points, symbols, returned }: Walk, map: EdgeMap): Closure {
  const steps = symbols.length
  let onEdge = 0
  let longestGap = 0
  for (let t = 0, gap = 0; t < steps; t++) {
    const [x, y] = [points[2 * t], points[2 * t + 1]]
    // Where a shape runs off the picture, there can be no edge.
    const isAtBorder = Math.min(x, y, map.width - x, map.height - y) < FLANK
    gap = symbols[t] < NO_EDGE || isAtBorder ? 0 : gap + 1
    if (symbols[t] < NO_EDGE) onEdge++
    longestGap = Math.max(longestGap, gap)
  }
  const support = onEdge / (steps || 1)
  const beyondChance = support - CHOICE * Math.max(0, clutterBeside(points, map) - USUAL_CLUTTER)
  const width = (2 * Math.abs(signedArea(points))) / steps
  const isLoop = steps >= LEAST_FRAGMENTS * map.leastFragment && width > LEAST_WIDTH + SPREAD * map.smoothing
  const closed =
    returned &&
    isLoop &&
    retracedShare(points) < MOST_RETRACED &&
    beyondChance >= LEAST_SUPPORT &&
    longestGap <= LONGEST_GAP * steps
  return { closed, support, evidence: (2 * beyondChance - 1) * steps }
}

/** The share of pixels on a trace's more crowded flank that are set. It tells an edge from a path through texture. */
function clutterBeside(points: Float64Array, map: EdgeMap): number {
  const counts = [-1, 1].map((side) => {
    let count = 0
    for (let i = 4; i < points.length - 4; i += 2) {
      const [dx, dy] = [points[i + 4] - points[i - 4], points[i + 5] - points[i - 3]]
      const out = (side * (FLANK + SPREAD * map.smoothing)) / (norm(dx, dy) || 1)
      if (symbolAt(map, Math.floor(points[i] + out * dy), Math.floor(points[i + 1] - out * dx)) !== NO_EDGE) count++
    }
    return count
  })
  return (2 * Math.max(...counts)) / (points.length || 1)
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

/** The path's score, times its closeness. */
export const primedScore = (walk: Walk, model: ShapeModel, primer: Float64Array, radius: number): number =>
  pathScore(walk, model) * closenessOf(walk, primer, radius)

/** From 0 to 1: how near a path keeps to the primer of a shape with this radius, and the primer to it. */
export function closenessOf(walk: Walk, primer: Float64Array, radius: number): number {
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
  return oneWay(walk.points, primer) * oneWay(primer, walk.points)
}

/** A trace has come by the edgels within this many pixels, which is a broad line's width. */
const COVERED = 4

/** How much of the lines that a trace lies on it accounts for: the share of each chain, weighted by its part in the trace. */
export function coverageOf({ points }: Walk, chains: Edgel[][], { width, height }: EdgeMap): number {
  const values = new Float32Array(2 * points.length).map((_, i) => (i & 2 ? 0 : points[2 * (i >> 2) + (i & 1)]))
  const near = new NearMap(values, { width, height, cell: 2, reach: COVERED / 2, isDirected: false })
  let [covered, shares] = [0, 0]
  for (const chain of chains) {
    const count = chain.filter(({ x, y }) => near.at(x, y) >= 0).length
    covered += count
    shares += count ** 2 / chain.length
  }
  return shares / covered || 0
}
