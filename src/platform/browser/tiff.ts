import { inflateSync } from 'fflate'
import { ShapevoteError } from '../../errors.ts'
import { checkPixels } from '../../limits.ts'
import { type Raster, rasterOf } from '../../raster/raster.ts'
import type { Pixels } from '../../types.ts'

const TAGS = {
  width: 't256',
  height: 't257',
  compression: 't259',
  stripOffsets: 't273',
  orientation: 't274',
  channels: 't277',
  stripBytes: 't279',
  planes: 't284',
  tileOffsets: 't324',
  tileBytes: 't325',
}
const [UNCOMPRESSED, JPEG] = [1, 7]
/** None, the three kinds of fax, LZW, the two codes for Deflate, and PackBits. */
const LOSSLESS = [UNCOMPRESSED, 2, 3, 4, 5, 8, 32946, 32773]

/** The first page of a TIFF. */
export async function decodeTiff(bytes: Uint8Array): Promise<Raster> {
  // Once bundled, UTIF looks for its inflater under this global name as it loads.
  ;(globalThis as { pako?: unknown }).pako ??= { inflateRaw: (part: Uint8Array) => inflateSync(part) }
  const { default: UTIF } = await import('utif2')
  const file = new Uint8Array(bytes)
  const [page] = UTIF.decode(file.buffer)
  const tag = (name: keyof typeof TAGS) => (page?.[TAGS[name]] ?? []) as number[]
  const [[width], [height], [compression = UNCOMPRESSED], [channels = 1]] = [
    tag('width'),
    tag('height'),
    tag('compression'),
    tag('channels'),
  ]
  if (!width || !height) throw new Error('it states no size')
  checkPixels(width, height)

  // UTIF returns garbage, not an error, for what it cannot read.
  const isKnown = LOSSLESS.includes(compression) || (compression === JPEG && channels === 3)
  if (!isKnown || (channels > 1 && tag('planes')[0] === 2)) {
    const kind = isKnown ? 'separate colour planes' : `compression ${compression} on ${channels} channels`
    throw new ShapevoteError('unsupported-format', `A TIFF with ${kind} cannot be read in a browser. Save it as PNG.`)
  }
  const [offsets, lengths] =
    TAGS.tileOffsets in page ? [tag('tileOffsets'), tag('tileBytes')] : [tag('stripOffsets'), tag('stripBytes')]
  if (offsets.some((offset, i) => offset + lengths[i] > file.length)) throw new Error('its pixels lie past its end')
  UTIF.decodeImage(file.buffer, page)
  return rasterOf(upright({ width, height, data: UTIF.toRGBA8(page) }, tag('orientation')[0] ?? 1))
}

/** Orientations 2 to 4 flip the rows or columns; 5 to 8 also swap them. */
function upright(pixels: Pixels, orientation: number): Pixels {
  if (!(orientation >= 2 && orientation <= 8)) return pixels
  const { width, height } = pixels
  const swapped = orientation >= 5
  const flipX = [2, 3, 7, 8].includes(orientation)
  const flipY = [3, 4, 6, 7].includes(orientation)
  const stored = new Uint32Array(pixels.data.buffer)
  const turned = new Uint32Array(width * height)
  for (let y = 0; y < height; y++) {
    const row = (flipY ? height - 1 - y : y) * width
    for (let x = 0; x < width; x++) {
      turned[swapped ? x * height + y : y * width + x] = stored[row + (flipX ? width - 1 - x : x)]
    }
  }
  return { width: swapped ? height : width, height: swapped ? width : height, data: new Uint8Array(turned.buffer) }
}
