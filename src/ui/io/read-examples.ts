import type { Listing, ShapeFile } from '../../files.ts'
import type { BatchOptions, Entry, Matcher } from '../../index.ts'
import { readPacked, type Packed } from '../../inspect.ts'
import { pathOf, readFiles, type Leftovers } from './read-files.ts'

export interface FileExample extends Entry {
  path: string
  shape: Packed
  /** Whether its picture held other objects too. */
  isCrowded: boolean
}

/** The labelled shapes of a listing, ready for `add`. */
export async function readExamples(
  matcher: Matcher,
  { files, failed, skipped, reasons }: Listing,
  options: Required<BatchOptions>,
): Promise<{ examples: FileExample[]; leftovers: Leftovers }> {
  async function read(file: ShapeFile): Promise<FileExample> {
    const { shape, objects, picture, doubt } = await readPacked(matcher, await file.shape())
    if (doubt) leftovers.doubts.push({ path: pathOf(file), doubt })
    return { id: file.id, label: file.label, path: pathOf(file), shape, isCrowded: !!picture && objects.length > 1 }
  }
  const examples: FileExample[] = []
  const leftovers = { failed: [...failed], skipped, reasons, doubts: [] as NonNullable<Leftovers['doubts']> }
  for await (const group of readFiles(files, read, options)) {
    examples.push(...group.results)
    leftovers.failed.push(...group.failed)
  }
  return { examples, leftovers }
}
