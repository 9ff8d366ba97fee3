import type { Pixels } from '../types.ts'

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
  const rgba = new Int32Array(columns * rows)
  const sums = new ColumnSums(width * channels)
  for (let row = 0; row < rows; row++) {
    const start = ((top + row * factor) * samples.width + left) * channels
    const down = Math.min(factor, height - row * factor)
    const line = rgba.subarray(row * columns, (row + 1) * columns)
    if (factor === 1) widen(data, start, channels, line)
    else meansOf(sums.of(data, start, samples.width * channels, down), channels, factor, down, line)
  }
  return { width: columns, height: rows, data: new Uint8ClampedArray(rgba.buffer) }
}

export const samplesOf = ({ width, height, data }: Pixels): Samples => ({ width, height, channels: 4, data })

export const shrink = (pixels: Pixels, factor: number): Pixels => crop(samplesOf(pixels), undefined, factor)

/** Where a pixel's green, blue and alpha lie after its red. An alpha of 0 means that it has none. */
export const layoutOf = (channels: number): [green: number, blue: number, alpha: number] =>
  channels < 3 ? [0, 0, channels - 1] : [1, 2, channels === 4 ? 3 : 0]

function widen(data: Pixels['data'], start: number, channels: number, line: Int32Array): void {
  const [green, blue, alpha] = layoutOf(channels)
  for (let x = 0, i = start; x < line.length; x++, i += channels) {
    line[x] = data[i] | (data[i + green] << 8) | (data[i + blue] << 16) | ((alpha ? data[i + alpha] : 255) << 24)
  }
}

/** Adds up rows of bytes four at a time, whatever their channels: two sums share a word. */
class ColumnSums {
  readonly #even: Int32Array
  readonly #odd: Int32Array
  readonly #sums: Int32Array

  constructor(length: number) {
    this.#even = new Int32Array(length >> 2)
    this.#odd = new Int32Array(length >> 2)
    this.#sums = new Int32Array(length)
  }

  of(data: Pixels['data'], start: number, stride: number, rows: number): Int32Array {
    const [even, odd, sums] = [this.#even.fill(0), this.#odd.fill(0), this.#sums]
    const words = new DataView(data.buffer, data.byteOffset, data.length)
    const count = even.length
    sums.fill(0, 4 * count)
    for (let row = 0, at = start; row < rows; row++, at += stride) {
      for (let i = 0; i < count; i++) {
        const word = words.getInt32(at + 4 * i, true)
        even[i] += word & 0xff00ff
        odd[i] += (word >> 8) & 0xff00ff
      }
      for (let i = 4 * count; i < sums.length; i++) sums[i] += data[at + i]
    }
    for (let i = 0; i < count; i++) {
      sums[4 * i] = even[i] & 0xffff
      sums[4 * i + 1] = odd[i] & 0xffff
      sums[4 * i + 2] = even[i] >>> 16
      sums[4 * i + 3] = odd[i] >>> 16
    }
    return sums
  }
}

function meansOf(sums: Int32Array, channels: number, factor: number, down: number, line: Int32Array): void {
  const [green, blue, alpha] = layoutOf(channels)
  const whole = 1 / (factor * down)
  for (let x = 0, i = 0; x < line.length; x++) {
    const end = Math.min(sums.length, i + factor * channels)
    const share = x < line.length - 1 ? whole : channels / ((end - i) * down)
    let r = 0
    let g = 0
    let b = 0
    let a = 0
    for (; i < end; i += channels) {
      r += sums[i]
      g += sums[i + green]
      b += sums[i + blue]
      a += sums[i + alpha]
    }
    line[x] =
      (r * share + 0.5) | ((g * share + 0.5) << 8) | ((b * share + 0.5) << 16) | ((alpha ? a * share + 0.5 : 255) << 24)
  }
}
