const [SHORT, RATIONAL] = [3, 5]

/** A number from the first directory of a TIFF, or of the EXIF block that other formats embed. */
export function tiffTag(bytes: Uint8Array, tag: number): number | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const isLittle = bytes[0] === 0x49
  const short = (at: number) => (at + 2 <= bytes.length ? view.getUint16(at, isLittle) : NaN)
  const long = (at: number) => (at + 4 <= bytes.length ? view.getUint32(at, isLittle) : NaN)
  const directory = short(2) === 42 ? long(4) : NaN
  for (let at = directory + 2, end = at + 12 * short(directory); at < end; at += 12) {
    if (short(at) !== tag) continue
    if (short(at + 2) === SHORT) return short(at + 8)
    return short(at + 2) === RATIONAL ? long(long(at + 8)) / long(long(at + 8) + 4) : long(at + 8)
  }
}
