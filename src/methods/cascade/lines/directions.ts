import type { Heap } from '../../../backend/heap.ts'
import type { Store } from '../../../library/store.ts'
import type { Figure } from '../../../outline/figure.ts'
import { turnCost } from '../compare.ts'
import type { Comparison, Freedom, Guess } from '../comparison.ts'
import { drawMap, MappedDrawing, mappable, placed, UPRIGHT } from './direction-map.ts'
import { MAP_BYTES, MAP_LENGTH } from '../kernels/constants.ts'

/** A drawing's cost is a geometric mean, in which the maps have this share and the other evidence the rest. */
const MAP_SHARE = 0.7
/** The cost grows with this power of the ratio of the lengths of ink, which tells a plain drawing from a busy one. */
const BUSYNESS_POWER = 0.07
/** So many of the best are bent. Of the maps' share, this much then goes to the distance that bending leaves. */
const [BENT, BENT_SHARE] = [10, 0.35]
/** That distance is usually this many times the one with shifted patches, so a usual cost stays as it was. */
const USUAL_BENT = 0.92
/** Less distance than this is the noise of sampling. */
const MAP_NOISE = 0.05

const uprightPoses = ({ mirror }: Freedom): Guess[] => (mirror ? [UPRIGHT, { turn: 0, mirrored: true }] : [UPRIGHT])

const distanceOf = (gap: number): number => Math.sqrt(gap) / MAP_LENGTH

/** How thoroughly a drawing is compared. */
export interface Effort {
  /** How many of the best may shift the patches of their maps, which lowers a cost. */
  warped: number
  bends: boolean
}

/**
 * Compares a drawing with library shapes by maps of the direction of their lines. A shape's map is drawn when a drawing
 * first needs it and is never saved, so silhouettes pay nothing for it.
 */
export class Directions {
  readonly #store: Store
  readonly #heap: Heap
  readonly #maps: { address: number; busyness: number }[] = []

  constructor(store: Store, heap: Heap) {
    this.#store = store
    this.#heap = heap
  }

  /** The `count` of these slots whose maps are nearest to the drawing's, both upright. */
  nearest(figure: Figure, slots: number[], count: number, freedom: Freedom): number[] {
    const { ids } = this.#store
    const { mapGap } = this.#heap.routines
    const models = slots.map((slot) => this.#mapOf(slot).address)
    const gaps = new Int32Array(slots.length).fill(2 ** 30)
    this.#heap.temporarily(() => {
      const drawing = new MappedDrawing(this.#heap, figure)
      for (const { map } of uprightPoses(freedom).map((pose) => drawing.at(pose))) {
        models.forEach((model, i) => (gaps[i] = Math.min(gaps[i], mapGap(map, model))))
      }
    })
    const bound = gaps.toSorted()[count - 1] ?? Infinity
    const near = [...slots.keys()].filter((i) => gaps[i] <= bound)
    near.sort((i, j) => gaps[i] - gaps[j] || (ids[slots[i]] < ids[slots[j]] ? -1 : 1))
    return near.slice(0, count).map((i) => slots[i])
  }

  /** Weighs the maps into each cost. */
  weigh(figure: Figure, comparisons: Comparison[], freedom: Freedom, { warped, bends }: Effort): void {
    const { mapGap, warpedMapGap } = this.#heap.routines
    const models = comparisons.map(({ slot }) => this.#mapOf(slot))
    const costAt = figure.kind === 'strokes' ? turnCost : () => 1
    this.#heap.temporarily(() => {
      const drawing = new MappedDrawing(this.#heap, figure)
      const pairs = comparisons.map((comparison, i) => {
        const { address, busyness } = models[i]
        const rest =
          comparison.cost ** (1 - MAP_SHARE) * Math.exp(BUSYNESS_POWER * Math.abs(drawing.busyness - busyness))
        const tried = (poses: Guess[], gapOf: (a: number, b: number) => number) =>
          poses
            .map((pose) => {
              const distance = distanceOf(gapOf(drawing.at(pose).map, address))
              return { pose, distance, cost: rest * (distance * costAt(pose.turn)) ** MAP_SHARE }
            })
            .sort((a, b) => a.cost - b.cost)
        const rigid = tried([...uprightPoses(freedom), comparison.voted()], mapGap)
        return { comparison, ...rigid[0], warp: () => tried([rigid[0].pose, rigid[1].pose], warpedMapGap)[0] }
      })
      for (const pair of cheapest(pairs, warped)) Object.assign(pair, pair.warp())
      for (const pair of cheapest(pairs, bends ? BENT : 0)) {
        const left = this.#distanceAfterBending(pair.comparison.slot, drawing.at(pair.pose))
        pair.cost *= ((left + MAP_NOISE) / (USUAL_BENT * pair.distance + MAP_NOISE)) ** BENT_SHARE
      }
      for (const { comparison, cost, pose } of pairs) comparison.revise(cost, pose)
    })
  }

  #distanceAfterBending(slot: number, drawing: { ink: number; map: number }): number {
    const heap = this.#heap
    return heap.temporarily(() => {
      const ink = placed(heap, mappable(this.#store.figure(slot)).ink, UPRIGHT)
      heap.routines.bend(ink, drawing.ink)
      return distanceOf(heap.routines.mapGap(drawing.map, drawMap(heap, ink)))
    })
  }

  #mapOf(slot: number) {
    if (this.#maps[slot]) return this.#maps[slot]
    const heap = this.#heap
    const { ink, busyness } = mappable(this.#store.figure(slot))
    const address = heap.reserve(MAP_BYTES)
    heap.temporarily(() => drawMap(heap, placed(heap, ink, UPRIGHT), address))
    return (this.#maps[slot] = { address, busyness })
  }
}

/** Those that cost no more than the `count`th, so that the order of adding cannot break a tie. */
function cheapest<T extends { cost: number }>(items: T[], count: number): T[] {
  const bound = Float64Array.from(items, ({ cost }) => cost).sort()[Math.min(count, items.length) - 1] ?? -1
  return items.filter(({ cost }) => cost <= bound)
}
