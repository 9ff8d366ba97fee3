import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import { isNumeric } from './numbers.ts'
import { quoted, type Row } from './row.ts'
import { headingOf } from './specimens.ts'

/** Which columns hold what. `path` numbers the rings or strokes, and is -1 if none does. */
export interface Layout {
  names: string[]
  x: number
  y: number
  path: number
  kind: Figure['kind']
  isYUp: boolean
}

/** "X", "x (mm)", "pos_x" and "Longitude" name x; "index" does not. */
const X_NAME = /(^|[^a-z])(x|lon|lng|long|longitude|easting)([^a-z]|$)/i
const Y_NAME = /(^|[^a-z])(y|lat|latitude|northing)([^a-z]|$)/i
const PATH_NAME = headingOf('ring|stroke')

const ambiguous = (message: string) => new ShapevoteError('ambiguous-file', message)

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

export function namedLayout(header: Row, cells: string[]): Layout {
  // R's write.table gives the row names no heading.
  const names = cells.length === header.cells.length + 1 && cells.at(-1) ? ['', ...header.cells] : header.cells
  const { x, y } = axesIn(names)
  const unnumbered = (name: string) => name.replace(/[._ ]?\d+/g, '')
  if (names.filter((name) => unnumbered(name) === unnumbered(names[y])).length > 1) {
    const remedy = 'Give one point a row, with a column "specimen" where there are several.'
    throw ambiguous(`${quoted(header)} heads several pairs of x and y. ${remedy}`)
  }
  const path = names.findIndex((name) => PATH_NAME.test(name))
  const kind = /^stroke/i.test(names[path]) ? 'strokes' : 'rings'
  return { names, x, y, path, kind, isYUp: /(^|[^a-z])(lat|northing)/i.test(names[y]) }
}

/** Without names, x and y are the two columns of numbers left when those that count rows or specimens are set aside. */
export function guessedLayout(body: Row[]): Layout {
  const model = body[body.length >> 1].cells
  let columns = model.flatMap((cell, column) => (isNumeric(cell) ? [column] : []))
  if (columns.length < 2) columns = body[0].cells.flatMap((cell, column) => (cell ? [column] : []))
  const counts = (column: number, isNext: (value: number, last: number) => boolean) =>
    body.every(({ cells }, i) => i === 0 || isNext(+cells[column], +body[i - 1].cells[column]))

  // The x of a small outline may rise too, though hardly by one each time.
  if (columns.length === 2 && body.length > 3 && counts(columns[0], (value, last) => value === last + 1)) columns = []
  const isCounter = (column: number) =>
    counts(column, (value, last) => value === last) ||
    counts(column, (value, last) => Number.isInteger(value) && (value >= last || value === +body[0].cells[column]))
  // From the outside in: ids come before x and y, and a constant z after.
  while (columns.length > 2 && counts(columns.at(-1)!, (value, last) => value === last)) columns.pop()
  while (columns.length > 2 && isCounter(columns[0])) columns.shift()
  if (columns.length !== 2) {
    throw ambiguous(`${quoted(body[0])} does not show which numbers are x and y. Head two columns "x" and "y".`)
  }
  return { names: model.map(() => ''), x: columns[0], y: columns[1], path: -1, kind: 'rings', isYUp: false }
}
