import { tiffTag } from './tiff-tag.ts'

const MM_AN_INCH = 25.4
const [X_RESOLUTION, RESOLUTION_UNIT] = [282, 296]

/** In millimetres, by TIFF's code for the unit. JFIF's is one less. */
const UNITS: Record<number, number> = { 2: MM_AN_INCH, 3: 10 }

const ofTiff = (bytes: Uint8Array) =>
  (tiffTag(bytes, X_RESOLUTION) ?? NaN) / UNITS[tiffTag(bytes, RESOLUTION_UNIT) ?? 2]

/** Each may throw a RangeError where it reads past the end. */
const PER_MM: Record<string, (view: DataView, bytes: Uint8Array) => number | undefined> = {
  'image/png'(view) {
    const [PHYS, IDAT] = [0x70485973, 0x49444154]
    for (let at = 8; view.getUint32(at + 4) !== IDAT; at += 12 + view.getUint32(at)) {
      if (view.getUint32(at + 4) === PHYS && view.getUint8(at + 16) === 1) return view.getUint32(at + 8) / 1000
    }
  },

  'image/jpeg'(view, bytes) {
    const [JFIF, EXIF] = [0x4a464946, 0x45786966]
    for (let at = 2; view.getUint16(at) >= 0xffe0; at += 2 + view.getUint16(at + 2)) {
      const name = view.getUint32(at + 4)
      if (name === JFIF && bytes[at + 11] > 0) return view.getUint16(at + 12) / UNITS[bytes[at + 11] + 1]
      if (name === EXIF) return ofTiff(bytes.subarray(at + 10))
    }
  },

  'image/tiff': (_, bytes) => ofTiff(bytes),
  'image/bmp': (view) => (view.getUint32(14, true) >= 40 ? view.getUint32(38, true) / 1000 : undefined),
}

/** Pixels a millimetre, if the file says. Many programs write 72 or 96 an inch whatever the picture shows. */
export function statedResolution(bytes: Uint8Array, type: string): number | undefined {
  try {
    const perMm = PER_MM[type]?.(new DataView(bytes.buffer, bytes.byteOffset, bytes.length), bytes)
    return perMm && Number.isFinite(perMm) ? perMm : undefined
  } catch {
    return undefined
  }
}
