import { ShapevoteError, toFailure } from '../errors.ts'
import type { BatchOptions } from '../types.ts'
import { isNamedAsShape, isSystemFile } from './clutter.ts'
import { contentsOf, reasonToSkip, type Contents } from './contents.ts'
import type { LabelTable } from './label-table.ts'
import type { Listing } from './listing.ts'
import { compareNaturally, segmentsOf, sharedSegments, type Folder, type NamedFile } from './named-file.ts'
import type { Zip } from './zip.ts'

export interface Found {
  file: NamedFile
  contents: Contents
  /** The folder that was given, if the file was found in one. */
  given?: string[]
}

interface Search extends Pick<Listing, 'skipped' | 'reasons' | 'labelTables' | 'failed' | 'notices'> {
  found: Found[]
  tables: LabelTable[]
  /** The folder that all inputs share. */
  root: string[]
}

/** The outlines of single files are kept for this much text, to spare a second reading. More would fill the memory. */
const MOST_KEPT_BYTES = 128 * 2 ** 20

/** Sorts what is in files, folders and zip files into shapes, tables of labels, and the rest. */
export async function search(inputs: readonly (NamedFile | Folder)[], options: BatchOptions): Promise<Search> {
  const all: Search = {
    found: [],
    tables: [],
    root: [],
    skipped: [],
    reasons: new Map(),
    labelTables: [],
    failed: [],
    notices: [],
  }
  let [done, total] = [0, inputs.reduce((sum, input) => sum + ('files' in input ? input.files.length : 1), 0)]
  let keptBytes = 0

  function skip({ path }: NamedFile, reason: string): void {
    all.skipped.push(path)
    if (reason) all.reasons.set(path, reason)
  }

  /** Returns the folder that a zip file stands for. */
  async function visit(file: NamedFile, within?: Folder, isZipped = false): Promise<string[] | undefined> {
    if (options.signal?.aborted) throw new ShapevoteError('cancelled', 'Cancelled by its signal.')
    options.onProgress?.(done++, total)
    if (within && isSystemFile(segmentsOf(file.path.slice(within.path.length)))) return void skip(file, '')
    // A zip inside a zip is not opened, since that would get round the limits. It fails when read.
    if (!isZipped && !isNamedAsShape(file)) {
      const { openZip } = await import('./zip.ts')
      const zip = await openZip(file).catch((error) => ({ error: toFailure(error) }))
      if (zip && 'error' in zip) return void all.failed.push({ path: file.path, ...zip })
      if (zip) return visitZip(zip)
    }
    const contents = await contentsOf(file, !within)
    if (contents.table) {
      all.tables.push(contents.table)
      if (contents.table.size > 0) all.labelTables.push(file.path)
      return void skip(file, 'This is a table of labels or results, not a shape.')
    }
    const reason = within && reasonToSkip(file, contents)
    if (reason !== undefined) return void skip(file, reason)
    if (contents.specimens?.length === 1 && (keptBytes += file.size) > MOST_KEPT_BYTES)
      delete contents.specimens[0].figure
    all.found.push({ file, contents, given: isZipped ? undefined : within && segmentsOf(within.path) })
  }

  async function visitFolder(folder: Folder, isZipped: boolean): Promise<void> {
    for (const file of folder.files.toSorted((a, b) => compareNaturally(a.path, b.path)))
      await visit(file, folder, isZipped)
  }

  async function visitZip(zip: Zip): Promise<string[]> {
    if (zip.notice) all.notices.push(zip.notice)
    const before = all.found.length
    total += zip.files.length
    await visitFolder(zip, true)
    // Zipping a folder puts every shape under that folder's name; the archive then stands for that folder.
    const own = segmentsOf(zip.path)
    const shapes = all.found.slice(before).filter(({ contents }) => !contents.error)
    const shared = sharedSegments(shapes.map(({ file }) => segmentsOf(file.path).slice(0, -1)))
    return [...own, ...shared.slice(own.length, own.length + 1)]
  }

  const folders: string[][] = []
  for (const input of inputs) {
    const before = all.found.length
    let folder = segmentsOf(input.path)
    if ('files' in input) await visitFolder(input, false)
    else folder = (await visit(input)) ?? folder.slice(0, -1)
    if (all.found.length > before) folders.push(folder)
  }
  return { ...all, root: sharedSegments(folders) }
}
