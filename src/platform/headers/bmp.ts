const OS2_HEADER_BYTES = 12

/** The size in a BMP's header, so that it can be checked before decoding. */
export function bmpSize(bytes: Uint8Array): { width: number; height: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  return view.getUint32(14, true) === OS2_HEADER_BYTES
    ? { width: view.getUint16(18, true), height: view.getUint16(20, true) }
    : { width: view.getUint32(18, true), height: Math.abs(view.getInt32(22, true)) }
}

const RUN_LENGTH_CODINGS = [1, 2]

/** Where a BMP's pixels end, not counting the padding of the last row. */
export function bmpEnd(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  const start = view.getUint32(10, true)
  const isOs2 = view.getUint32(14, true) === OS2_HEADER_BYTES
  if (!isOs2 && RUN_LENGTH_CODINGS.includes(view.getUint32(30, true))) return start + view.getUint32(34, true)
  const { width, height } = bmpSize(bytes)
  const rowBits = width * view.getUint16(isOs2 ? 24 : 28, true)
  return start + 4 * Math.ceil(rowBits / 32) * (height - 1) + Math.ceil(rowBits / 8)
}
