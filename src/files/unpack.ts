import { crc32 } from '#platform/checksum'
import type { Entry } from '@zip.js/zip.js/lib/zip-core-custom.js'
import { Inflate } from 'fflate'
import { ShapevoteError } from '../errors.ts'

/** All that unpacking needs. A whole `Entry` takes kilobytes, too much for a large archive, and unpacks slowly. */
export type Packed = Pick<Entry, 'offset' | 'compressedSize' | 'uncompressedSize' | 'compressionMethod' | 'signature'>

const [STORED, DEFLATED] = [0, 8]
const [LOCAL_HEADER_BYTES, NAME_LENGTH_AT, EXTRA_LENGTH_AT] = [30, 26, 28]
/** This much unpacks to 64 MiB at most, so an entry that understates its size is stopped early. */
const STEP_BYTES = 2 ** 16

export async function unpack(archive: Uint8Array, entry: Packed): Promise<Uint8Array> {
  const { offset, compressedSize, uncompressedSize, compressionMethod, signature } = entry
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED) {
    const message = 'The zip file is compressed in an unusual way. Unpack it, and give the folder.'
    throw new ShapevoteError('unsupported-format', message)
  }
  const header = new DataView(archive.buffer, archive.byteOffset + offset, LOCAL_HEADER_BYTES)
  const start =
    offset + LOCAL_HEADER_BYTES + header.getUint16(NAME_LENGTH_AT, true) + header.getUint16(EXTRA_LENGTH_AT, true)
  const packed = archive.subarray(start, start + compressedSize)
  const bytes = new Uint8Array(uncompressedSize)
  if (compressionMethod === STORED) bytes.set(packed)
  else {
    let filled = 0
    const inflate = new Inflate((chunk) => {
      bytes.set(chunk, filled)
      filled += chunk.length
    })
    for (let at = 0; at < packed.length; at += STEP_BYTES) {
      inflate.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length)
    }
  }
  if (crc32(bytes) !== signature) throw new Error('wrong checksum')
  return bytes
}
