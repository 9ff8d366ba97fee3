import { ShapevoteError } from '../../errors.ts'
import { checkBytes } from '../../limits.ts'
import type { Raster } from '../../raster/raster.ts'
import type { Content } from '../read-shape.ts'
import { orDamaged } from './damaged.ts'
import { statedResolution } from '../../platform/headers/resolution.ts'
import { hasMorePictures } from '../../platform/headers/frames.ts'
import { mediaTypeOf } from '../../platform/headers/sniff.ts'

type Decoder = (bytes: Uint8Array) => Promise<Raster>

const platform = () => import('#platform/pictures')
const common: Decoder = async (bytes) => (await platform()).decodeCommon(bytes)

const PICTURES: Record<string, { name: string; decode: Decoder }> = {
  'image/png': { name: 'PNG', decode: common },
  'image/jpeg': { name: 'JPEG', decode: common },
  'image/gif': { name: 'GIF', decode: common },
  'image/webp': { name: 'WebP', decode: common },
  'image/avif': { name: 'AVIF', decode: common },
  'image/bmp': { name: 'BMP', decode: async (bytes) => (await platform()).decodeBmp(bytes) },
  'image/tiff': { name: 'TIFF', decode: async (bytes) => (await platform()).decodeTiff(bytes) },
  'image/x-portable-anymap': { name: 'PNM', decode: async (bytes) => (await import('./pnm.ts')).decodePnm(bytes) },
}

const REFUSALS: Record<string, string> = {
  'image/heif': 'HEIC pictures cannot be read. Export it as JPEG; on an iPhone, set the camera to Most Compatible.',
  'image/avif-sequence': 'An animated AVIF cannot be read. Export one frame as PNG.',
  'application/pdf': 'PDF files cannot be read. Export the page as PNG or SVG.',
  'application/postscript': 'PostScript and EPS files cannot be read. Export the drawing as PNG or SVG.',
  'application/x-photoshop': 'Photoshop (PSD) files cannot be read. Export the picture as PNG.',
  'image/x-icon': 'ICO files cannot be read. Export the icon as PNG.',
  'application/x-shapevote':
    'This is a library, not a shape. Give it to the command with -l, to the page with Import, or to createMatcher.',
  'application/zip':
    'This is a zip archive or an office document (XLSX, ODS), not one shape. Unpack it, or save the sheet as CSV.',
}

/** Tells a file's format from its content, and returns the way to read it. No pixels are decoded until then. */
export async function identify(bytes: Uint8Array): Promise<() => Promise<Content>> {
  const type = mediaTypeOf(bytes) ?? ''
  if (type in REFUSALS) throw new ShapevoteError('unsupported-format', REFUSALS[type])
  if (type in PICTURES) {
    const { name, decode } = PICTURES[type]
    const several = `The ${name} has several ${name === 'TIFF' ? 'pages' : 'frames'}, and only the first was read.`
    const doubt = hasMorePictures(bytes, type) ? several : undefined
    return async () => ({ ...(await orDamaged(name, decode(bytes))), perMm: statedResolution(bytes, type), doubt })
  }

  const { textOf, readOutlineText } = await import('../text/outline-text.ts')
  const { isSvg } = await import('./svg.ts')
  const isPacked = type === 'application/gzip'
  const text = textOf(isPacked ? await orDamaged('gzip', (await import('./gunzip.ts')).gunzip(bytes)) : bytes, type)
  if (isSvg(text)) return async () => orDamaged('SVG', (await import('./svg/read-svg.ts')).readSvg(text))
  if (isPacked) throw new ShapevoteError('unsupported-format', 'This gzip file is not an SVGZ. Unpack it.')
  const outline = await readOutlineText(text)
  return async () => outline
}

export async function decode(file: Blob | ArrayBuffer | Uint8Array): Promise<Content> {
  const read = await identify(await bytesOf(file))
  return read()
}

async function bytesOf(file: Blob | ArrayBuffer | Uint8Array): Promise<Uint8Array> {
  const size = file instanceof Blob ? file.size : file.byteLength
  if (size === 0) throw new ShapevoteError('unreadable-file', 'The file is empty. Save or copy it again.')
  checkBytes(size)
  if (file instanceof Uint8Array) return file
  return new Uint8Array(file instanceof Blob ? await orDamaged('chosen', file.arrayBuffer()) : file)
}
