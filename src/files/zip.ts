import { Uint8ArrayReader, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-custom.js'
import { ShapevoteError } from '../errors.ts'
import { orDamaged } from '../input/formats/damaged.ts'
import { mediaTypeOf } from '../platform/headers/sniff.ts'
import { checkBytes, MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_FILE_BYTES, MAX_TEXT_BYTES } from '../limits.ts'
import { type Folder, type NamedFile, segmentsOf } from './named-file.ts'

/** Office documents are zip files too, and hold one of these. */
const DOCUMENT_PARTS = new Set(['[Content_Types].xml', 'META-INF/manifest.xml'])
/** Odd names do no harm, since nothing is written to disk. */
const READING = { useWebWorkers: false, checkSignature: true, filenameValidation: 'tolerant' } as const

/**
 * A zip archive as a folder, or undefined for any other file. The limits are checked against its table of contents;
 * an entry is unpacked when asked for, and no further than its stated size.
 */
export async function openZip(file: NamedFile): Promise<(Folder & { notice?: string }) | undefined> {
  const isNamedZip = /\.zip$/i.test(file.path)
  if (!isNamedZip && file.size > MAX_TEXT_BYTES) return undefined
  checkBytes(file.size, MAX_ARCHIVE_BYTES, 'The zip file')
  const bytes = await orDamaged('chosen', file.bytes())
  if (mediaTypeOf(bytes) !== 'application/zip') return undefined
  const reader = new ZipReader(new Uint8ArrayReader(bytes), READING)
  // The count is known from the first entry on, and each entry takes kilobytes.
  const count = await orDamaged('zip', countOf(reader))
  if (count > MAX_ARCHIVE_FILES) {
    throw new ShapevoteError(
      'too-large',
      `The zip file holds ${count} files; the limit is ${MAX_ARCHIVE_FILES}. Split it.`,
    )
  }
  const entries = (await orDamaged('zip', reader.getEntries())).filter((entry) => !entry.directory)
  if (entries.some(({ filename }) => DOCUMENT_PARTS.has(filename))) return undefined
  if (entries.some(({ encrypted }) => encrypted)) {
    throw new ShapevoteError('unsupported-format', 'The zip file has a password. Unpack it, and give the folder.')
  }
  const unpacked = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0)
  checkBytes(unpacked, MAX_ARCHIVE_BYTES, 'Unpacked, the zip file')
  for (const entry of entries) checkBytes(entry.uncompressedSize, MAX_FILE_BYTES, `Unpacked, ${entry.filename}`)

  // Some Windows tools write backslashes.
  const names = entries.map(({ filename }) =>
    segmentsOf(filename.replaceAll('\\', '/')).filter((part) => part !== '..'),
  )
  const files = entries.map((entry, i) => ({
    path: [file.path, ...names[i]].join('/'),
    size: entry.uncompressedSize,
    bytes: async () => new Uint8Array(await orDamaged('zip', entry.arrayBuffer())),
  }))
  return { path: file.path, files, notice: encodingNotice(file, entries) }
}

async function countOf(reader: ZipReader<unknown>): Promise<number> {
  let count = 0
  await reader.getEntriesGenerator({ onprogress: (_, total) => void (count = total) }).next()
  return count
}

/** Old Windows tools write names in the code page of their country, and do not say which. */
function encodingNotice({ path }: NamedFile, entries: Entry[]): string | undefined {
  const utf8 = new TextDecoder()
  const guessed = entries.find((entry) => !entry.filenameUTF8 && entry.filename !== utf8.decode(entry.rawFilename))
  if (!guessed) return undefined
  const found = `${segmentsOf(path).at(-1)} does not say how its names are encoded, so they were read as Western European`
  return `${found}, as in "${guessed.filename}". If that is garbled, unpack it and give the folder.`
}
