const OS2_HEADER_BYTES = 12

/** The size in a BMP's header, so that it can be checked before decoding. */
export function bmpSize(bytes: Uint8Array): { width: number; height: number } {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  return view.getUint32(14, true) === OS2_HEADER_BYTES
    ? { width: view.getUint16(18, true), height: view.getUint16(20, true) }
    : { width: view.getUint32(18, true), height: Math.abs(view.getInt32(22, true)) }
}
