import { bmpEnd } from './bmp.ts'
import { gifPictureEnds } from './frames.ts'
import { mediaTypeOf } from './sniff.ts'

/** Whether the first picture ends within the file. Each may throw a RangeError where it reads past the end. */
const IS_WHOLE: Record<string, (view: DataView, bytes: Uint8Array) => boolean> = {
  'image/png'(view) {
    const IEND = 0x49454e44
    for (let at = 8; ; at += 12 + view.getUint32(at)) if (view.getUint32(at + 4) === IEND) return true
  },

  'image/jpeg'(view, bytes) {
    const [SCAN, END] = [0xda, 0xd9]
    // Segments before the scan are stepped over, since a thumbnail in one has an end marker of its own.
    let at = 2
    for (let marker; (marker = view.getUint8(at + 1)) !== SCAN || bytes[at] !== 0xff;) {
      at += bytes[at] === 0xff && marker !== 0xff && marker !== 0 ? 2 + view.getUint16(at + 2) : 1
    }
    while ((at = bytes.indexOf(0xff, at + 1)) >= 0) if (bytes[at + 1] === END) return true
    return false
  },

  'image/gif': (view) => !gifPictureEnds(view).next().done,

  'image/webp': (view, bytes) => 8 + view.getUint32(4, true) <= bytes.length,

  'image/bmp': (_, bytes) => bmpEnd(bytes) <= bytes.length,
}

/** The HTML standard lets a browser decode part of a picture without an error, and Firefox does. */
export function isCutShort(bytes: Uint8Array): boolean {
  const isWhole = IS_WHOLE[mediaTypeOf(bytes) ?? '']
  try {
    return isWhole?.(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), bytes) === false
  } catch {
    return true
  }
}
