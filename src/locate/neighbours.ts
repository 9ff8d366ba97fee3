import { norm } from '../outline/measure.ts'

interface Disc {
  x: number
  y: number
  radius: number
}

/** Things filed by place, so that a crowd of them takes time in step with its size. */
export class Neighbours<T> {
  readonly #side: number
  readonly #squares = new Map<number, { disc: Disc; item: T }[]>()

  /** `discs` are those that may be added, which set the size of a square. */
  constructor(discs: Disc[]) {
    this.#side = Math.sqrt((4 * discs.reduce((sum, { radius }) => sum + radius ** 2, 0)) / discs.length) || 1
  }

  add(disc: Disc, item: T): void {
    for (const key of this.#keysOf(disc)) {
      if (!this.#squares.has(key)) this.#squares.set(key, [])
      this.#squares.get(key)!.push({ disc, item })
    }
  }

  /** The things whose discs meet this one. */
  near({ x, y, radius }: Disc): T[] {
    const items = new Set<T>()
    for (const key of this.#keysOf({ x, y, radius })) {
      for (const { disc, item } of this.#squares.get(key) ?? []) {
        if (norm(disc.x - x, disc.y - y) <= disc.radius + radius) items.add(item)
      }
    }
    return [...items]
  }

  *#keysOf({ x, y, radius }: Disc): Generator<number> {
    const side = this.#side
    for (let row = Math.floor((y - radius) / side); row * side <= y + radius; row++) {
      for (let column = Math.floor((x - radius) / side); column * side <= x + radius; column++)
        yield (row << 15) + column
    }
  }
}
