import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import { readGeometry } from '../geometry.ts'
import { checkPoints } from '../limits.ts'
import { countNumbers, isNumeric, readTable } from './table.ts'

interface Row {
  line: number
  cells: string[]
}

/** Which columns hold what. `path` numbers the rings or strokes. */
interface Layout {
  x: number
  y: number
  path?: number
  kind: Figure['kind']
}

const ambiguous = (message: string) => new ShapevoteError('ambiguous-file', message)
const quoted = ({ line, cells }: Row) => `Line ${line} ("${cells.join(' ').slice(0, 60)}")`

/** An outline from a table of x and y. Undefined for text that is not mostly rows of numbers, such as a note. */
export function readColumns(text: string): Figure | undefined {
  checkPoints(countLines(text))
  const table = readTable(text)
  const rows = table?.rows.map((cells, i) => ({ line: i + 1, cells })).filter(({ cells }) => cells.some(Boolean)) ?? []
  const isData = ({ cells }: Row) => 2 * countNumbers(cells) >= Math.max(4, cells.filter(Boolean).length - 2)
  const first = rows.findIndex((row, i) => isData(row) && !(i + 1 < rows.length && namesAxes(rows[i + 1].cells)))
  if (!table || first < 0) return undefined
  const body = rows.slice(first, rows.findLastIndex(({ cells }) => countNumbers(cells) > 0) + 1)
  if (2 * body.filter(isData).length < body.length || (body.length < 3 && first > 1)) return undefined

  const header = rows.slice(0, first).findLast(({ cells }) => namesAxes(cells))
  const layout = header ? namedLayout(header.cells, body[0].cells) : guessedLayout(body)
  const toNumber = numberReader(body, layout, table.delimiter)
  const paths = new Map<string, number[]>()
  for (const row of body) {
    const { [layout.x]: x, [layout.y]: y, [layout.path ?? -1]: name = '' } = row.cells
    if (!isNumeric(x) || !isNumeric(y)) {
      throw new ShapevoteError(
        'invalid-shape',
        `${quoted(row)} lacks a number for x or y. Correct or delete that line.`,
      )
    }
    if (!paths.has(name)) paths.set(name, [])
    paths.get(name)!.push(toNumber(x), toNumber(y))
  }
  const flat = [...paths.values()].map((path) => new Float64Array(path))
  return readGeometry(layout.kind === 'rings' ? { rings: flat } : { strokes: flat })
}

function countLines(text: string): number {
  let count = 0
  for (let i = text.indexOf('\n'); i >= 0; i = text.indexOf('\n', i + 1)) count++
  return count
}

/** "X", "x (mm)", "pos_x" and "Longitude" name x; "index" does not. */
const X_NAME = /(^|[^a-z])(x|lon|lng|long|longitude)([^a-z]|$)/i
const Y_NAME = /(^|[^a-z])(y|lat|latitude)([^a-z]|$)/i

/** R calls a nameless index column "X", so a plain lower-case name comes first. */
const columnNamed = (names: string[], exact: string, pattern: RegExp): number =>
  names.includes(exact) ? names.indexOf(exact) : names.findIndex((name) => pattern.test(name))

function namesAxes(names: string[]): boolean {
  const [x, y] = [columnNamed(names, 'x', X_NAME), columnNamed(names, 'y', Y_NAME)]
  return x >= 0 && y >= 0 && x !== y
}

function namedLayout(header: string[], cells: string[]): Layout {
  // R's write.table gives the row names no heading.
  const names = cells.length === header.length + 1 && cells.at(-1) ? ['', ...header] : header
  const path = names.findIndex((name) => /^(ring|stroke)$/i.test(name))
  return {
    x: columnNamed(names, 'x', X_NAME),
    y: columnNamed(names, 'y', Y_NAME),
    path,
    kind: names[path]?.toLowerCase() === 'stroke' ? 'strokes' : 'rings',
  }
}

/** Without names, x and y are the two columns of numbers left when row counters and constants are set aside. */
function guessedLayout(body: Row[]): Layout {
  const values = (column: number) => body.map(({ cells }) => cells[column])
  let columns = body[0].cells.flatMap((cell, column) => (isNumeric(cell) ? [column] : []))
  const counts = (cells: string[]) => cells.every((cell, i) => /^\d+$/.test(cell) && (i === 0 || +cell > +cells[i - 1]))
  if (columns.length > 2 && counts(values(columns[0]))) columns = columns.slice(1)
  if (columns.length > 2) columns = columns.filter((column) => new Set(values(column)).size > 1)
  if (columns.length === 2) return { x: columns[0], y: columns[1], kind: 'rings' }
  throw ambiguous(`${quoted(body[0])} has ${countNumbers(body[0].cells)} numbers. Head two columns "x" and "y".`)
}

/** "1,234" may be a thousand or little more than one; any other form tells which mark is the decimal one. */
const EITHER_WAY = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/

function numberReader(body: Row[], { x, y }: Layout, delimiter: string): (cell: string) => number {
  const proof = new Map<string, Row>()
  for (const row of body) {
    for (const cell of [row.cells[x], row.cells[y]]) {
      const mark = /([.,])[^.,]*$/.exec(cell)?.[1]
      if (!mark || EITHER_WAY.test(cell) || !isNumeric(cell)) continue
      const isRepeated = cell.indexOf(mark) !== cell.lastIndexOf(mark)
      proof.set(isRepeated === (mark === '.') ? ',' : '.', row)
    }
  }
  if (proof.size > 1) {
    const [one, other] = [...proof.values()].map(quoted)
    throw ambiguous(`${one} and ${other} use different decimal marks. Use points or commas throughout.`)
  }
  const mark = [...proof.keys()][0] ?? unprovenMark(body, [x, y], delimiter)
  const others = new RegExp(`[^-+\\de${mark}]`, 'gi')
  return (cell) => Number(cell.replace(others, '').replace(',', '.'))
}

/** Where every mark has three digits after it. If every number has one, either reading gives the same shape. */
function unprovenMark(body: Row[], columns: number[], delimiter: string): string {
  const withComma = body.find(({ cells }) => columns.some((column) => cells[column]?.includes(',')))
  if (!withComma) return '.'
  if (body.every(({ cells }) => columns.every((column) => /,|^0$/.test(cells[column])))) return ','
  if (delimiter === ',') return '.'
  throw ambiguous(`${quoted(withComma)} has a comma that may mark decimals or thousands. Save it with decimal points.`)
}
