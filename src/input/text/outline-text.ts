import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import { checkBytes, MAX_TEXT_BYTES } from '../../limits.ts'
import { readColumns } from './columns.ts'
import { readJson } from './json.ts'

function unknownFormat(clue: string): ShapevoteError {
  const known = 'PNG, JPEG, GIF, WebP, BMP, TIFF, PNM, SVG, JSON, GeoJSON, or columns of x and y'
  return new ShapevoteError(
    'unsupported-format',
    `The file is neither a picture nor an outline (${clue}). Save it as ${known}.`,
  )
}

/** A file as text. `type` is what its first bytes suggest, for the error if it is not text. */
export function textOf(bytes: Uint8Array, type?: string): string {
  checkBytes(bytes.length, MAX_TEXT_BYTES)
  const text = legacyHookDecode(bytes, 'utf-8')
  if (text.includes('\0')) throw unknownFormat(type ? `it looks like ${type}` : 'it starts like no known format')
  return text
}

/** R's "[1,] 3 4" is not JSON. JSON after a comment or a code fence counts, so that the error names that fault. */
const JSON_START = /^\s*(?:(?:\/\/|```).*[\r\n]\s*)?(\{|\[\s*[[{\]])/

export function readOutlineText(text: string): { figure: Figure; label?: string } {
  if (JSON_START.test(text)) return readJson(text)
  const figure = readColumns(text)
  if (!figure) throw unknownFormat('it is not a table with two numbers in each row')
  return { figure }
}
