import { tiffTag } from './tiff-tag.ts'

const EXIF = 0x45584946
const [FLAGS_BYTE, HAS_EXIF] = [20, 8]
const ORIENTATION = 274

/** Browsers differ on whether they turn a WebP upright. This gives one that none will turn, and the turn it needs. */
export function withoutOrientation(bytes: Uint8Array): { file: Uint8Array; orientation?: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  for (let at = 12; at + 8 < bytes.length; at += 8 + 2 * Math.ceil(view.getUint32(at + 4, true) / 2)) {
    if (view.getUint32(at) !== EXIF) continue
    const file = new Uint8Array(bytes).fill(0x20, at, at + 4)
    file[FLAGS_BYTE] &= ~HAS_EXIF
    // Some programs keep JPEG's "Exif\0\0" before the block.
    return { file, orientation: tiffTag(bytes.subarray(at + (bytes[at + 8] === 0x45 ? 14 : 8)), ORIENTATION) }
  }
  return { file: bytes }
}
