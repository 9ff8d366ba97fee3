import type { Heap } from '../../../backend/heap.ts'
import type { Figure } from '../../../outline/figure.ts'
import { chain, invert, transformPath } from '../../../outline/matrix.ts'
import { PoseStep } from '../../../outline/pose-step.ts'
import type { Matrix } from '../../../types.ts'
import type { Freedom } from '../comparison.ts'
import { descend, pullAffine } from '../fit.ts'
import { inkOf, moveInk, unitInk } from '../ink.ts'

/** Sides alone say little of where a sharp tip lies, so the two shapes must also reach equally far in so many directions. */
const REACHES = 16
/** Each weighs as much as so many pairs of points, or half that if they differ by `REACH_SOFTNESS` RMS radii. */
const [REACH_WEIGHT, REACH_SOFTNESS] = [3, 0.1]
/** Far more than for a similarity, since a stretch may slide along a straight side. */
const SLIDING = 0.05

const step = new PoseStep(2)
const DIRECTIONS = Array.from({ length: REACHES }, (_, i) => (2 * Math.PI * i) / REACHES).map((angle) => [
  Math.cos(angle),
  Math.sin(angle),
])

/** In each direction: the farthest point, and how far it is. */
function reachesOf({ paths }: Figure, matrix: Matrix) {
  const moved = paths.map((path) => transformPath(matrix, path))
  return DIRECTIONS.map(([nx, ny]) => {
    let [x, y, reach] = [0, 0, -Infinity]
    for (const path of moved) {
      for (let i = 0; i < path.length; i += 2) {
        const along = nx * path[i] + ny * path[i + 1]
        if (along > reach) [x, y, reach] = [path[i], path[i + 1], along]
      }
    }
    return { x, y, reach }
  })
}

/** The affine map near `start` that lays the model closest over the figure, and the mean gap in the figure's RMS radii. */
export function fitAffine(heap: Heap, figure: Figure, model: Figure, start: Matrix, freedom: Freedom) {
  const query = unitInk(figure)
  const { toUnit } = unitInk(model)
  const between = chain(invert(toUnit), start, query.toUnit)
  // Points that are evenly spread before a stretch are not so after it.
  const ink = moveInk(inkOf(model, chain(start, query.toUnit)), invert(between))
  const wanted = reachesOf(figure, query.toUnit)
  function pull(matrix: Matrix) {
    reachesOf(model, chain(toUnit, matrix)).forEach(({ x, y, reach }, i) => {
      const gap = wanted[i].reach - reach
      pullAffine(
        step,
        REACH_WEIGHT / (1 + (gap / REACH_SOFTNESS) ** 2),
        x - matrix[4],
        y - matrix[5],
        DIRECTIONS[i][0],
        DIRECTIONS[i][1],
        gap,
      )
    })
  }
  const { matrix, gap } = descend(heap, query.ink, ink, between, { step, sliding: SLIDING, pull }, freedom)
  return { matrix: chain(toUnit, matrix, invert(query.toUnit)), gap }
}
