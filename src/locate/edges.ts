import { norm, pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'
import { smooth } from '../outline/simplify.ts'
import { NearMap } from '../raster/edges/near-map.ts'

export interface Curve {
  points: Float64Array
  closed: boolean
}

/** The sides of the cells of the fine map and the far one, in pixels, and how many cells each reaches from an edge. */
const [CELL, FAR_CELL, REACH] = [4, 16, 8]
/** Only a shape with a larger radius, in pixels, can be so far off that it needs the far map. */
export const LARGE_RADIUS = 6 * REACH * CELL
/** A tangent is taken over this many points each way, which evens out the pixels' steps. */
const TANGENT_REACH = 2

/** A scene's curves as points a pixel apart, and the way from any place to the nearest that runs in a given direction. */
export class Edges {
  readonly count: number
  /** x, y and the unit tangent's x, y for each point. */
  readonly values: Float32Array
  /** For each point: its curve's first point, and the curve's length, negated if it is open. */
  readonly #curves: Int32Array
  readonly #map: NearMap
  readonly #mapOf: (cell: number) => NearMap
  #farMap?: NearMap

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
    this.#mapOf = (cell) => new NearMap(this.values, { width, height, cell, reach: REACH, isDirected: true })
    this.#map = this.#mapOf(CELL)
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
  nearest(x: number, y: number, tx: number, ty: number, looksFar = false): number {
    let seed = this.#map.at(x, y, tx, ty)
    if (seed < 0 && looksFar) seed = (this.#farMap ??= this.#mapOf(FAR_CELL)).at(x, y, tx, ty)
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
}
