// Ink and maps lie in the heap here and go by their addresses, so all of this runs inside `heap.temporarily`.
import type { Heap } from '../../../backend/heap.ts'
import type { Figure } from '../../../outline/figure.ts'
import { invert, similarity } from '../../../outline/matrix.ts'
import { pathLength } from '../../../outline/measure.ts'
import type { Guess } from '../comparison.ts'
import { unitInk } from '../ink.ts'
import { MAP_BYTES } from '../kernels/constants.ts'

/** A drawing's map is drawn at so many turns; shifting and bending make up the difference. */
const TURNS = 64

export const UPRIGHT: Guess = { turn: 0, mirrored: false }

/** A figure's ink, and the logarithm of its length in RMS radii. */
export function mappable(figure: Figure) {
  const { ink, frame } = unitInk(figure)
  const length = figure.paths.reduce((sum, path) => sum + pathLength(path, figure.kind === 'rings'), 0)
  return { ink, busyness: Math.log(length / frame.rmsRadius) }
}

/** The ink in the cells of a map, as it would lie over a shape that has this pose in it. */
export function placed(heap: Heap, ink: Float32Array, { turn, mirrored }: Guess): number {
  const [a, b, c, d] = invert(similarity(turn, 1, 0, 0, mirrored))
  const out = heap.reserve(ink.byteLength)
  heap.routines.placeInk(heap.put(ink), a, b, c, d, out)
  return out
}

export function drawMap(heap: Heap, placedInk: number, out = heap.reserve(MAP_BYTES)): number {
  heap.routines.directionMap(placedInk, out)
  return out
}

/** A query's placed ink and map in each pose that is asked for. */
export class MappedDrawing {
  readonly busyness: number
  readonly #heap: Heap
  readonly #ink: Float32Array
  readonly #poses: { ink: number; map: number }[] = []

  constructor(heap: Heap, figure: Figure) {
    const { ink, busyness } = mappable(figure)
    this.busyness = busyness
    this.#heap = heap
    this.#ink = ink
  }

  at({ turn, mirrored }: Guess) {
    const step = Math.round((turn / (2 * Math.PI)) * TURNS) & (TURNS - 1)
    const key = 2 * step + Number(mirrored)
    if (this.#poses[key]) return this.#poses[key]
    const ink = placed(this.#heap, this.#ink, { turn: (2 * Math.PI * step) / TURNS, mirrored })
    return (this.#poses[key] = { ink, map: drawMap(this.#heap, ink) })
  }
}
