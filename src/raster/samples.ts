import type { Pixels } from '../types.ts'
import { withScratch } from './scratch.ts'

/** A picture as a decoder gives it, row by row: grey, grey and alpha, RGB or RGBA. */
export interface Samples<Data = Pixels['data']> {
  width: number
  height: number
  channels: number
  data: Data
}

/** Whole pixels, within a picture. */
export interface Region {
  left: number
  top: number
  width: number
  height: number
}

export const samplesOf = ({ width, height, data }: Pixels): Samples => ({ width, height, channels: 4, data })

/** Where a pixel's green, blue and alpha lie after its red. An alpha of 0 means that it has none. */
export const layoutOf = (channels: number): [green: number, blue: number, alpha: number] =>
  channels < 3 ? [0, 0, channels - 1] : [1, 2, channels === 4 ? 3 : 0]

export const shrink = (pixels: Pixels, factor: number): Pixels => crop(samplesOf(pixels), undefined, factor)

/**
 * A region as RGBA, each pixel the mean of a block of `factor` × `factor` samples (at most 256). Blocks along the right
 * and the bottom may be smaller. The whole of an RGBA picture is not copied.
 */
export function crop(samples: Samples, region?: Region, factor = 1): Pixels {
  const { left, top, width, height } = region ?? { left: 0, top: 0, width: samples.width, height: samples.height }
  const { channels, data } = samples
  if (factor === 1 && channels === 4 && width * height * 4 === data.length) return { width, height, data }
  const columns = Math.ceil(width / factor)
  const rows = Math.ceil(height / factor)
  const stride = samples.width * channels
  const rgba = new Uint8ClampedArray(4 * columns * rows)
  withScratch((heap) => {
    // A row of blocks at a time, which stays in the cache.
    const strip = heap.reserve(factor * stride)
    const sums = heap.reserve(2 * stride + 32)
    const means = heap.reserve(4 * columns)
    const [stripBytes, line] = [heap.bytes(strip, factor * stride), heap.bytes(means, 4 * columns)]
    for (let row = 0; row < rows; row++) {
      const down = Math.min(factor, height - row * factor)
      const start = (top + row * factor) * stride + left * channels
      stripBytes.set(data.subarray(start, start + (down - 1) * stride + width * channels))
      heap.routines.blockMeans(strip, sums, means, stride, channels, width, factor, down)
      rgba.set(line, 4 * columns * row)
    }
  })
  return { width: columns, height: rows, data: rgba }
}
