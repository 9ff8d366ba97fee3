export interface Grid {
  width: number
  height: number
  /** The side of a cell in pixels, and how many cells the map reaches from an edge. */
  cell: number
  reach: number
  /** Whether it keeps a map for each direction. */
  isDirected: boolean
}

const DIRECTIONS = 8
const octantOf = (x: number, y: number): number => (y < 0 ? 4 : 0) + (x < 0 ? 2 : 0) + +(Math.abs(x) < Math.abs(y))
/** The cosine and sine of half an octant. */
const [COS, SIN] = [Math.cos(Math.PI / DIRECTIONS), Math.sin(Math.PI / DIRECTIONS)]
/** Marks the cells round a map, so that it does not grow beyond them. */
const WALL = -1

/** For each place and direction, a point of the edges that is near it and runs about that way. */
export class NearMap {
  readonly #perPixel: number
  readonly #margin: number
  readonly #columns: number
  readonly #rows: number
  readonly #isDirected: boolean
  /** For each direction and cell: one more than the index of a near point. */
  readonly #maps: Int32Array

  /** `values` are x, y and the unit tangent's x, y for each point. Of two in one cell, the earlier is kept. */
  constructor(values: Float32Array, { width, height, cell, reach, isDirected }: Grid) {
    this.#perPixel = 1 / cell
    this.#isDirected = isDirected
    this.#margin = (reach < Infinity ? reach : 0) + 1
    this.#columns = Math.ceil(width / cell) + 2 * this.#margin + 1
    this.#rows = Math.ceil(height / cell) + 2 * this.#margin + 1
    const maps = (this.#maps = new Int32Array((isDirected ? DIRECTIONS : 1) * this.#columns * this.#rows))
    for (let i = 0; i < maps.length; i += this.#columns) maps[i] = WALL
    this.#grow(values, reach)
  }

  /** Negative where there is none. */
  at(x: number, y: number, tx = 0, ty = 0): number {
    const cell = this.#cellOf(x, y, octantOf(tx, ty))
    return cell < 0 ? -1 : this.#maps[cell] - 1
  }

  #cellOf(x: number, y: number, direction: number): number {
    const column = x * this.#perPixel + this.#margin
    const row = y * this.#perPixel + this.#margin
    if (!(column >= 0 && column < this.#columns && row >= 0 && row < this.#rows)) return -1
    return ((this.#isDirected ? direction : 0) * this.#rows + (row | 0)) * this.#columns + (column | 0)
  }

  /** Marks each point in the maps of its two nearest directions, and grows the marks breadth first. */
  #grow(values: Float32Array, reach: number): void {
    const maps = this.#maps
    const columns = this.#columns
    const queue = new Int32Array(Math.min(maps.length, values.length * (reach + 1) ** 2))
    let end = 0
    for (let at = 0; at < values.length; at += 4) {
      const [tx, ty] = [values[at + 2], values[at + 3]]
      for (let sin = -SIN; sin <= SIN; sin += 2 * SIN) {
        const cell = this.#cellOf(values[at], values[at + 1], octantOf(COS * tx - sin * ty, sin * tx + COS * ty))
        if (cell >= 0 && maps[cell] === 0) maps[(queue[end++] = cell)] = (at >> 2) + 1
      }
    }
    for (let round = 0, next = 0; round < reach && next < end; round++) {
      for (const last = end; next < last; next++) {
        const cell = queue[next]
        const point = maps[cell]
        if (maps[cell - 1] === 0) maps[(queue[end++] = cell - 1)] = point
        if (maps[cell + 1] === 0) maps[(queue[end++] = cell + 1)] = point
        if (maps[cell - columns] === 0) maps[(queue[end++] = cell - columns)] = point
        if (maps[cell + columns] === 0) maps[(queue[end++] = cell + columns)] = point
      }
    }
  }
}
