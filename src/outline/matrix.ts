import type { Matrix, Point, Pose } from '../types.ts'
import type { Figure } from './figure.ts'
import { norm } from './measure.ts'

/** Mirrors (x to −x), turns by `radians` clockwise on screen, scales, and then moves by (x, y). */
export function similarity(radians: number, scale: number, x = 0, y = 0, mirrored = false): Matrix {
  const cos = scale * Math.cos(radians)
  const sin = scale * Math.sin(radians)
  return mirrored ? [-cos, -sin, -sin, cos, x, y] : [cos, sin, -sin, cos, x, y]
}

/** Applies the matrices from first to last. */
export function chain(...matrices: Matrix[]): Matrix {
  return matrices.reduce(([a, b, c, d, e, f], [g, h, i, j, k, l]) => [
    g * a + i * b,
    h * a + j * b,
    g * c + i * d,
    h * c + j * d,
    g * e + i * f + k,
    h * e + j * f + l,
  ])
}

export function invert([a, b, c, d, e, f]: Matrix): Matrix {
  const det = a * d - b * c
  return [d / det, -b / det, -c / det, a / det, (c * f - d * e) / det, (b * e - a * f) / det]
}

export function transformPoint([a, b, c, d, e, f]: Matrix, x: number, y: number): Point {
  return [a * x + c * y + e, b * x + d * y + f]
}

export function transformPath([a, b, c, d, e, f]: Matrix, path: Float64Array): Float64Array {
  const moved = new Float64Array(path.length)
  for (let i = 0; i < path.length; i += 2) {
    moved[i] = a * path[i] + c * path[i + 1] + e
    moved[i + 1] = b * path[i] + d * path[i + 1] + f
  }
  return moved
}

/** The pose of a matrix that moves a shape with the given centre. */
export function poseOf(matrix: Matrix, centre: { x: number; y: number }): Pose {
  const [a, b, c, d] = matrix
  const [x, y] = transformPoint(matrix, centre.x, centre.y)
  // Mirroring leaves the y axis alone, so its image gives the angle either way.
  return { x, y, angle: (Math.atan2(-c, d) * 180) / Math.PI, scale: norm(c, d), mirrored: a * d < b * c, matrix }
}

export const transformFigure = (matrix: Matrix, { kind, paths }: Figure): Figure => ({
  kind,
  paths: paths.map((path) => transformPath(matrix, path)),
})

/** Makes lengths along an axis `ratio` times those across it, and keeps areas. */
export const stretchAlong = (axis: number, ratio: number): Matrix =>
  chain(similarity(-axis, 1), [Math.sqrt(ratio), 0, 0, 1 / Math.sqrt(ratio), 0, 0], similarity(axis, 1))

/** Any matrix is a mirroring or none, a turn, a scaling, and then `stretchAlong(axis, ratio)` with a ratio of 1 or more. */
export function stretchOf([a, b, c, d]: Matrix): { turn: number; axis: number; ratio: number } {
  const hand = a * d < b * c ? -1 : 1
  const [cos, sin, along, aslant] = [hand * a + d, hand * b - c, hand * a - d, hand * b + c]
  const turn = Math.atan2(sin, cos)
  const [even, uneven] = [norm(cos, sin), norm(along, aslant)]
  return { turn, axis: (Math.atan2(aslant, along) + turn) / 2, ratio: (even + uneven) / (even - uneven) }
}
