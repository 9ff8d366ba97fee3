import { Uint8ArrayReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-custom.js'
import { ShapevoteError } from '../errors.ts'
import { orDamaged } from '../input/formats/damaged.ts'
import { mediaTypeOf } from '../platform/headers/sniff.ts'
import { checkBytes, MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_FILE_BYTES, MAX_TEXT_BYTES } from '../limits.ts'
import { unpack, type Packed } from './unpack.ts'
import { type Folder, type NamedFile, segmentsOf } from './named-file.ts'

/** Office documents are zip files too, and hold one of these. */
const DOCUMENT_PARTS = new Set(['[Content_Types].xml', 'META-INF/manifest.xml'])
/** Odd names do no harm, since nothing is written to disk. */
const READING = { useWebWorkers: false, filenameValidation: 'tolerant' } as const
const UTF8 = new TextDecoder()

export interface Zip extends Folder {
  files: NamedFile[]
  /** Why its names may be garbled. */
  notice?: string
}

/**
 * A zip archive as a folder, or undefined for any other file. The limits are checked against its table of contents;
 * an entry is unpacked when asked for, and no further than its stated size.
 */
export async function openZip(file: NamedFile): Promise<Zip | undefined> {
  const isNamedZip = /\.zip$/i.test(file.path)
  if (!isNamedZip && file.size > MAX_TEXT_BYTES) return undefined
  checkBytes(file.size, MAX_ARCHIVE_BYTES, 'The zip file')
  const bytes = await orDamaged('chosen', file.bytes())
  if (mediaTypeOf(bytes) !== 'application/zip') return undefined
  return orDamaged('zip', listEntries(file.path, bytes))
}

async function listEntries(path: string, archive: Uint8Array): Promise<Zip | undefined> {
  const zip: Zip = { path, files: [] }
  const reader = new ZipReader(new Uint8ArrayReader(archive), READING)
  let [count, unpacked] = [0, 0]
  for await (const entry of reader.getEntriesGenerator({ onprogress: (_, total) => void (count = total) })) {
    checkCount(count)
    const { filename, offset, compressedSize, uncompressedSize, compressionMethod, signature } = entry
    if (DOCUMENT_PARTS.has(filename)) return undefined
    if (entry.directory) continue
    if (entry.encrypted) {
      throw new ShapevoteError('unsupported-format', 'The zip file has a password. Unpack it, and give the folder.')
    }
    checkBytes((unpacked += uncompressedSize), MAX_ARCHIVE_BYTES, 'Unpacked, the zip file')
    checkBytes(uncompressedSize, MAX_FILE_BYTES, `Unpacked, ${filename}`)
    zip.notice ??= encodingNotice(path, entry)
    // Some Windows tools write backslashes.
    const names = segmentsOf(filename.replaceAll('\\', '/')).filter((name) => name !== '..')
    const packed = { offset, compressedSize, uncompressedSize, compressionMethod, signature }
    zip.files.push(fileIn(archive, [path, ...names].join('/'), packed))
  }
  return zip
}

const fileIn = (archive: Uint8Array, path: string, packed: Packed): NamedFile => ({
  path,
  size: packed.uncompressedSize,
  bytes: () => orDamaged('zip', unpack(archive, packed)),
})

function checkCount(count: number): void {
  if (count <= MAX_ARCHIVE_FILES) return
  const found = `The zip file holds ${count} files`
  throw new ShapevoteError('too-large', `${found}; the limit is ${MAX_ARCHIVE_FILES}. Split it.`)
}

/** Old Windows tools write names in the code page of their country, and do not say which. */
function encodingNotice(path: string, { filename, filenameUTF8, rawFilename }: Entry): string | undefined {
  if (filenameUTF8 || filename === UTF8.decode(rawFilename)) return undefined
  const found = `${segmentsOf(path).at(-1)} does not say how its names are encoded, so they were read as Western European`
  return `${found}, as in "${filename}". If that is garbled, unpack it and give the folder.`
}
