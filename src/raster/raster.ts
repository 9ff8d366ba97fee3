import { ShapevoteError } from '../errors.ts'
import type { Matrix, Pixels } from '../types.ts'
import { checkPixels } from '../limits.ts'
import { crop, type Region, type Samples, samplesOf } from './samples.ts'
import { type Instances, levelsOf, type Values } from './values.ts'

/** An upright picture's pixels at the working size. */
export interface Raster extends Pixels {
  /** The picture's own size, and the way from these pixels to its own coordinates. */
  source: { width: number; height: number; matrix: Matrix }
  /** Where these pixels are a smaller copy: the picture at its own size, or at least that region of it. */
  original?: (region?: Region) => Promise<Original>
  /** For a mask that has a value for each object: those values, at the picture's own size. */
  instances?: Instances
  /** The picture's own units a millimetre, if its file says. */
  perMm?: number
  /** Why this may not be all that the file shows. */
  doubt?: string
  /** Whether it was drawn from an SVG, in which every mark is meant. */
  isVector?: boolean
}

/** A picture's own pixels, and where in it they start. */
export type Original = Samples & Region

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

/** The shapes of a camera's frame. */
const FRAMES = [4 / 3, 3 / 2, 16 / 9]

/**
 * A JPEG decodes faster at a fraction of its size, which is all that one large object needs. But many small ones need
 * a second decoding, and those mostly come from a scanner.
 */
export const isWorthPreviewing = (width: number, height: number): boolean =>
  shrinkFactor(width, height) > 1 &&
  FRAMES.some((frame) => Math.abs(Math.max(width / height, height / width) / frame - 1) < 0.01)

/** A smaller copy that a decoder made of a picture of the given size. `decode` gives a region of that in full. */
export function previewOf(
  { width, height, data }: Pixels,
  whole: { width: number; height: number },
  decode: (region: Region) => Promise<Samples>,
): Raster {
  const matrix: Matrix = [whole.width / width, 0, 0, whole.height / height, 0, 0]
  const all = { left: 0, top: 0, width: whole.width, height: whole.height }
  let decoding: Promise<Original> | undefined
  const part = async (region: Region) => ({ ...region, ...(await decode(region)) })
  const original = (region?: Region) => decoding ?? (region ? part(region) : (decoding = part(all)))
  return { width, height, data, source: { width: whole.width, height: whole.height, matrix }, original }
}

function rasterOfSamples(samples: Samples, factor = shrinkFactor(samples.width, samples.height)): Raster {
  const { width, height } = samples
  const source: Raster['source'] = { width, height, matrix: [factor, 0, 0, factor, 0, 0] }
  return {
    ...crop(samples, undefined, factor),
    source,
    ...(factor > 1 && {
      original: async () => ({ left: 0, top: 0, width, height, channels: samples.channels, data: samples.data }),
    }),
  }
}

/** A decoded picture, with a copy at the working size. */
export function rasterOfValues(values: Values): Raster {
  const { samples, instances } = levelsOf(values)
  return { ...rasterOfSamples(samples), instances }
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
  return 'source' in pixels ? pixels : rasterOfValues(samplesOf(pixels))
}

/** The picture in as much detail as `mostPixels` allow: whole, or shrunk by a whole number. */
export async function inDetail(raster: Raster, mostPixels: number): Promise<Raster> {
  if (!raster.original) return raster
  const { width, height } = raster.source
  return rasterOfSamples(await raster.original(), Math.ceil(Math.sqrt((width * height) / mostPixels)))
}
