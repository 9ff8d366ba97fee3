import { ShapevoteError } from '../errors.ts'
import type { Matrix, Pixels } from '../types.ts'
import { checkPixels } from '../limits.ts'

/** An upright picture's pixels at the working size. */
export interface Raster extends Pixels {
  /** The picture's own size, and the way from these pixels to its own coordinates. */
  source: { width: number; height: number; matrix: Matrix }
}

/** An SVG document that asks to be drawn at exactly `width` × `height` pixels. */
export interface SizedSvg extends Omit<Raster, 'data'> {
  text: string
}

/** A picture of up to this many pixels is segmented as it is. */
const WHOLE_PIXELS = 1_300_000
/** A larger one is shrunk to at most this many, which is still more detail than matching uses. */
const SHRUNK_PIXELS = 600_000

export function shrinkFactor(width: number, height: number): number {
  checkPixels(width, height)
  return width * height <= WHOLE_PIXELS ? 1 : Math.ceil(Math.sqrt((width * height) / SHRUNK_PIXELS))
}

export function workingSize(width: number, height: number): { width: number; height: number } {
  const factor = shrinkFactor(width, height)
  // Rounded down: a ratio just under a whole number makes a JPEG decoder work at twice the size.
  const side = (length: number) => Math.max(1, Math.floor(length / factor))
  return { width: side(width), height: side(height) }
}

/** Pixels that show the whole of a picture of the given size. */
export function showing({ width, height, data }: Pixels, whole: { width: number; height: number }): Raster {
  const matrix: Matrix = [whole.width / width, 0, 0, whole.height / height, 0, 0]
  return { width, height, data, source: { width: whole.width, height: whole.height, matrix } }
}

/** Checks pixels that may come from anywhere, and brings them to the working size. */
export function rasterOf(pixels: Pixels | Raster): Raster {
  const { width, height, data } = pixels
  const sized = Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0
  if (sized) checkPixels(width, height)
  if (!sized || data?.BYTES_PER_ELEMENT !== 1 || data.length !== 4 * width * height) {
    const found = `The picture is ${width} × ${height} pixels with ${data?.length} values`
    throw new ShapevoteError('invalid-shape', `${found}; expected four bytes (RGBA) a pixel, as in an ImageData.`)
  }
  if ('source' in pixels) return pixels
  const factor = shrinkFactor(width, height)
  const small = factor === 1 ? pixels : shrink(pixels, factor)
  return { ...showing(small, small), source: { width, height, matrix: [factor, 0, 0, factor, 0, 0] } }
}

/** The mean of each block of `factor` × `factor` pixels. */
export function shrink({ width, height, data }: Pixels, factor: number): Pixels {
  const columns = Math.ceil(width / factor)
  const rows = Math.ceil(height / factor)
  const means = new Uint8ClampedArray(4 * columns * rows)
  const words = new DataView(data.buffer, data.byteOffset, data.length)
  for (let row = 0, out = 0; row < rows; row++) {
    const bottom = Math.min(height, (row + 1) * factor)
    for (let column = 0; column < columns; column++, out += 4) {
      const across = Math.min(factor, width - column * factor)
      // Two channels share a sum, in 16 bits each: enough for factors up to 16.
      let redBlue = 0
      let greenAlpha = 0
      for (let y = row * factor; y < bottom; y++) {
        for (let i = 4 * (y * width + column * factor), end = i + 4 * across; i < end; i += 4) {
          const word = words.getInt32(i, true)
          redBlue = (redBlue + (word & 0xff00ff)) | 0
          greenAlpha = (greenAlpha + ((word >> 8) & 0xff00ff)) | 0
        }
      }
      const share = 1 / (across * (bottom - row * factor))
      means[out] = (redBlue & 0xffff) * share
      means[out + 1] = (greenAlpha & 0xffff) * share
      means[out + 2] = (redBlue >>> 16) * share
      means[out + 3] = (greenAlpha >>> 16) * share
    }
  }
  return { width: columns, height: rows, data: means }
}
