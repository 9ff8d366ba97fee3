import { norm } from '../../outline/measure.ts'
import { gradientX, gradientY, offsetOf, type EdgePicture } from './edge-pyramid.ts'

/** Points along one edge, in pixels. Which side is the lighter may change on the way, as an object's background does. */
export interface Chain {
  points: Float64Array
  closed: boolean
  /** The mean length of its gradients. */
  strength: number
}

/** A chain of fewer points is grain. */
const LEAST_POINTS = 8
/** The least cosine between the directions of two neighbours, and of two points with a gap between them. */
const NEXT_TURN = 0.2
const GAP_TURN = 0.8
/** In pixels: an edge fades for about this long where another meets it, or where its two sides swap tones. */
const LONGEST_GAP = 3
const HALF_OCTANT = Math.sin(Math.PI / 8)
/** The three neighbours ahead lie at these steps of x and y, from the index of a heading's octant on. */
const STEPS_X = [1, 1, 1, 0, -1, -1, -1, 0, 1, 1]
const STEPS_Y = [-1, 0, 1, 1, 1, 0, -1, -1, -1, 0]

/** Follows edges into chains, from each of the pixels `seeds` in turn, until `most` pixels have been walked. */
export function linkEdges(picture: EdgePicture, seeds: Int32Array, most = Infinity): Chain[] {
  const walker = new Walker(picture)
  const chains: Chain[] = []
  for (let i = 0; i < seeds.length && walker.walked < most; i++) {
    const chain = walker.chainFrom(seeds[i])
    if (chain) chains.push(chain)
  }
  return chains
}

class Walker {
  walked = 0
  readonly #width: number
  /** The words of the pixels that no chain has yet. */
  readonly #free: Int32Array
  /** The point last read: x, y, its unit tangent's x and y, and its gradient's length. */
  readonly #point = new Float64Array(5)
  /** The x and y of the chain so far. */
  #trail = new Float64Array(2 ** 12)
  #count = 0
  #strength = 0

  constructor({ width, words }: EdgePicture) {
    this.#width = width
    this.#free = words.slice()
  }

  chainFrom(seed: number): Chain | undefined {
    const word = this.#free[seed]
    if (word === 0) return undefined
    this.#count = this.#strength = 0
    this.#walk(seed, word, -1)
    const trail = this.#trail
    for (let i = 0, j = 2 * this.#count - 2; i < j; i += 2, j -= 2) {
      const x = trail[i]
      const y = trail[i + 1]
      trail[i] = trail[j]
      trail[i + 1] = trail[j + 1]
      trail[j] = x
      trail[j + 1] = y
    }
    this.#count--
    this.#walk(seed, word, 1)
    const count = this.#count
    this.walked += count
    if (count < LEAST_POINTS) return undefined
    const points = this.#trail.slice(0, 2 * count)
    const gap = norm(points[0] - points[2 * count - 2], points[1] - points[2 * count - 1])
    return {
      points,
      closed: gap < Math.min(2 * LONGEST_GAP, 1 + count / LEAST_POINTS),
      strength: this.#strength / (count + 1),
    }
  }

  #read(column: number, row: number, word: number): void {
    const gx = gradientX(word)
    const gy = gradientY(word)
    const length = Math.sqrt(gx * gx + gy * gy)
    const isUpright = Math.abs(gx) >= Math.abs(gy)
    const point = this.#point
    point[0] = column + 0.5 + (isUpright ? offsetOf(word) : 0)
    point[1] = row + 0.5 + (isUpright ? 0 : offsetOf(word))
    point[2] = -gy / length
    point[3] = gx / length
    point[4] = length
  }

  /** Appends the seed and what follows it, along its tangent or, for a `heading` of −1, against it. */
  #walk(seed: number, word: number, heading: number): void {
    const [width, free, point] = [this.#width, this.#free, this.#point]
    for (let at = seed; at >= 0; word = free[at]) {
      const row = (at / width) | 0
      const column = at - row * width
      free[at] = 0
      this.#read(column, row, word)
      const x = point[0]
      const y = point[1]
      const tx = heading * point[2]
      const ty = heading * point[3]
      this.#append(x, y, point[4])
      const octant = Math.abs(ty) < HALF_OCTANT ? 0 : Math.abs(tx) < HALF_OCTANT ? 2 : 1
      const turned = tx < 0 ? 4 - octant : octant
      const first = ty < 0 ? (8 - turned) & 7 : turned
      at = -1
      // First the neighbours; then ever further ahead, and a pixel to each side.
      for (let reach = 1, least = Infinity; at < 0 && reach <= LONGEST_GAP; reach++) {
        for (let side = 0; side < 3; side++) {
          const u = column + (reach > 1 ? Math.round(reach * tx - (side - 1) * ty) : STEPS_X[first + side])
          const v = row + (reach > 1 ? Math.round(reach * ty + (side - 1) * tx) : STEPS_Y[first + side])
          const next = v * width + u
          if (u >>> 0 >= width || next >>> 0 >= free.length || free[next] === 0) continue
          this.#read(u, v, free[next])
          const dx = point[0] - x
          const dy = point[1] - y
          const turn = Math.abs(tx * point[2] + ty * point[3])
          const ahead = dx * tx + dy * ty
          const cost = ahead + 2 * Math.abs(dx * ty - dy * tx) - turn
          if (ahead < 0 || turn < (reach > 1 ? GAP_TURN : NEXT_TURN) || cost >= least) continue
          least = cost
          at = next
          heading = (dx + tx) * point[2] + (dy + ty) * point[3] < 0 ? -1 : 1
        }
      }
      if (at < 0) return
    }
  }

  #append(x: number, y: number, strength: number): void {
    if (2 * this.#count === this.#trail.length) {
      const full = this.#trail
      ;(this.#trail = new Float64Array(2 * full.length)).set(full)
    }
    this.#trail[2 * this.#count] = x
    this.#trail[2 * this.#count++ + 1] = y
    this.#strength += strength
  }
}
