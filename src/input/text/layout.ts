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

const word = (words: string) => new RegExp(`(^|[^a-z])(${words})(coord[a-z]*|pos[a-z]*)?([^a-z]|$)`, 'i')
/** Names for the axes, in order of trust. "x (mm)", "PosX" and "xcoord" name x; "index" does not. */
const AXES = [
  { x: /^x[._ ]?\d*$/i, y: /^y[._ ]?\d*$/i, isYUp: false },
  { x: word('lon|lng|long|longitude|easting'), y: word('lat|latitude|northing'), isYUp: true },
  { x: word('x'), y: word('y'), isYUp: false },
  // As scikit-image and napari write them.
  { x: /^(col|column|axis-1)$/i, y: /^(row|axis-0)$/i, isYUp: false },
]
const UNIT = word('px|pixels?|[mcuµμ]?m|in')
const PATH_NAME = headingOf('ring|stroke')

const ambiguous = (message: string) => new ShapevoteError('ambiguous-file', message)

/** The columns that the most trusted pair of names fits. */
function axesIn(names: string[]) {
  const spaced = names.map((name) => name.replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4'))
  const fitting = (name: RegExp, other: RegExp) =>
    spaced.flatMap((each, column) => (name.test(each) && !other.test(each) ? [column] : []))
  return AXES.map(({ x, y, isYUp }) => ({ xs: fitting(x, y), ys: fitting(y, x), isYUp })).find(
    ({ xs, ys }) => xs.length > 0 && ys.length > 0,
  )
}

export const namesAxes = (names: string[]): boolean => axesIn(names) !== undefined

export function namedLayout(header: Row, cells: string[]): Layout {
  // R's write.table gives the row names no heading.
  const names = cells.length === header.cells.length + 1 && cells.at(-1) ? ['', ...header.cells] : header.cells
  const { xs, ys, isYUp } = axesIn(names)!
  // The same points may stand twice, in pixels and in millimetres.
  if (xs.length > 1 && new Set(ys.map((column) => UNIT.exec(names[column])?.[2])).size < ys.length) {
    const remedy = 'Give one point a row, headed "x" and "y", with a column "specimen" where there are several.'
    throw ambiguous(`${quoted(header)} heads several pairs of x and y. ${remedy}`)
  }
  const path = names.findIndex((name) => PATH_NAME.test(name))
  const kind = /^stroke/i.test(names[path]) ? 'strokes' : 'rings'
  // The last, since R calls a nameless index column "X".
  const x = xs.findLast((column) => names[column].toLowerCase() === 'x') ?? xs[0]
  return { names, x, y: ys[0], path, kind, isYUp }
}

/** Without names, x and y are the two columns of numbers left when those that count rows or specimens are set aside. */
export function guessedLayout(body: Row[], header?: Row): Layout {
  const model = body[body.length >> 1].cells
  let columns = model.flatMap((cell, column) => (isNumeric(cell) ? [column] : []))
  if (columns.length < 2) columns = body[0].cells.flatMap((cell, column) => (cell ? [column] : []))
  const counts = (column: number, isNext: (value: number, last: number) => boolean) =>
    body.every((row, i) => i === 0 || isNext(+row.cell(column), +body[i - 1].cell(column)))

  // The x of a small outline may rise too, though hardly by one each time.
  if (columns.length === 2 && body.length > 3 && counts(columns[0], (value, last) => value === last + 1)) columns = []
  const isCounter = (column: number) =>
    counts(column, (value, last) => value === last) ||
    counts(column, (value, last) => Number.isInteger(value) && (value >= last || value === +body[0].cell(column)))
  // From the outside in: ids come before x and y, and a constant z after.
  while (columns.length > 2 && counts(columns.at(-1)!, (value, last) => value === last)) columns.pop()
  while (columns.length > 2 && isCounter(columns[0])) columns.shift()
  if (columns.length !== 2) {
    throw ambiguous(`${quoted(body[0])} does not show which numbers are x and y. Head two columns "x" and "y".`)
  }
  const names = header?.cells.length === model.length ? header.cells : model.map(() => '')
  return { names, x: columns[0], y: columns[1], path: -1, kind: 'rings', isYUp: false }
}
