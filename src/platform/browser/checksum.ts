import CRC32 from 'crc-32'

export const crc32 = (bytes: Uint8Array): number => CRC32.buf(bytes) >>> 0
