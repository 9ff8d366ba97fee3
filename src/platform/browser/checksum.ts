import CRC32 from 'crc-32'

export const crc32 = (bytes: Uint8Array, soFar = 0): number => CRC32.buf(bytes, soFar) >>> 0
