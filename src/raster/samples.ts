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
  const rgba = new Int32Array(columns * rows)
  for (let row = 0; row < rows; row++) {
    const down = Math.min(factor, height - row * factor)
    const start = (top + row * factor) * stride + left * channels
    const line = rgba.subarray(row * columns, (row + 1) * columns)
    // A whole word is read at each pixel, so the last rows need room after them.
    const length = (down - 1) * stride + (width - 1) * channels + 4
    const bytes = start + length <= data.length ? data.subarray(start) : padded(data.subarray(start), length)
    meansOf(new DataView(bytes.buffer, bytes.byteOffset, length), stride, channels, width, factor, down, line)
    if (channels < 4) widen(line, channels)
  }
  return { width: columns, height: rows, data: new Uint8ClampedArray(rgba.buffer) }
}

function padded(bytes: Pixels['data'], length: number): Uint8Array {
  const longer = new Uint8Array(length)
  longer.set(bytes)
  return longer
}

/** Empty space decodes in no time, so it is passed over this many blocks at once. */
const SPAN = 6

/**
 * Whether a box holds one colour, whose bytes repeat every three words whatever the channels. Every third row is read
 * in full and the others only at their start, which misses nothing but a speck two pixels high.
 */
function isEven(
  words: DataView,
  start: number,
  width: number,
  channels: number,
  stride: number,
  rows: number,
): boolean {
  const first = words.getInt32(start, true)
  const second = words.getInt32(start + 4, true)
  const third = words.getInt32(start + 8, true)
  let differences =
    (first ^ words.getInt32(start + channels, true)) |
    (second ^ words.getInt32(start + channels + 4, true)) |
    (third ^ words.getInt32(start + channels + 8, true))
  for (let y = 0, row = start; y < rows && differences === 0; y++, row += stride) {
    for (let i = row, end = row + (y % 3 === 0 || rows < 4 ? width * channels : 1); i < end; i += 12) {
      differences |=
        (first ^ words.getInt32(i, true)) |
        (second ^ words.getInt32(i + 4, true)) |
        (third ^ words.getInt32(i + 8, true))
    }
  }
  return differences === 0
}

/** The means of the four bytes that start at each pixel, for one row of blocks. Two sums share a word. */
function meansOf(
  words: DataView,
  stride: number,
  channels: number,
  width: number,
  factor: number,
  down: number,
  line: Int32Array,
) {
  const rowsAtOnce = Math.floor(256 / factor)
  for (let column = 0; column < line.length; column++) {
    const at = column * factor * channels
    if (
      column % SPAN === 0 &&
      column + SPAN + 12 < line.length &&
      isEven(words, at, SPAN * factor, channels, stride, down)
    ) {
      line.fill(words.getInt32(at, true), column, column + SPAN)
      column += SPAN - 1
      continue
    }
    const across = Math.min(factor, width - column * factor)
    const length = across * channels
    let first = 0
    let second = 0
    let third = 0
    let fourth = 0
    for (let y = 0, start = at; y < down;) {
      let even = 0
      let odd = 0
      for (const stop = Math.min(down, y + rowsAtOnce); y < stop; y++, start += stride) {
        for (let i = start, end = start + length; i < end; i += channels) {
          const word = words.getInt32(i, true)
          even = (even + (word & 0xff00ff)) | 0
          odd = (odd + ((word >> 8) & 0xff00ff)) | 0
        }
      }
      first += even & 0xffff
      second += odd & 0xffff
      third += even >>> 16
      fourth += odd >>> 16
    }
    const share = 1 / (across * down)
    line[column] =
      (first * share + 0.5) |
      ((second * share + 0.5) << 8) |
      ((third * share + 0.5) << 16) |
      ((fourth * share + 0.5) << 24)
  }
}

/** Turns words that start with a pixel of fewer channels into RGBA. */
function widen(line: Int32Array, channels: number): void {
  for (let x = 0; x < line.length; x++) {
    const word = line[x]
    const colour = channels === 3 ? word & 0xffffff : (word & 255) * 0x10101
    line[x] = colour | (channels === 2 ? (word >> 8) << 24 : 255 << 24)
  }
}
