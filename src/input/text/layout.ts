import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import { isNumeric } from './numbers.ts'
import { quoted, type Row } from './row.ts'

/** Which columns hold what. `path` numbers the rings or strokes. */
export interface Layout {
  x: number
  y: number
  path?: number
  kind: Figure['kind']
}

/** "X", "x (mm)", "pos_x" and "Longitude" name x; "index" does not. */
const X_NAME = /(^|[^a-z])(x|lon|lng|long|longitude)([^a-z]|$)/i
const Y_NAME = /(^|[^a-z])(y|lat|latitude)([^a-z]|$)/i

function axesIn(names: string[]): { x: number; y: number } {
  const named = (exact: string, pattern: RegExp) => {
    // The last, since R calls a nameless index column "X".
    const column = names.findLastIndex((name) => name.toLowerCase() === exact)
    return column >= 0 ? column : names.findIndex((name) => pattern.test(name))
  }
  return { x: named('x', X_NAME), y: named('y', Y_NAME) }
}

export function namesAxes(names: string[]): boolean {
  const { x, y } = axesIn(names)
  return x >= 0 && y >= 0 && x !== y
}

export function namedLayout(header: string[], cells: string[]): Layout {
  // R's write.table gives the row names no heading.
  const names = cells.length === header.length + 1 && cells.at(-1) ? ['', ...header] : header
  const path = names.findIndex((name) => /^(ring|stroke)$/i.test(name))
  return { ...axesIn(names), path, kind: names[path]?.toLowerCase() === 'stroke' ? 'strokes' : 'rings' }
}

/** Without names, x and y are the two columns of numbers left when a row counter and constants are set aside. */
export function guessedLayout(body: Row[]): Layout {
  const values = (column: number) => body.map(({ cells }) => cells[column])
  let columns = body[body.length >> 1].cells.flatMap((cell, column) => (isNumeric(cell) ? [column] : []))
  if (columns.length < 2) columns = body[0].cells.flatMap((cell, column) => (cell ? [column] : []))
  // With rows deleted a counter only rises; but where just two columns are left, so may the x of a true outline.
  const step = columns.length > 2 ? Infinity : 1
  const counts = (cell: string, i: number, cells: string[]) =>
    /^\d+$/.test(cell) && (i === 0 || (+cell > +cells[i - 1] && +cell <= +cells[i - 1] + step))
  if ((columns.length > 2 || body.length > 4) && values(columns[0]).every(counts)) columns = columns.slice(1)
  if (columns.length > 2) columns = columns.filter((column) => new Set(values(column)).size > 1)
  if (columns.length === 2) return { x: columns[0], y: columns[1], kind: 'rings' }
  const message = `${quoted(body[0])} does not show which numbers are x and y. Head two columns "x" and "y".`
  throw new ShapevoteError('ambiguous-file', message)
}
