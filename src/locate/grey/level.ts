import type { Backend } from '../../backend/backend.ts'
import type { Pixels } from '../../types.ts'
import { edgePyramid, gradientX, gradientY, offsetOf, type EdgePicture } from '../../raster/edges/edge-pyramid.ts'

/** Clutter is counted in squares of 2 to this power pixels, and along four axes. */
const CELL_BITS = 5
const AXES = 4
/** An edge runs along an outline if the tangent of the angle between them is less than this over `UNIT`: 25°. */
const ASKEW = 30
const UNIT = 64
/** Edges to a pixel: what chance is granted even where there are none. */
export const LEAST_DENSITY = 0.01
/** An edge stands out by its squared gradient over this power of all those in its square. */
const SURROUND = 0.8
const RANKS = 32
/** On a plain background, at most this share of the squares of so many pixels has an edge. */
const MOST_BUSY = 0.45
const PATCH = 4
/** The pyramid ends before a level's shorter side has fewer pixels than this. */
const SMALLEST_LEVEL = 100

/** Which of four axes a direction is nearest to. */
function axisOf(x: number, y: number): number {
  const cos = x * x - y * y
  const sin = 2 * x * y
  return Math.abs(cos) > Math.abs(sin) ? +(cos < 0) : 2 + +(sin < 0)
}

/** One level of a picture's edges, and how easy they are to hit by chance in each place. */
export class Level implements EdgePicture {
  readonly width: number
  readonly height: number
  readonly words: Int32Array
  /** The edge pixels, those first that stand out most from their surroundings. */
  readonly salient: Int32Array
  /** Of the edge that `across` last found: its word. */
  found = 0
  readonly #columns: number
  /** For each square and axis: how many such edges a line across them meets in one pixel. */
  readonly #densities: Float32Array

  constructor({ width, height, words }: EdgePicture) {
    this.width = width
    this.height = height
    this.words = words
    const columns = (this.#columns = (width >> CELL_BITS) + 1)
    const densities = (this.#densities = new Float32Array(AXES * columns * ((height >> CELL_BITS) + 1)))
    const energies = new Float32Array(densities.length / AXES)
    const pixels = new Int32Array(words.length)
    let count = 0
    for (let y = 0, i = 0; y < height; y++) {
      for (let x = 0; x < width; x++, i++) {
        const word = words[i]
        if (word === 0) continue
        const cell = (y >> CELL_BITS) * columns + (x >> CELL_BITS)
        const gx = gradientX(word)
        const gy = gradientY(word)
        densities[AXES * cell + axisOf(gx, gy)] += 4 ** -CELL_BITS
        energies[cell] += gx * gx + gy * gy
        pixels[count++] = i
      }
    }
    for (let i = 0; i < energies.length; i++) energies[i] = 2 ** 28 / energies[i] ** SURROUND
    const ranks = new Uint8Array(count)
    const starts = new Int32Array(RANKS + 2)
    for (let n = 0; n < count; n++) {
      const i = pixels[n]
      const y = (i / width) | 0
      const square = gradientX(words[i]) ** 2 + gradientY(words[i]) ** 2
      ranks[n] = Math.clz32(square * energies[(y >> CELL_BITS) * columns + ((i - y * width) >> CELL_BITS)])
      starts[ranks[n] + 1]++
    }
    for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1]
    this.salient = new Int32Array(count)
    for (let n = 0; n < count; n++) this.salient[starts[ranks[n]]++] = pixels[n]
  }

  /** Whether most of it has no edges, as a plain background has none. */
  get isMostlyEmpty(): boolean {
    const columns = Math.ceil(this.width / PATCH)
    const isBusy = new Uint8Array(columns * Math.ceil(this.height / PATCH))
    for (const i of this.salient)
      isBusy[((i / this.width / PATCH) | 0) * columns + (((i % this.width) / PATCH) | 0)] = 1
    return isBusy.reduce((a, b) => a + b) < MOST_BUSY * isBusy.length
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height
  }

  /** How many edges with about the normal (nx, ny) there are to a pixel, round a point that the picture contains. */
  densityAt(x: number, y: number, nx: number, ny: number): number {
    return this.#densities[AXES * ((y >> CELL_BITS) * this.#columns + (x >> CELL_BITS)) + axisOf(nx, ny)]
  }

  /**
   * How far along the unit normal (nx, ny) the nearest edge lies that is square to it; infinite if none is within about
   * `reach`. An upright edge has a pixel in every row, so it is enough to look along the row, or else the column.
   */
  across(x: number, y: number, nx: number, ny: number, reach: number): number {
    const isUpright = Math.abs(nx) >= Math.abs(ny)
    const lead = isUpright ? nx : ny
    const inX = (x | 0) + 0.5 - x
    const inY = (y | 0) + 0.5 - y
    const most = (reach / Math.abs(lead) + 0.7) | 0
    const steps = this.#scan(
      x | 0,
      y | 0,
      isUpright,
      (isUpright ? inX : inY) > 0,
      most,
      (UNIT * nx) | 0,
      (UNIT * ny) | 0,
    )
    return steps > most ? Infinity : inX * nx + inY * ny + steps * lead + offsetAlong(this.found, nx, ny)
  }

  /** The steps to that edge, or more than `most`. It takes only integers, which a call need not put on the heap. */
  #scan(
    column: number,
    row: number,
    isUpright: boolean,
    isBackFirst: boolean,
    most: number,
    nx: number,
    ny: number,
  ): number {
    const { words, width } = this
    const at = row * width + column
    const stride = isUpright ? 1 : width
    const start = isUpright ? column : row
    const end = isUpright ? width : this.height
    for (let steps = 0, turn = 0, way = isBackFirst ? -1 : 1; turn <= 2 * most; steps += way * ++turn, way = -way) {
      const word = (start + steps) >>> 0 < end ? words[at + steps * stride] : 0
      if (word === 0) continue
      const gx = gradientX(word)
      const gy = gradientY(word)
      if (ASKEW * Math.abs(gx * nx + gy * ny) < UNIT * Math.abs(gx * ny - gy * nx)) continue
      this.found = word
      return steps
    }
    return most + 1
  }
}

const offsetAlong = (word: number, nx: number, ny: number): number =>
  offsetOf(word) * (Math.abs(gradientX(word)) >= Math.abs(gradientY(word)) ? nx : ny)

/** A picture's edges at its own size, at half that, and so on. */
export async function levelsOf(pixels: Pixels, backend: Backend): Promise<Level[]> {
  const count = Math.max(1, 1 + Math.floor(Math.log2(Math.min(pixels.width, pixels.height) / SMALLEST_LEVEL)))
  return (await edgePyramid(pixels, count, backend)).map((edges) => new Level(edges))
}
