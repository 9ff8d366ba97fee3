import { ShapevoteError } from '../errors.ts'
import type { Figure } from '../outline/figure.ts'
import type { Geometry } from '../types.ts'
import { checkPoints } from '../limits.ts'

/** Squares of coordinates, summed over a path, must stay finite and exact enough. */
const MAX_COORDINATE = 1e15

/** x, y, time and pressure. */
const MOST_NUMBERS_A_POINT = 4

const invalid = (message: string) => new ShapevoteError('invalid-shape', message)

export function isGeometry(value: unknown): value is Geometry {
  return typeof value === 'object' && value !== null && ('points' in value || 'rings' in value || 'strokes' in value)
}

export function labelFrom(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? `${value}`.trim() || undefined : undefined
}

/** Checks geometry that may come from anywhere, and copies it into a figure that is not yet pared down. */
export function readGeometry(geometry: Geometry): Figure {
  const [name, given]: [string, unknown] =
    'points' in geometry
      ? ['points', [geometry.points]]
      : 'rings' in geometry
        ? ['rings', geometry.rings]
        : ['strokes', geometry.strokes]
  if (!Array.isArray(given)) throw invalid(`"${name}" must be a list of lists of [x, y] points.`)

  const listed = isByAxis(given) ? given.map(fromAxes) : given
  checkPoints(listed.reduce((sum: number, path) => sum + (path?.length ?? 0) / (Array.isArray(path) ? 1 : 2), 0))
  const paths = listed.map((path, i) => readPath(path, name === 'points' ? name : `${name}[${i}]`))
  const drawn = paths.filter((path) => path.length > 0)
  if (drawn.length === 0) throw new ShapevoteError('empty-shape', 'The shape has no points. Give or draw an outline.')
  return { kind: name === 'strokes' ? 'strokes' : 'rings', paths: drawn }
}

export const fromAxes = ([xs, ys]: number[][]): number[][] => xs.map((x, i) => [x, ys[i]])

/** Whether each path is [[x, …], [y, …]], perhaps with times too, as in Quick, Draw!. Its "points" have no one size. */
function isByAxis(paths: unknown[]): boolean {
  const sizes = new Set<number>()
  for (const path of paths) {
    if (!Array.isArray(path) || path.length < 2 || path.length > 3) return false
    if (!path.every((axis) => Array.isArray(axis) && axis.length === path[0].length)) return false
    sizes.add(path[0].length)
  }
  return sizes.size > 1 || [...sizes][0] > MOST_NUMBERS_A_POINT
}

/** Whether the points are [index, x, y]. In [x, y, time] the x may count up too, but the last never falls. */
const isIndexed = (path: number[][]): boolean =>
  path.length > 3 &&
  (path[0]?.[0] === 0 || path[0]?.[0] === 1) &&
  path.every((point, i) => point?.length === 3 && point[0] === path[0][0] + i) &&
  path.some((point, i) => point[2] < path[i - 1]?.[2])

const isCoordinate = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE

function badPoint(name: string, index: number, point: unknown): ShapevoteError {
  const shown = (value: unknown) =>
    typeof value === 'string' ? `"${value}"` : value && typeof value === 'object' ? '…' : String(value)
  const found = Array.isArray(point) ? `[${point.slice(0, 3).map(shown).join(', ')}]` : `of type ${typeof point}`
  return invalid(`Point ${index} of ${name} is ${found}; expected [x, y] or { x, y }, two finite numbers within ±1e15.`)
}

function readPath(path: unknown, name: string): Float64Array {
  if (Array.isArray(path)) {
    const flat = new Float64Array(2 * path.length)
    const first = Number(isIndexed(path))
    for (let i = 0; i < path.length; i++) {
      const point = path[i]
      const x = point?.[first] ?? point?.x
      const y = point?.[first + 1] ?? point?.y
      if (!isCoordinate(x) || !isCoordinate(y)) throw badPoint(name, i, point)
      flat[2 * i] = x
      flat[2 * i + 1] = y
    }
    return flat
  }
  if (!ArrayBuffer.isView(path) || !('length' in path)) {
    throw invalid(`${name} must be a list of [x, y] points, or a typed array of x, y pairs.`)
  }
  const flat = new Float64Array(path as Float64Array)
  if (flat.length % 2 === 1) throw invalid(`${name} holds ${flat.length} numbers; expected x, y pairs.`)
  for (let i = 0; i < flat.length; i += 2) {
    if (!isCoordinate(flat[i]) || !isCoordinate(flat[i + 1])) throw badPoint(name, i / 2, [flat[i], flat[i + 1]])
  }
  return flat
}
