import { hasPages } from './tiff-tag.ts'

/** Where each picture of a GIF ends. Throws a RangeError if the file ends first. */
export function* gifPictureEnds(view: DataView): Generator<number> {
  const [EXTENSION, PICTURE, TRAILER] = [0x21, 0x2c, 0x3b]
  const paletteBytes = (flags: number) => (flags & 0x80 ? 6 << (flags & 7) : 0)
  for (let at = 13 + paletteBytes(view.getUint8(10)), kind; (kind = view.getUint8(at)) !== TRAILER; at++) {
    if (kind !== EXTENSION && kind !== PICTURE) continue
    at += kind === EXTENSION ? 2 : 11 + paletteBytes(view.getUint8(at + 9))
    while (view.getUint8(at) > 0) at += 1 + view.getUint8(at)
    if (kind === PICTURE) yield at
  }
}

/** Each may throw a RangeError where it reads past the end. */
const HAS_MORE: Record<string, (view: DataView, bytes: Uint8Array) => boolean> = {
  'image/tiff': (_, bytes) => hasPages(bytes),

  'image/gif'(view) {
    const [, second] = gifPictureEnds(view)
    return second !== undefined
  },

  'image/png'(view) {
    const [ANIMATION, PIXELS] = [0x6163544c, 0x49444154]
    for (let at = 8; view.getUint32(at + 4) !== PIXELS; at += 12 + view.getUint32(at)) {
      if (view.getUint32(at + 4) === ANIMATION) return view.getUint32(at + 8) > 1
    }
    return false
  },

  'image/webp'(view) {
    const FRAME = 0x414e4d46
    let frames = 0
    for (let at = 12; at < view.byteLength && frames < 2; at += 8 + 2 * Math.ceil(view.getUint32(at + 4, true) / 2)) {
      frames += +(view.getUint32(at) === FRAME)
    }
    return frames > 1
  },
}

/** Whether a file of this media type has further pages or frames after its first. */
export function hasMorePictures(bytes: Uint8Array, type: string): boolean {
  try {
    return HAS_MORE[type]?.(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), bytes) ?? false
  } catch {
    return false
  }
}
