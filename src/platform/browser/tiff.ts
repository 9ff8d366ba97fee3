import { inflateSync } from 'fflate'
import { ShapevoteError } from '../../errors.ts'
import { checkPixels } from '../../limits.ts'
import { upright } from '../../raster/upright.ts'
import type { Values } from '../../raster/values.ts'

const TAGS = {
  width: 't256',
  height: 't257',
  bits: 't258',
  compression: 't259',
  colours: 't262',
  stripOffsets: 't273',
  orientation: 't274',
  channels: 't277',
  stripBytes: 't279',
  planes: 't284',
  predictor: 't317',
  tileOffsets: 't324',
  tileBytes: 't325',
  numbers: 't339',
}
type Tags = Partial<Record<keyof typeof TAGS, number>>

const [UNCOMPRESSED, JPEG] = [1, 7]
/** None, the three kinds of fax, LZW, the two codes for Deflate, and PackBits. */
const LOSSLESS = [UNCOMPRESSED, 2, 3, 4, 5, 8, 32946, 32773]
const [WHITE_IS_ZERO, GREY, RGB, PALETTE, CMYK, YCBCR] = [0, 1, 2, 3, 5, 6]
const BIG_TIFF = 43

/** By the sample format (unsigned, signed, float) and the bits a sample. */
const ARRAYS: Record<string, new (buffer: ArrayBuffer) => Values['data']> = {
  '1 8': Uint8Array,
  '1 16': Uint16Array,
  '1 32': Uint32Array,
  '2 8': Int8Array,
  '2 16': Int16Array,
  '2 32': Int32Array,
  '3 32': Float32Array,
  '3 64': Float64Array,
}

const refusal = (kind: string) =>
  new ShapevoteError('unsupported-format', `A ${kind} cannot be read in a browser. Save it as PNG.`)

/** UTIF returns garbage, not an error, for what it cannot read, so that is named here. */
function unreadable(tags: Tags): string | undefined {
  const { compression = UNCOMPRESSED, channels = 1, bits = 1, colours = GREY, numbers = 1, predictor = 1 } = tags
  if (channels > 1 && tags.planes === 2) return 'separate colour planes'
  if (compression === JPEG && channels === 3) return undefined
  if (!LOSSLESS.includes(compression)) return `compression ${compression} on ${channels} channels`
  if (predictor > (bits > 16 ? 1 : 2)) return `predictor ${predictor} on ${bits} bits`
  if (colours === YCBCR) return 'YCbCr colours'
  const isWhole = `${numbers} ${bits}` in ARRAYS
  const isKnown = {
    [WHITE_IS_ZERO]: channels === 1 && [1, 4, 8, 16].includes(bits),
    [GREY]: isWhole ? channels <= 2 : channels === 1 && bits <= 2,
    [RGB]: isWhole && channels <= 4,
    [PALETTE]: bits <= 8,
    [CMYK]: bits === 8 && channels === 4,
  }[colours]
  return isKnown ? undefined : `${channels} channels of ${bits} bits in colour space ${colours}`
}

/** The first page of a TIFF. */
export async function decodeTiff(bytes: Uint8Array): Promise<Values> {
  if (bytes[2] + bytes[3] === BIG_TIFF) throw refusal('BigTIFF')
  // Once bundled, UTIF looks for its inflater under this global name as it loads.
  ;(globalThis as { pako?: unknown }).pako ??= { inflateRaw: (part: Uint8Array) => inflateSync(part) }
  const { default: UTIF } = await import('utif2')
  const file = new Uint8Array(bytes)
  const [page] = UTIF.decode(file.buffer)
  const list = (name: keyof Tags) => (page?.[TAGS[name]] ?? []) as number[]
  const tags: Tags = Object.fromEntries(Object.keys(TAGS).map((name) => [name, list(name as keyof Tags)[0]]))
  const { width, height, channels = 1, bits = 1, numbers = 1, colours = GREY } = tags
  if (!width || !height) throw new Error('it states no size')
  checkPixels(width, height)
  const kind = unreadable(tags)
  if (kind) throw refusal(`TIFF with ${kind}`)
  const [offsets, lengths] =
    TAGS.tileOffsets in page ? [list('tileOffsets'), list('tileBytes')] : [list('stripOffsets'), list('stripBytes')]
  if (offsets.some((offset, i) => offset + lengths[i] > file.length)) throw new Error('its pixels lie past its end')

  UTIF.decodeImage(file.buffer, page)
  const { data } = page
  // UTIF puts 16-bit samples in the machine's order, and leaves longer ones.
  if (bits > 16 && !page.isLE) for (let i = 0; i < data.length; i += bits / 8) data.subarray(i, i + bits / 8).reverse()
  const Numbers = ARRAYS[`${numbers} ${bits}`]
  const values =
    colours === CMYK
      ? { channels: 3, data: rgbOf(data) }
      : Numbers && (colours === GREY || colours === RGB)
        ? { channels, data: new Numbers(data.buffer as ArrayBuffer) }
        : { channels: 4, data: UTIF.toRGBA8(page) }
  return upright({ width, height, ...values }, tags.orientation)
}

function rgbOf(cmyk: Uint8Array): Uint8Array {
  const rgb = new Uint8Array((3 * cmyk.length) / 4)
  for (let i = 0, out = 0; i < cmyk.length; i += 4) {
    for (let c = 0; c < 3; c++) rgb[out++] = ((255 - cmyk[i + c]) * (255 - cmyk[i + 3])) / 255
  }
  return rgb
}
