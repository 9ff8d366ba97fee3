import { norm, signedArea } from '../outline/measure.ts'
import { reversed } from '../outline/resample.ts'
import { untangle } from '../outline/untangle.ts'
import { chainsOf, linkCost } from './chains.ts'
import type { Edgel } from './edge-map.ts'
import type { Nearest } from './nearest.ts'

/** Pixels of detour that each edgel is worth: more than they lie apart, and less than going out and back along them. */
const PRIZE = 5
/** Pixels of outline for each edgel, gaps included, of a loop that could be the whole shape. */
const LOOP_PIXELS = 8
/** Bounds on the work in a cluttered picture. */
const MOST_CHAINS = 200
const MOST_STOPS = 4000
const MOST_ROUNDS = 4

/**
 * The placed shape bent onto the picture's own edges: a short clockwise tour that starts from the chain of edgels on
 * which most of it lies, and takes in every other chain that is worth the detour. `placed` has a point each pixel.
 * Without one, the tour starts from the longest chain.
 */
export function bend(placed: Float64Array, edgels: Edgel[], nearest: Nearest): Float64Array {
  const touched = new Set<Edgel>()
  for (let i = 0; i < placed.length; i += 2) touched.add(nearest(placed[i], placed[i + 1]))
  const chains = chainsOf(edgels, placed.length / 2 / LOOP_PIXELS || edgels.length / 2)
    .map((chain) => ({ chain, touches: chain.filter((edgel) => touched.has(edgel)).length }))
    .sort((a, b) => b.touches - a.touches || b.chain.length - a.chain.length)
    .map(({ chain }) => chain.slice(0, MOST_STOPS))

  let [tour, ...waiting] = chains.slice(0, MOST_CHAINS)
  for (let round = 0, before = 0; round < MOST_ROUNDS && tour.length > before; round++) {
    before = tour.length
    waiting = waiting.filter((chain) => {
      const longer = tour.length + chain.length <= MOST_STOPS && withChain(tour, chain)
      if (longer) tour = longer
      return !longer
    })
    for (let pass = 0; pass < MOST_ROUNDS; pass++) if (!untangle(tour, linkCost)) break
  }
  const ring = Float64Array.from(tour.flatMap(({ x, y }) => [x, y]))
  return signedArea(ring) < 0 ? reversed(ring) : ring
}

const gap = (p: Edgel, q: Edgel): number => norm(q.x - p.x, q.y - p.y)

/** The tour with the chain put in where that adds least, if it is worth it. */
function withChain(tour: Edgel[], chain: Edgel[]): Edgel[] | undefined {
  let least = chain.reduce((worth, edgel, i) => worth + PRIZE - gap(edgel, chain[i - 1] ?? edgel), 0)
  let best: { after: number; run: Edgel[] } | undefined
  for (const run of [chain, chain.toReversed()]) {
    for (let after = 0; after < tour.length; after++) {
      const [p, q] = [tour[after], tour[(after + 1) % tour.length]]
      const detour = gap(p, run[0]) + gap(run[run.length - 1], q) - gap(p, q)
      if (detour >= least) continue
      least = detour
      best = { after, run }
    }
  }
  return best && tour.slice(0, best.after + 1).concat(best.run, tour.slice(best.after + 1))
}
