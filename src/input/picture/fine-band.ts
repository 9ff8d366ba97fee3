import type { Bitmap } from '../../outline/bitmap.ts'
import type { Original } from '../../raster/raster.ts'
import { layoutOf } from '../../raster/samples.ts'
import type { Band } from './band.ts'

/** The blocks along one axis of a region: where each starts, and the block of each pixel. */
export function axisOf(first: number, end: number, side: number, size: number) {
  const origin = Math.round(first * side)
  const starts = new Int32Array(end + 1)
  for (let block = first; block <= end; block++) starts[block] = Math.min(size, Math.round(block * side)) - origin
  const blockAt = new Int32Array(starts[end])
  for (let block = first; block < end; block++) blockAt.fill(block, starts[block], starts[block + 1])
  return { origin, starts, blockAt, length: blockAt.length }
}
type Axis = ReturnType<typeof axisOf>

/** The picture's own pixels in each block of a band. Positions are within the band's region. */
export interface FineBand {
  band: Band
  width: number
  height: number
  /** Blocks a row. */
  across: number
  columns: Axis
  rows: Axis
  pixels: Original
  /** The index of the region's first value that is compared, and the steps from each to the second and third. */
  start: number
  second: number
  third: number
}

export function fineBand(
  band: Band,
  across: number,
  columns: Axis,
  rows: Axis,
  pixels: Original,
  byAlpha = false,
): FineBand {
  const [green, blue, alpha] = layoutOf(pixels.channels)
  const corner = (rows.origin - pixels.top) * pixels.width + columns.origin - pixels.left
  const start = corner * pixels.channels + (byAlpha ? alpha : 0)
  const [second, third] = byAlpha ? [0, 0] : [green, blue]
  return { band, width: columns.length, height: rows.length, across, columns, rows, pixels, start, second, third }
}

/** From 0 to 255, and 0 outside the band. */
export function coverAt(fine: FineBand, x: number, y: number): number {
  const block = fine.rows.blockAt[y] * fine.across + fine.columns.blockAt[x]
  const n = fine.band.numbers[block]
  if (fine.band.blocks[n] !== block) return 0
  return Math.min(255, (255 * Math.sqrt(squaredAt(fine, x, y, n))) / fine.band.contrasts[n] + 0.5) | 0
}

/** The greatest distance from the background in a block. */
export function peakIn(fine: FineBand, n: number): number {
  const row = Math.floor(fine.band.blocks[n] / fine.across)
  const column = fine.band.blocks[n] - row * fine.across
  let peak = 0
  for (let y = fine.rows.starts[row]; y < fine.rows.starts[row + 1]; y++) {
    for (let x = fine.columns.starts[column]; x < fine.columns.starts[column + 1]; x++) {
      peak = Math.max(peak, squaredAt(fine, x, y, n))
    }
  }
  return Math.sqrt(peak)
}

/** Sets the pixels of a band whose cover is above `level`, and clears its others. */
export function threshold(fine: FineBand, level: number, mask: Bitmap): void {
  for (let n = 0; n < fine.band.blocks.length; n++) thresholdBlock(fine, n, level, mask)
}

function thresholdBlock(fine: FineBand, n: number, level: number, mask: Bitmap): void {
  const { data, channels, width } = fine.pixels
  const { blocks, grounds, contrasts } = fine.band
  const row = (blocks[n] / fine.across) | 0
  const column = blocks[n] - row * fine.across
  const left = fine.columns.starts[column]
  const length = fine.columns.starts[column + 1] - left
  const limit = (((contrasts[n] * (Math.floor(level) + 0.5)) / 255) ** 2) | 0
  const second = fine.second
  const third = fine.third
  const red = grounds[3 * n]
  const green = grounds[3 * n + 1]
  const blue = grounds[3 * n + 2]
  for (let y = fine.rows.starts[row], end = fine.rows.starts[row + 1]; y < end; y++) {
    let bits = 0
    for (let x = 0, i = fine.start + (y * width + left) * channels; x < length; x++, i += channels) {
      const r = data[i] - red
      const g = data[i + second] - green
      const b = data[i + third] - blue
      bits |= ((limit - Math.imul(r, r) - Math.imul(g, g) - Math.imul(b, b)) >>> 31) << x
    }
    mask.write(left, y, bits, length)
  }
}

function squaredAt(fine: FineBand, x: number, y: number, n: number): number {
  const { data, channels, width } = fine.pixels
  const { grounds } = fine.band
  const i = fine.start + (y * width + x) * channels
  const r = data[i] - grounds[3 * n]
  const g = data[i + fine.second] - grounds[3 * n + 1]
  const b = data[i + fine.third] - grounds[3 * n + 2]
  return r * r + g * g + b * b
}
