const [SHORT, RATIONAL] = [3, 5]

/** A number from one of the first two directories of a TIFF, or of the EXIF block that other formats embed. */
export function tiffTag(bytes: Uint8Array, tag: number, isSecond = false): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const isLittle = bytes[0] === 0x49
  const short = (at: number) => (at + 2 <= bytes.length ? view.getUint16(at, isLittle) : NaN)
  const long = (at: number) => (at + 4 <= bytes.length ? view.getUint32(at, isLittle) : NaN)
  const first = short(2) === 42 ? long(4) : NaN
  const directory = isSecond ? long(first + 2 + 12 * short(first)) || NaN : first
  for (let at = directory + 2, end = at + 12 * short(directory); at < end; at += 12) {
    if (short(at) !== tag) continue
    if (short(at + 2) === SHORT) return short(at + 8)
    return short(at + 2) === RATIONAL ? long(long(at + 8)) / long(long(at + 8) + 4) : long(at + 8)
  }
}

const WIDTH = 256

/** Whether a TIFF has a second page, as wide as its first: a thumbnail is narrower. */
export const hasPages = (bytes: Uint8Array): boolean => (tiffTag(bytes, WIDTH, true) ?? NaN) === tiffTag(bytes, WIDTH)
