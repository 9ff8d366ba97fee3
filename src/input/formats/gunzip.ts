import { checkBytes, MAX_TEXT_BYTES } from '../../limits.ts'

/** The text file inside a gzip file, such as an SVGZ. It stops as soon as that is too large. */
export async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const reader = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip')).getReader()
  const parts: BlobPart[] = []
  for (let size = 0, part; !(part = await reader.read()).done; parts.push(part.value)) {
    size += part.value.length
    if (size > MAX_TEXT_BYTES) await reader.cancel()
    checkBytes(size, MAX_TEXT_BYTES, 'Unpacked, the file')
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer())
}
