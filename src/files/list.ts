import { type Failure, toFailure } from '../errors.ts'
import { isNamedAsShape, isStray, isSystemFile } from './clutter.ts'
import { type Folder, type NamedFile, segmentsOf, sharedSegments } from './named-file.ts'

export interface ShapeFile extends NamedFile {
  /** Its path below the folder that all inputs share. */
  id: string
  /** Its label, unless the file holds one. */
  fallbackLabel: string
}

export interface Listing {
  files: ShapeFile[]
  /** The paths of system files and notes that were found in folders. A file given by name is never skipped. */
  skipped: string[]
  /** Zip files that could not be opened. */
  failed: { path: string; error: Failure }[]
}

const naturalOrder = (files: readonly NamedFile[]): NamedFile[] => {
  const { compare } = new Intl.Collator('en', { numeric: true })
  return files.toSorted((a, b) => compare(a.path, b.path))
}

/** The shapes in files, folders and zip files, in the order given, each folder's in natural order. */
export async function listShapeFiles(inputs: readonly (NamedFile | Folder)[]): Promise<Listing> {
  const kept: NamedFile[] = []
  const skipped: string[] = []
  const failed: Listing['failed'] = []

  async function opened(file: NamedFile): Promise<NamedFile | Folder | undefined> {
    if (isNamedAsShape(file)) return file
    try {
      return (await (await import('./zip.ts')).openZip(file)) ?? file
    } catch (error) {
      failed.push({ path: file.path, error: toFailure(error) })
    }
  }

  async function search(folder: Folder, isZip: boolean): Promise<void> {
    const depth = segmentsOf(folder.path).length - Number(isZip)
    for (const file of naturalOrder(folder.files)) {
      if (isSystemFile(segmentsOf(file.path).slice(depth))) {
        skipped.push(file.path)
        continue
      }
      // A zip inside a zip is not opened, since that would get round the limits. It fails when read.
      const found = isZip ? file : await opened(file)
      if (!found) continue
      if ('files' in found) await search(found, true)
      else if (!/\.zip$/i.test(file.path) && (await isStray(file))) skipped.push(file.path)
      else kept.push(file)
    }
  }

  const folders: string[][] = []
  for (const input of inputs) {
    const found = 'files' in input ? input : await opened(input)
    if (!found) continue
    folders.push('files' in found ? segmentsOf(found.path) : segmentsOf(found.path).slice(0, -1))
    if ('files' in found) await search(found, found !== input)
    else kept.push(found)
  }
  return { files: identified(kept, sharedSegments(folders)), skipped, failed }
}

function identified(files: readonly NamedFile[], root: readonly string[]): ShapeFile[] {
  const ids = new Set<string>()
  return files.map((file) => {
    // macOS stores "é" as two characters, which would make it another label than the one typed.
    const names = segmentsOf(file.path.normalize()).slice(root.length)
    if (names.length === 0) names.push('unnamed')
    let id = names.join('/')
    for (let copy = 2; ids.has(id); copy++) id = `${names.join('/')} (${copy})`
    ids.add(id)
    const fallbackLabel = labelOf(names, root.at(-1)?.normalize())
    return { path: file.path, size: file.size, bytes: () => file.bytes(), id, fallbackLabel }
  })
}

function labelOf(names: readonly string[], folder = ''): string {
  const unzipped = (name: string) => name.replace(/(.)\.zip$/i, '$1')
  if (names.length > 1) return unzipped(names[0])
  const stem = names[0].replace(/(.)\.[^.]*$/, '$1')
  return stem.replace(/[-_. ]*(\d+|\(\d+\))$/, '') || unzipped(folder) || stem
}
