/** How many cells a map reaches from an edge. */
export const REACH = 8
const DIRECTIONS = 8

/** The octant of a direction. */
const octantOf = (x: number, y: number): number => (y < 0 ? 4 : 0) + (x < 0 ? 2 : 0) + +(Math.abs(x) < Math.abs(y))
/** The cosine and sine of half an octant. */
const [COS, SIN] = [Math.cos(Math.PI / DIRECTIONS), Math.sin(Math.PI / DIRECTIONS)]

/** For each place and direction, a point of the edges that is near it and runs about that way. */
export class NearMap {
  /** In pixels. */
  readonly #cell: number
  readonly #columns: number
  readonly #rows: number
  /** For each direction and cell: one more than the index of a near point. */
  readonly #maps: Int32Array

  /** `values` are x, y and the unit tangent's x, y for each point. */
  constructor(values: Float32Array, width: number, height: number, cell: number) {
    this.#cell = cell
    this.#columns = Math.ceil(width / cell) + 2 * REACH + 3
    this.#rows = Math.ceil(height / cell) + 2 * REACH + 3
    this.#maps = new Int32Array(DIRECTIONS * this.#columns * this.#rows)
    this.#spread(values)
  }

  /** −1 where there is none. */
  at(x: number, y: number, tx: number, ty: number): number {
    const cell = this.#cellOf(x, y, octantOf(tx, ty))
    return cell < 0 ? -1 : this.#maps[cell] - 1
  }

  #cellOf(x: number, y: number, direction: number): number {
    const column = Math.floor(x / this.#cell) + REACH + 1
    const row = Math.floor(y / this.#cell) + REACH + 1
    if (!(column >= 0 && column < this.#columns && row >= 0 && row < this.#rows)) return -1
    return (direction * this.#rows + row) * this.#columns + column
  }

  /** Marks each point in the maps of its two nearest directions, and grows the marks breadth first. */
  #spread(values: Float32Array): void {
    const maps = this.#maps
    const queue = new Int32Array(maps.length)
    let end = 0
    const mark = (cell: number, value: number) => {
      if (maps[cell] === 0) maps[(queue[end++] = cell)] = value
    }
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
