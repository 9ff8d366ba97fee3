import { unzipRaw } from 'unzipit'
import { ShapevoteError } from '../errors.ts'
import { orDamaged } from '../input/formats/damaged.ts'
import { mediaTypeOf } from '../input/formats/sniff.ts'
import { checkBytes, MAX_ARCHIVE_BYTES, MAX_ARCHIVE_FILES, MAX_FILE_BYTES, MAX_TEXT_BYTES } from '../input/limits.ts'
import { isSystemFile } from './clutter.ts'
import { type Folder, type NamedFile, segmentsOf, sharedSegments } from './named-file.ts'

/** Office documents are zip files too, and hold one of these. */
const DOCUMENT_PARTS = new Set(['[Content_Types].xml', 'META-INF/manifest.xml'])

/**
 * A zip archive as a folder, or undefined for any other file. The limits are checked against its table of contents;
 * an entry is unpacked when asked for, and no further than its stated size.
 */
export async function openZip(file: NamedFile): Promise<Folder | undefined> {
  const isNamedZip = /\.zip$/i.test(file.path)
  if (!isNamedZip && file.size > MAX_TEXT_BYTES) return undefined
  checkBytes(file.size, MAX_ARCHIVE_BYTES, 'The zip file')
  const bytes = await orDamaged('chosen', file.bytes())
  if (mediaTypeOf(bytes) !== 'application/zip') return undefined
  const entries = (await orDamaged('zip', unzipRaw(bytes))).entries.filter((entry) => !entry.isDirectory)
  if (entries.some(({ name }) => DOCUMENT_PARTS.has(name))) return undefined

  if (entries.length > MAX_ARCHIVE_FILES) {
    const found = `The zip file holds ${entries.length} files`
    throw new ShapevoteError('too-large', `${found}; the limit is ${MAX_ARCHIVE_FILES}. Split it.`)
  }
  if (entries.some(({ encrypted }) => encrypted)) {
    throw new ShapevoteError('unsupported-format', 'The zip file has a password. Unpack it, and give the folder.')
  }
  const unpacked = entries.reduce((sum, { size }) => sum + size, 0)
  checkBytes(unpacked, MAX_ARCHIVE_BYTES, 'Unpacked, the zip file')
  for (const { name, size } of entries) checkBytes(size, MAX_FILE_BYTES, `Unpacked, ${name}`)

  // Some Windows tools write backslashes.
  const names = entries.map(({ name }) => segmentsOf(name.replaceAll('\\', '/')).filter((part) => part !== '..'))
  const files = entries.map((entry, i) => ({
    path: [file.path, ...names[i]].join('/'),
    size: entry.size,
    bytes: async () => new Uint8Array(await orDamaged('zip', entry.arrayBuffer())),
  }))
  // Zipping a folder puts everything under that folder's name; the archive then stands for that folder.
  const top = sharedSegments(names.filter((parts) => !isSystemFile(parts)).map((parts) => parts.slice(0, -1)))
  return { path: [file.path, ...top.slice(0, 1)].join('/'), files }
}
