// The working copy says where the edges are, to within one of its pixels: a block of the picture's own. Only the blocks
// along those edges are read again at full size, so the work grows with the outlines and not with the picture.
import { Bitmap } from '../../outline/bitmap.ts'
import { transformPath } from '../../outline/matrix.ts'
import { median, sampleOf } from '../../raster/quantile.ts'
import type { Original, Raster } from '../../raster/raster.ts'
import { layoutOf, type Region } from '../../raster/samples.ts'
import type { Matrix } from '../../types.ts'
import { ringsOf } from '../pieces.ts'
import { type Band, bandOf } from './band.ts'
import { ringsIn, type View } from './view.ts'

/** Where the object is about as pale as its background, this share of its usual contrast is asked for. */
const LEAST_CONTRAST = 0.25

/** A view's rings from the picture's own pixels, each covered as far as it differs from the background beside it. */
export async function ringsAtFullSize(
  view: View,
  { source, original }: Raster,
  level: number,
): Promise<Float64Array[]> {
  const band = bandOf(view)
  const [across, , , down] = source.matrix
  const starts = (count: number, side: number, end: number) =>
    Int32Array.from({ length: count + 1 }, (_, i) => Math.min(end, Math.round(i * side)))
  const columns = starts(view.pixels.width, across, source.width)
  const rows = starts(view.pixels.height, down, source.height)
  const [left, top] = [columns[band.bounds.left], rows[band.bounds.top]]
  const region = { left, top, width: columns[band.bounds.right] - left, height: rows[band.bounds.bottom] - top }
  const blocks = new Blocks(band, columns, rows, await original!(region), region, Boolean(view.byAlpha))

  // Lines have no block to themselves, so only their own pixels show how strong they are.
  const some = sampleOf(band.blocks.map((_, n) => n))
  const solid = some.map((n) => band.contrasts[n]).filter((contrast) => contrast > 0)
  const usual = median(
    solid.length > some.length / 10 ? solid : some.filter(band.isInside).map((n) => blocks.peakIn(n)),
  )

  const toRegion: Matrix = [across, 0, 0, down, -left, -top]
  const coarse = ringsOf(view.pieces).map((ring) => transformPath(toRegion, ring))
  for (const ring of coarse) {
    for (let i = 0; i < ring.length; i++) ring[i] = Math.max(0, Math.min(ring[i], i & 1 ? region.height : region.width))
  }
  const mask = new Bitmap(region.width + 1, region.height).fill(coarse)
  const values = new Uint8Array(region.width * region.height)
  for (let n = 0; n < band.blocks.length; n++) {
    blocks.cover(n, Math.max(band.contrasts[n] || usual, LEAST_CONTRAST * usual), Math.floor(level), values, mask)
  }
  const rings = ringsIn({ cover: { ...region, values }, level, mask })
  for (const ring of rings) for (let i = 0; i < ring.length; i++) ring[i] += i & 1 ? top : left
  return rings
}

/** The picture's own pixels in each block of a band. */
class Blocks {
  readonly #band: Band
  readonly #columns: Int32Array
  readonly #rows: Int32Array
  readonly #original: Original
  readonly #region: Region
  /** Where the three values that are compared lie in a pixel. */
  readonly #offsets: number[]

  constructor(band: Band, columns: Int32Array, rows: Int32Array, original: Original, region: Region, byAlpha: boolean) {
    ;[this.#band, this.#columns, this.#rows, this.#original, this.#region] = [band, columns, rows, original, region]
    const [green, blue, alpha] = layoutOf(original.channels)
    this.#offsets = byAlpha ? [alpha, alpha, alpha] : [0, green, blue]
  }

  /** The greatest distance from the background in a block. */
  peakIn(n: number): number {
    return Math.sqrt(this.cover(n, 1, 0))
  }

  /** Writes a block's cover, which is full at `contrast` from the background. Returns its squared peak. */
  cover(n: number, contrast: number, level: number, values?: Uint8Array, mask?: Bitmap): number {
    const { data, channels, width, left, top } = this.#original
    const { blocks, grounds } = this.#band
    const region = this.#region
    const row = (blocks[n] / (this.#columns.length - 1)) | 0
    const column = blocks[n] - row * (this.#columns.length - 1)
    const start = this.#columns[column]
    const length = this.#columns[column + 1] - start
    const first = this.#offsets[0]
    const second = this.#offsets[1]
    const third = this.#offsets[2]
    const red = grounds[3 * n]
    const green = grounds[3 * n + 1]
    const blue = grounds[3 * n + 2]
    const scale = 255 / contrast
    let peak = 0
    for (let y = this.#rows[row], end = this.#rows[row + 1]; y < end; y++) {
      let i = ((y - top) * width + start - left) * channels
      const at = (y - region.top) * region.width
      let bits = 0
      for (let x = 0; x < length; x++, i += channels) {
        const r = data[i + first] - red
        const g = data[i + second] - green
        const b = data[i + third] - blue
        const squared = r * r + g * g + b * b
        if (squared > peak) peak = squared
        if (!values) continue
        const value = Math.min(255, (scale * Math.sqrt(squared) + 0.5) | 0)
        values[at + start - region.left + x] = value
        bits |= ((level - value) >>> 31) << x
      }
      mask?.write(start - region.left, y - region.top, bits, length)
    }
    return peak
  }
}
