import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import { readGeometry } from '../geometry.ts'
import { guessedLayout, namedLayout, namesAxes } from './layout.ts'
import { countNumbers, isNumeric, numberReader } from './numbers.ts'
import { quoted, type Row } from './row.ts'
import { readTable } from './table.ts'

/** How programs write a number that they lack. */
const MISSING = /^([-+]?(nan|inf|infinity)|n\/?a|null|none|#.*)$/i

/** An outline from a table of x and y. Undefined for text that is not mostly rows of numbers, such as a note. */
export function readColumns(text: string): Figure | undefined {
  const table = readTable(text)
  const parts = table && partsOf(table.rows)
  if (!table || !parts) return undefined
  const { header, body } = parts
  const layout = header ? namedLayout(header.cells, body[0].cells) : guessedLayout(body)
  const toNumber = numberReader(body, [layout.x, layout.y], table.delimiter)
  const paths = new Map<string, number[]>()
  let name = ''
  for (const row of body) {
    const { [layout.x]: x, [layout.y]: y } = row.cells
    // Merged cells give a path's number on its first row only.
    name = row.cells[layout.path ?? -1] || name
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

/** The rows of points, broken ones included, without the titles above and notes below; and a header that names x and y. */
function partsOf(rows: Row[]): { header?: Row; body: Row[] } | undefined {
  const numeric = rows.filter(({ cells }) => countNumbers(cells) >= 2)
  const model = numeric[numeric.length >> 1]?.cells
  // Prose has numbers in it too, but more words.
  if (!model || model.filter(Boolean).length > 2 * countNumbers(model) + 2) return undefined
  const columns = model.flatMap((cell, column) => (isNumeric(cell) ? [column] : []))
  const isValue = (cell = '') => isNumeric(cell) || MISSING.test(cell)
  const isWhole = ({ cells }: Row) => columns.every((column) => isValue(cells[column]))
  const hasValue = ({ cells }: Row) => columns.some((column) => isValue(cells[column]))

  const firstWhole = rows.findIndex(isWhole)
  const fits = ({ cells }: Row) => cells.filter(Boolean).length <= model.length && namesAxes(cells)
  const headerAt = rows.slice(0, firstWhole + 2).findLastIndex(fits)
  const first = headerAt < 0 ? firstWhole : rows.findIndex((row, i) => i > headerAt && hasValue(row))
  const body = rows.slice(first, rows.findLastIndex(hasValue) + 1)
  if (headerAt >= 0) return first < 0 ? undefined : { header: rows[headerAt], body }
  const whole = body.filter(isWhole).length
  return 2 * whole > body.length && whole >= Math.min(3, rows.length) ? { body } : undefined
}
