import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import { checkBytes, checkSpecimens, MAX_TEXT_BYTES } from '../../limits.ts'
import { readColumns } from './columns.ts'
import { readJson } from './json.ts'
import { fieldOf, LABEL_FIELDS, type Specimen } from './specimens.ts'
import { readTps } from './tps.ts'

/** Enough of a text to tell its format, past a title or comments. */
const START_CHARACTERS = 4096

/** How each format starts. Any other text may be columns. */
const FORMATS: [start: RegExp, read: (text: string) => Specimen[] | Promise<Specimen[]>][] = [
  // R's "[1,] 3 4" is not JSON. JSON after a comment or a code fence counts, so that the error names that fault.
  [/^\s*(?:(?:\/\/|```).*[\r\n]\s*)?(\{|\[\s*[[{\]])/, readJson],
  [/^[ \t]*LM3?[ \t]*=[ \t]*\d/im, readTps],
  [/^ *0\s+SECTION\s+2\s/m, async (text) => (await import('./dxf.ts')).readDxf(text)],
]

function unknownFormat(clue: string): ShapevoteError {
  const known = 'PNG, JPEG, GIF, WebP, BMP, TIFF, PNM, SVG, JSON, GeoJSON, TPS, DXF, or columns of x and y'
  return new ShapevoteError(
    'unsupported-format',
    `The file is neither a picture nor an outline (${clue}). Save it as ${known}.`,
  )
}

/** A file as text. `type` is what its first bytes suggest, for the error if it is not text. */
export function textOf(bytes: Uint8Array, type?: string): string {
  checkBytes(bytes.length, MAX_TEXT_BYTES)
  const text = legacyHookDecode(bytes, 'utf-8')
  if (text.startsWith('AutoCAD Binary DXF')) throw unknownFormat('it is a binary DXF, and only ASCII ones are read')
  if (text.includes('\0')) throw unknownFormat(type ? `it looks like ${type}` : 'it starts like no known format')
  return text
}

/** One specimen or more. */
export async function specimensIn(text: string): Promise<Specimen[]> {
  const start = text.trimStart().slice(0, START_CHARACTERS)
  const read = FORMATS.find(([pattern]) => pattern.test(start))?.[1] ?? readColumns
  const specimens = await read(text)
  if (specimens.length === 0) throw unknownFormat('it is not a table with two numbers in each row')
  checkSpecimens(specimens.length)
  return specimens
}

/** The one shape in a text. */
export async function readOutlineText(text: string): Promise<{ figure: Figure; label?: string }> {
  const specimens = await specimensIn(text)
  if (specimens.length > 1) {
    const ways = 'Give it to Batch or the Library in the page, to the command, or to listShapeFiles'
    const message = `The file holds ${specimens.length} specimens, not one shape. ${ways}, which take each in turn.`
    throw new ShapevoteError('ambiguous-file', message)
  }
  const { figure } = specimens[0]
  if (figure instanceof Error) throw figure
  return { figure, label: fieldOf(specimens[0], LABEL_FIELDS) }
}
