import { ShapevoteError } from '../errors.ts'
import type { Matrix, Pixels } from '../types.ts'
import { checkPixels } from '../limits.ts'
import { crop, type Samples, samplesOf } from './samples.ts'

/** An upright picture's pixels at the working size. */
export interface Raster extends Pixels {
  /** The picture's own size, and the way from these pixels to its own coordinates. */
  source: { width: number; height: number; matrix: Matrix }
  /** Where these pixels are a smaller copy: the picture at its own size. It is decoded once, when first asked for. */
  original?: () => Promise<Samples>
}

/** An SVG document that asks to be drawn at exactly `width` × `height` pixels. */
export interface SizedSvg extends Omit<Raster, 'data'> {
  text: string
}

/** A picture of up to this many pixels is segmented as it is. */
const WHOLE_PIXELS = 1_300_000
/** A larger one is shrunk to at most this many, which is enough to find its objects. */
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

/** A smaller copy that a decoder made of a picture of the given size, which `decode` gives in full. */
export function previewOf(
  { width, height, data }: Pixels,
  whole: { width: number; height: number },
  decode: () => Promise<Samples>,
): Raster {
  const matrix: Matrix = [whole.width / width, 0, 0, whole.height / height, 0, 0]
  let decoding: Promise<Samples> | undefined
  const original = () => (decoding ??= decode())
  return { width, height, data, source: { width: whole.width, height: whole.height, matrix }, original }
}

/** A decoded picture, with a copy at the working size. */
export function rasterOfSamples(samples: Samples, factor = shrinkFactor(samples.width, samples.height)): Raster {
  const { width, height } = samples
  const source: Raster['source'] = { width, height, matrix: [factor, 0, 0, factor, 0, 0] }
  return { ...crop(samples, undefined, factor), source, ...(factor > 1 && { original: async () => samples }) }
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
  return 'source' in pixels ? pixels : rasterOfSamples(samplesOf(pixels))
}

/** The picture in as much detail as `mostPixels` allow: whole, or shrunk by a whole number. */
export async function inDetail(raster: Raster, mostPixels: number): Promise<Raster> {
  if (!raster.original) return raster
  const { width, height } = raster.source
  return rasterOfSamples(await raster.original(), Math.ceil(Math.sqrt((width * height) / mostPixels)))
}
