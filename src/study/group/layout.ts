import { UMAP } from 'umap-js'
import { seededRandom } from '../../outline/random-shape.ts'
import type { Point } from '../../types.ts'
import type { Neighbour } from '../shapes.ts'
import type { Merge } from './merging.ts'

/** Each shape is drawn towards so many neighbours, itself included. More take longer and show no more. */
const NEIGHBOURS = 8
/** Rounds times shapes, which bounds the time, and the range of rounds. A good start needs few. */
const WORK = 150_000
const [LEAST_ROUNDS, MOST_ROUNDS] = [25, 200]
/** The map has about this many cells for each shape, which leaves gaps between groups. */
const CELLS_A_SHAPE = 2.6
/** UMAP settles at about this many shapes to a unit of area. */
const DENSITY = 4

/** A cell of a grid for each shape, near its neighbours. `tick` is awaited with the share done. */
export async function layOut(
  parts: Int32Array,
  merges: Merge[],
  nearestOf: (shape: number) => Neighbour[],
  tick: (share: number) => Promise<void>,
): Promise<Point[]> {
  const count = parts.length
  const start = treemapOf(parts, merges)
  if (count <= 2 * NEIGHBOURS) return onGrid(start)

  const rounds = Math.max(LEAST_ROUNDS, Math.min(MOST_ROUNDS, Math.round(WORK / count)))
  const umap = new UMAP({ nNeighbors: NEIGHBOURS, nEpochs: rounds, minDist: 0.9, random: seededRandom(0) })
  const rows = start.map((_, shape) => [{ shape, cost: 0 }, ...nearestOf(shape).slice(0, NEIGHBOURS - 1)])
  umap.setPrecomputedKNN(
    rows.map((row) => row.map(({ shape }) => shape)),
    rows.map((row) => row.map(({ cost }) => cost)),
  )
  umap.initializeFit(start)
  // It would start at random, and tear groups apart.
  const places = umap.getEmbedding()
  places.forEach((place, shape) => place.splice(0, 2, ...start[shape]))
  for (let round = 0; round < rounds; round = umap.step()) await tick(round / rounds)
  return onGrid(places)
}

/** Each merge cuts a rectangle in two, so what joins first lies closest. */
function treemapOf(parts: Int32Array, merges: Merge[]): number[][] {
  const random = seededRandom(0)
  const sizes = new Int32Array(parts.length)
  for (const part of parts) sizes[part]++
  const shares = merges.map(({ kept, gone }) => sizes[gone] / (sizes[kept] += sizes[gone]))
  const side = Math.sqrt(parts.length / DENSITY)
  // A box is x, y, width and height.
  const boxes = new Map([[merges.at(-1)?.kept ?? parts[0], [0, 0, side, side]]])
  for (let m = merges.length - 1; m >= 0; m--) {
    const kept = boxes.get(merges[m].kept)!
    const gone = [...kept]
    const axis = kept[2] >= kept[3] ? 0 : 1
    gone[axis + 2] *= shares[m]
    kept[axis + 2] -= gone[axis + 2]
    gone[axis] += kept[axis + 2]
    boxes.set(merges[m].gone, gone)
  }
  return Array.from(parts, (part) => {
    const [x, y, width, height] = boxes.get(part)!
    return [x + width * random(), y + height * random()]
  })
}

/** Each place takes the nearest free cell, so that no thumbnail hides another. */
function onGrid(places: number[][]): Point[] {
  const count = places.length
  const [x0, y0] = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / count)
  const spread = places.reduce((sum, [x, y]) => sum + (x - x0) ** 2 + (y - y0) ** 2, 0) / count
  // A full square of side s has a spread of s² / 6.
  const scale = Math.sqrt((CELLS_A_SHAPE * count) / (6 * spread || 1))
  const reach = Math.ceil(Math.sqrt(count))
  const side = 2 * reach + 1
  const steps = Array.from({ length: side * side }, (_, i) => [(i % side) - reach, Math.floor(i / side) - reach])
  steps.sort(([a, b], [c, d]) => a * a + b * b - c * c - d * d)

  /** For each taken cell, how many of the steps from it are known to lead to taken ones. */
  const taken = new Map<number, number>()
  const keyOf = (x: number, y: number) => x * 2 ** 15 + y
  const cells = places.map((place): Point => {
    const [x, y] = [Math.round(scale * (place[0] - x0)), Math.round(scale * (place[1] - y0))]
    let step = taken.get(keyOf(x, y)) ?? 0
    while (taken.has(keyOf(x + steps[step][0], y + steps[step][1]))) step++
    const cell: Point = [x + steps[step][0], y + steps[step][1]]
    taken.set(keyOf(...cell), 0).set(keyOf(x, y), step)
    return cell
  })
  const [left, top] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity))
  return cells.map(([x, y]) => [x - left, y - top])
}
