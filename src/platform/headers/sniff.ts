import { filetypemime } from 'magic-bytes.js'

/** Every signature that matters lies within this many bytes. */
const SIGNATURE_BYTES = 32

/** The media type that a file's first bytes announce, if any. */
export function mediaTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_BYTES))
  if (start.startsWith('SHAPEVOTE\r\n\x1a')) return 'application/x-shapevote'
  // magic-bytes knows neither Netpbm nor BigTIFF, and takes any text that starts with "BM" for a bitmap.
  if (/^P[1-6](\s*#|\s+\d)/.test(start)) return 'image/x-portable-anymap'
  if (start.startsWith('II+\0') || start.startsWith('MM\0+')) return 'image/tiff'
  // It takes an animated AVIF for a video.
  if (/^.{4}ftyp(.{4})*avis/s.test(start)) return 'image/avif-sequence'
  const [type] = filetypemime(bytes.subarray(0, SIGNATURE_BYTES))
  return type === 'image/bmp' && bytes[17] !== 0 ? undefined : type
}
