import { pointsOnPath } from 'points-on-path'
import svgpath from 'svgpath'
import type { Point } from '../../src/types.ts'

/** Every sheet is scaled to this side, on which whole numbers are fine enough. */
const SIDE = 2000
/** How far points-on-path may stray from a curve: 16 times the square of about one unit. */
const FLATNESS = 16

/** Each subpath of SVG path data, drawn on a square sheet of the given side, as points. */
export function flatten(data: string, side: number): Point[][] {
  const scaled = svgpath(data).scale(SIDE / side)
  return pointsOnPath(scaled.toString(), FLATNESS).map((path) => path.map(([x, y]) => [Math.round(x), Math.round(y)]))
}
