// A figure's chain code (Levner, section 3.1) on a coarse grid.
import { chainCode, firstDifference, STEP_X, STEP_Y } from '../../../outline/chain-code.ts'
import { digitise } from '../../../outline/digitise.ts'
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { chain, invert, similarity, transformPath } from '../../../outline/matrix.ts'
import { pathLength } from '../../../outline/measure.ts'
import { looped } from '../../../outline/resample.ts'
import { silhouette } from '../../../outline/silhouette.ts'
import { simplify } from '../../../outline/simplify.ts'
import type { TuningOf } from '../../tuning.ts'

/** A longer outline, in cells, gets a coarser grid: comparing takes time in the square of the length. */
const LONGEST = 192
/** Only a scribble that crosses the same grid lines over and over has more, and is cut short. */
export const MOST_LINKS = 2 * LONGEST

/**
 * The generalised code (figure 7): each link spans `reach` steps of the 8-direction code, so it ends on a square ring
 * of 8 × `reach` cells, or inside it. The links are numbered anticlockwise from east, by their direction.
 */
export function generalised(code: Uint8Array, reach: number) {
  const count = Math.ceil(code.length / reach)
  return new Uint8Array(count).map((_, link) => {
    const steps = code.subarray(link * reach, (link + 1) * reach)
    const x = steps.reduce((sum, step) => sum + STEP_X[step], 0)
    const up = steps.reduce((sum, step) => sum - STEP_Y[step], 0)
    const far = Math.max(Math.abs(x), Math.abs(up)) || 1
    // The way round the square, in half sides.
    const along = Math.abs(x) === far ? (x > 0 ? 8 + up / far : 4 - up / far) : up > 0 ? 2 - x / far : 6 + x / far
    return Math.round(along * reach) % (8 * reach)
  })
}

/** The grid follows the shape's size and principal axis, since the code itself changes with both. */
export function walk(figure: Figure, { directions, grid, difference }: TuningOf<'chain-code'>) {
  const reach = Math.ceil(directions / 8)
  const ring = silhouette(figure)
  const { x, y, axis, radius } = frameOf([ring], true)
  const cell = (2 * radius) / grid
  // Roughness finer than the grid would only cross the same grid line to and fro.
  const coarse = simplify(looped(ring), cell / 2).subarray(0, -2)
  const scale = reach * Math.min(1 / cell, LONGEST / pathLength(coarse, true))
  const toGrid = chain(similarity(0, 1, -x, -y), similarity(-axis, scale, 0.5, 0.5))
  const cells = digitise(transformPath(toGrid, coarse))
  const steps = chainCode(cells, directions === 4 ? 4 : 8)
  const code = reach > 1 ? generalised(steps, reach) : steps

  /** Where the links meet, in the figure's coordinates. */
  function joints(): Float64Array {
    const walked = [(cells[0] ?? 0) + 0.5, (cells[1] ?? 0) + 0.5]
    for (const step of directions === 4 ? steps.map((step) => 2 * step) : steps)
      walked.push(walked.at(-2)! + STEP_X[step], walked.at(-1)! + STEP_Y[step])
    return transformPath(invert(toGrid), new Float64Array(walked.filter((_, i) => (i >> 1) % reach === 0)))
  }
  return { ring, axis, joints, links: (difference ? firstDifference(code, directions) : code).slice(0, MOST_LINKS) }
}
