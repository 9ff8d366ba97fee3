import { norm, pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'
import { smooth } from '../outline/simplify.ts'

export interface Curve {
  points: Float64Array
  closed: boolean
}

/** The side of a cell of the nearest-point maps, in pixels, and how many cells they reach from an edge. */
const CELL = 4
const REACH = 8
const DIRECTIONS = 8
/** A tangent is taken over this many points each way, which evens out the pixels' steps. */
const TANGENT_REACH = 2

/** The octant of a direction. */
const octantOf = (x: number, y: number): number => (y < 0 ? 4 : 0) + (x < 0 ? 2 : 0) + +(Math.abs(x) < Math.abs(y))
/** The cosine and sine of half an octant. */
const [COS, SIN] = [Math.cos(Math.PI / DIRECTIONS), Math.sin(Math.PI / DIRECTIONS)]

/** A scene's curves as points a pixel apart, and the way from any place to the nearest that runs in a given direction. */
export class Edges {
  readonly count: number
  /** x, y and the unit tangent's x, y for each point. */
  readonly values: Float32Array
  /** For each point: its curve's first point, and the curve's length, negated if it is open. */
  readonly #curves: Int32Array
  readonly #columns: number
  readonly #rows: number
  /** For each direction and cell: one more than the index of a near point. */
  readonly #maps: Int32Array

  constructor(curves: Curve[], width: number, height: number) {
    const even = curves.map(({ points, closed }) =>
      resample(smooth(points, closed), closed, Math.ceil(pathLength(points, closed)) + 1),
    )
    this.count = even.reduce((sum, points) => sum + points.length / 2, 0)
    this.values = new Float32Array(4 * this.count)
    this.#curves = new Int32Array(2 * this.count)
    let first = 0
    even.forEach((points, c) => {
      this.#lay(points, first, curves[c].closed)
      first += points.length / 2
    })
    this.#columns = Math.ceil(width / CELL) + 2 * REACH + 3
    this.#rows = Math.ceil(height / CELL) + 2 * REACH + 3
    this.#maps = new Int32Array(DIRECTIONS * this.#columns * this.#rows)
    this.#spread()
  }

  /** The point `steps` further along the curve, or its end. */
  along(point: number, steps: number): number {
    const first = this.#curves[2 * point]
    const length = this.#curves[2 * point + 1]
    const at = point - first + steps
    if (length < 0) return first + Math.max(0, Math.min(-length - 1, at))
    return first + (at >= 0 && at < length ? at : ((at % length) + length) % length)
  }

  /** The first point of a point's curve, which names it. */
  curveOf(point: number): number {
    return this.#curves[2 * point]
  }

  /** A point near (x, y) that runs about the same way as (tx, ty), or −1. */
  nearest(x: number, y: number, tx: number, ty: number): number {
    const cell = this.#cellOf(x, y, octantOf(tx, ty))
    const seed = cell < 0 ? -1 : this.#maps[cell] - 1
    return seed < 0 ? -1 : this.slide(this.slide(seed, x, y), x, y)
  }

  /** From a point along its curve to the foot of (x, y). */
  slide(point: number, x: number, y: number): number {
    const { values } = this
    const at = 4 * point
    return this.along(
      point,
      Math.floor((x - values[at]) * values[at + 2] + (y - values[at + 1]) * values[at + 3] + 0.5),
    )
  }

  squaredGap(point: number, x: number, y: number): number {
    return (this.values[4 * point] - x) ** 2 + (this.values[4 * point + 1] - y) ** 2
  }

  #cellOf(x: number, y: number, direction: number): number {
    const column = Math.floor(x / CELL) + REACH + 1
    const row = Math.floor(y / CELL) + REACH + 1
    if (!(column >= 0 && column < this.#columns && row >= 0 && row < this.#rows)) return -1
    return (direction * this.#rows + row) * this.#columns + column
  }

  #lay(points: Float64Array, first: number, closed: boolean): void {
    const length = points.length / 2
    for (let i = 0, point = first; i < length; i++, point++) {
      this.#curves[2 * point] = first
      this.#curves[2 * point + 1] = closed ? length : -length
      const before = 2 * (this.along(point, -TANGENT_REACH) - first)
      const after = 2 * (this.along(point, TANGENT_REACH) - first)
      const dx = points[after] - points[before]
      const dy = points[after + 1] - points[before + 1]
      const chord = norm(dx, dy) || 1
      this.values[4 * point] = points[2 * i]
      this.values[4 * point + 1] = points[2 * i + 1]
      this.values[4 * point + 2] = dx / chord
      this.values[4 * point + 3] = dy / chord
    }
  }

  /** Marks each point in the maps of its two nearest directions, and grows the marks breadth first. */
  #spread(): void {
    const maps = this.#maps
    const queue = new Int32Array(maps.length)
    let end = 0
    const mark = (cell: number, value: number) => {
      if (maps[cell] === 0) maps[(queue[end++] = cell)] = value
    }
    const { values } = this
    for (let at = 0; at < values.length; at += 4) {
      const [tx, ty] = [values[at + 2], values[at + 3]]
      for (let sin = -SIN; sin <= SIN; sin += 2 * SIN) {
        mark(this.#cellOf(values[at], values[at + 1], octantOf(COS * tx - sin * ty, sin * tx + COS * ty)), at / 4 + 1)
      }
    }
    for (let round = 0, next = 0; round < REACH; round++) {
      for (const last = end; next < last; next++) {
        const cell = queue[next]
        mark(cell - 1, maps[cell])
        mark(cell + 1, maps[cell])
        mark(cell - this.#columns, maps[cell])
        mark(cell + this.#columns, maps[cell])
      }
    }
  }
}
