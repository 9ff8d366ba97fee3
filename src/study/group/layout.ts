import { UMAP } from 'umap-js'
import type { Tick } from '../../library/method.ts'
import { norm } from '../../outline/measure.ts'
import { seededRandom } from '../../outline/random-shape.ts'
import type { Point } from '../../types.ts'
import type { WeightedLinks } from './edges.ts'
import { onGrid } from './grid.ts'
import { quotientOf, type Merge } from './merging.ts'

/** Each knot is drawn towards so many others, itself included. More take longer and show no more. */
const NEIGHBOURS = 7
/** Rounds times knots, which bounds the time, and the range of rounds. A good start needs few. */
const WORK = 40_000
const [LEAST_ROUNDS, MOST_ROUNDS] = [40, 200]
/** UMAP settles at about this many knots to a unit of area. */
const DENSITY = 1

/**
 * A cell of a grid for each shape. UMAP places the knots, which is five times less work than the shapes, and each
 * shape then leans towards its neighbours.
 */
export async function layOut(knots: Int32Array, merges: Merge[], edges: WeightedLinks, tick: Tick): Promise<Point[]> {
  const start = treemapOf(merges)
  const places = start.length > NEIGHBOURS ? await settled(start, quotientOf(knots, edges), tick) : start
  const sums = Array.from(knots, (knot) => [...places[knot], 1])
  const reach = 1 / DENSITY
  edges.weights.forEach((weight, e) => {
    const [sum, own, other] = [sums[edges.from[e]], places[knots[edges.from[e]]], places[knots[edges.to[e]]]]
    const share = Math.min(1, reach / norm(other[0] - own[0], other[1] - own[1]))
    sum[0] += weight * (own[0] + share * (other[0] - own[0]))
    sum[1] += weight * (own[1] + share * (other[1] - own[1]))
    sum[2] += weight
  })
  return onGrid(sums.map(([x, y, weight]) => [x / weight, y / weight]))
}

async function settled(start: number[][], { volumes, cuts }: ReturnType<typeof quotientOf>, tick: Tick) {
  const rounds = Math.max(LEAST_ROUNDS, Math.min(MOST_ROUNDS, Math.round(WORK / start.length)))
  const umap = new UMAP({ nNeighbors: NEIGHBOURS, nEpochs: rounds, minDist: 0.9, random: seededRandom(0) })
  const rows = start.map((_, knot) => {
    const others = [...cuts.get(knot)!].map(([other, cut]) => [other, Math.log(volumes[knot] / cut)])
    others.sort((a, b) => a[1] - b[1])
    // A knot with few neighbours is its own for the rest, which UMAP passes over.
    return Array.from({ length: NEIGHBOURS }, (_, i) => others[i - 1] ?? [knot, i && 100])
  })
  umap.setPrecomputedKNN(
    rows.map((row) => row.map(([other]) => other)),
    rows.map((row) => row.map(([, distance]) => distance)),
  )
  umap.initializeFit(start)
  // It would start at random, and tear groups apart.
  const places = umap.getEmbedding()
  places.forEach((place, knot) => place.splice(0, 2, ...start[knot]))
  for (let round = 0; round < rounds; round = umap.step()) await tick(round, rounds)
  return places
}

/** A place for each knot. Each merge cuts a rectangle in two, so what joins first lies closest. */
function treemapOf(merges: Merge[]): number[][] {
  const sizes = new Int32Array(merges.length + 1).fill(1)
  const shares = merges.map(({ kept, gone }) => sizes[gone] / (sizes[kept] += sizes[gone]))
  const side = Math.sqrt(sizes.length / DENSITY)
  // A box is x, y, width and height.
  const boxes = new Map([[merges.at(-1)?.kept ?? 0, [0, 0, side, side]]])
  for (let m = merges.length - 1; m >= 0; m--) {
    const kept = boxes.get(merges[m].kept)!
    const gone = [...kept]
    const axis = kept[2] >= kept[3] ? 0 : 1
    gone[axis + 2] *= shares[m]
    kept[axis + 2] -= gone[axis + 2]
    gone[axis] += kept[axis + 2]
    boxes.set(merges[m].gone, gone)
  }
  return Array.from(sizes, (_, knot) => {
    const [x, y, width, height] = boxes.get(knot)!
    return [x + width / 2, y + height / 2]
  })
}
