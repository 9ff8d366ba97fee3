import { ShapevoteError } from '../errors.ts'
import type { Specimen } from '../input/text/specimens.ts'
import { MAX_TEXT_BYTES } from '../limits.ts'
import { isNamedAsForeign, isNamedAsPicture, isNamedAsShape } from './clutter.ts'
import type { LabelTable } from './label-table.ts'
import type { NamedFile } from './named-file.ts'

/** What a file turned out to hold. A picture, which is not decoded until it is needed, has none of these. */
export interface Contents {
  /** A file's only specimen may be without its figure, and is then read again. */
  specimens?: (Omit<Specimen, 'figure'> & Partial<Specimen>)[]
  table?: LabelTable
  error?: ShapevoteError
}

const UNKNOWN_FORMAT = 'The file is of no format that can be read. Export it as PNG, SVG or CSV.'

/** `isGiven` says that the user named the file, and did not just have it in a folder. */
export async function contentsOf(file: NamedFile, isGiven: boolean): Promise<Contents> {
  if (isNamedAsPicture(file)) return {}
  if (file.size === 0 || file.size > MAX_TEXT_BYTES) {
    return isNamedAsShape(file) || isGiven ? {} : { error: new ShapevoteError('unsupported-format', UNKNOWN_FORMAT) }
  }
  const { readContents } = await import('./read-contents.ts')
  try {
    return await readContents(await file.bytes())
  } catch (cause) {
    if (cause instanceof ShapevoteError) return { error: cause }
    return { error: new ShapevoteError('unreadable-file', `The file cannot be read (${cause}).`, { cause }) }
  }
}

/** Why a file that was found in a folder is left out: empty for a mere note. Undefined if it was meant as a shape. */
export function reasonToSkip(file: NamedFile, { error }: Contents): string | undefined {
  if (!error || isNamedAsShape(file) || /\.zip$/i.test(file.path)) return undefined
  // Notes with figures in them look like this, and so do the boxes that annotation tools write beside pictures.
  if (error.code === 'ambiguous-file') return error.message
  if (error.code !== 'unsupported-format') return undefined
  return isNamedAsForeign(file) ? error.message : ''
}
