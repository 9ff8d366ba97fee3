import { INK_ANGLES, INK_POINTS, INK_RINGS, INK_TANGENTS } from './kernels/constants.ts'
import type { Figure } from '../../outline/figure.ts'
import { frameOf, type Frame } from '../../outline/frame.ts'
import { chain, similarity, transformPath } from '../../outline/matrix.ts'
import { norm, pathLength, signedArea } from '../../outline/measure.ts'
import { resample } from '../../outline/resample.ts'
import type { Matrix } from '../../types.ts'

/** Where x, y and the unit tangent's x and y start in an array of ink. */
export const [X, Y, TX, TY] = [0, INK_POINTS, 2 * INK_POINTS, 3 * INK_POINTS]

/** A dot counts as a stroke this long, in RMS radii. */
const DOT_LENGTH = 0.3
/** Holes vary more within a kind of thing than its outline does, so their edges get fewer points. */
const HOLE_WEIGHT = 0.3

/**
 * Points with tangents spread evenly over all of a figure's lines, after `matrix` has taken it to an RMS radius of
 * about 1. The order and direction of the strokes do not change the set.
 */
export function inkOf({ kind, paths }: Figure, matrix: Matrix): Float32Array {
  const closed = kind === 'rings'
  const lines = paths.map((path) => {
    const moved = transformPath(matrix, path)
    const weight = closed && signedArea(path) < 0 ? HOLE_WEIGHT : 1
    const length = pathLength(moved, closed)
    return { moved, length, share: weight * Math.max(DOT_LENGTH, length) }
  })
  lines.sort((a, b) => b.length - a.length)
  const total = lines.reduce((sum, { share }) => sum + share, 0)
  const ink = new Float32Array(4 * INK_POINTS)
  let n = 0
  let reached = 0
  for (const { moved, share } of lines) {
    reached += share
    const count = Math.round((reached / total) * INK_POINTS) - n
    // Each point is the middle of its piece of line, and its tangent joins the piece's ends.
    const halves = resample(moved, closed, closed ? 2 * count : 2 * count + 1)
    for (let at = 0; at < 4 * count; at += 4, n++) {
      const end = (at + 4) % halves.length
      const dx = halves[end] - halves[at] || 1e-12
      const dy = halves[end + 1] - halves[at + 1]
      ink[X + n] = halves[at + 2]
      ink[Y + n] = halves[at + 3]
      ink[TX + n] = dx / norm(dx, dy)
      ink[TY + n] = dy / norm(dx, dy)
    }
  }
  return ink
}

/** A figure's ink, centred and at an RMS radius of 1. */
export interface UnitInk {
  ink: Float32Array
  frame: Frame
  toUnit: Matrix
}

export function unitInk(figure: Figure): UnitInk {
  const frame = frameOf(figure.paths, figure.kind === 'rings')
  const toUnit = chain(similarity(0, 1, -frame.x, -frame.y), similarity(0, 1 / frame.rmsRadius))
  return { ink: inkOf(figure, toUnit), frame, toUnit }
}

/** The ink, moved by a matrix. */
export function moveInk(
  ink: Float32Array,
  [a, b, c, d, e, f]: Matrix,
  moved: Float32Array = ink.slice(),
): Float32Array {
  for (let i = 0; i < INK_POINTS; i++) {
    moved[X + i] = a * ink[X + i] + c * ink[Y + i] + e
    moved[Y + i] = b * ink[X + i] + d * ink[Y + i] + f
    const tx = a * ink[TX + i] + c * ink[TY + i]
    const ty = b * ink[TX + i] + d * ink[TY + i]
    const shrink = 1 / norm(tx, ty)
    moved[TX + i] = shrink * tx
    moved[TY + i] = shrink * ty
  }
  return moved
}

/** The width of a ring of the polar grid, in RMS radii. */
export const RING_WIDTH = 2 / INK_RINGS

/** Ink as (d, θ, tangent) cells. θ counts from `phase`, the farthest point's direction, so a turn changes no cell. */
export function polarCells(ink: Float32Array): { cells: Uint16Array; phase: number } {
  const distanceOf = (i: number) => norm(ink[X + i], ink[Y + i])
  let farthest = 0
  for (let i = 1; i < INK_POINTS; i++) if (distanceOf(i) > distanceOf(farthest)) farthest = i
  const phase = Math.atan2(ink[Y + farthest], ink[X + farthest])
  const cells = new Uint16Array(INK_POINTS)
  const angleStep = (2 * Math.PI) / INK_ANGLES
  for (let i = 0; i < INK_POINTS; i++) {
    const ring = Math.min(INK_RINGS - 1, Math.floor(distanceOf(i) / RING_WIDTH))
    const angle = Math.round((Math.atan2(ink[Y + i], ink[X + i]) - phase) / angleStep)
    const slant = Math.atan2(ink[TY + i], ink[TX + i]) - phase - angle * angleStep
    const tangent = Math.round((slant / Math.PI) * INK_TANGENTS)
    cells[i] = (ring << 9) | ((tangent & 7) << 6) | (angle & 63)
  }
  return { cells, phase }
}
