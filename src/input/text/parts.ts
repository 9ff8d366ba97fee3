import { countNumbers, isNumeric } from './numbers.ts'
import { namesAxes } from './layout.ts'
import type { Row } from './row.ts'

/** How programs write a number that they lack. */
const MISSING = /^([-+]?(nan|inf|infinity)|n\/?a|null|none|#.*)$/i
/** Rows that a spreadsheet or ImageJ adds below a table. */
const SUMMARY = /^((grand |sub)?totals?|sum|mean|average|median|sd|min|max|count):?$/i

/** Enough rows to find a typical one. */
const SAMPLE_ROWS = 10_000

export interface Parts {
  /** The row above the points, if there is one. */
  header?: Row
  /** The rows of points, broken ones included. */
  body: Row[]
}

/** A table without the titles above it and the notes below. Undefined if it is not mostly rows of numbers. */
export function partsOf(rows: Row[]): Parts | undefined {
  const stride = Math.ceil(rows.length / SAMPLE_ROWS)
  const numeric = rows.filter((row, i) => i % stride === 0 && countNumbers(row.cells) >= 2)
  const model = numeric[numeric.length >> 1]?.cells
  if (!model) return undefined
  const columns = model.flatMap((cell, column) => (isNumeric(cell) ? [column] : []))
  const isValue = (cell = '') => isNumeric(cell) || MISSING.test(cell)
  const isWhole = (row: Row) => columns.every((column) => isValue(row.cell(column)))
  const hasValue = ({ cells }: Row) => columns.some((column) => isValue(cells[column]))
  const isSummary = ({ cells }: Row) => cells.some((cell, i) => SUMMARY.test(cell) && cell !== model[i])

  const firstWhole = rows.findIndex(isWhole)
  const fits = ({ cells }: Row) => cells.filter(Boolean).length <= model.length && namesAxes(cells)
  const headerAt = rows.slice(0, firstWhole + 2).findLastIndex(fits)
  const first = headerAt < 0 ? firstWhole : rows.findIndex((row, i) => i > headerAt && hasValue(row))
  const body = rows.slice(first, rows.findLastIndex((row) => hasValue(row) && !isSummary(row)) + 1)
  if (first < 0 || body.length === 0) return undefined
  if (headerAt >= 0) {
    // Files that were joined into one repeat their header.
    const header = rows[headerAt]
    const names = header.cells
    return { header, body: body.filter((row) => !names.every((name, i) => name === row.cell(i))) }
  }
  // Prose has numbers in it too, but more words.
  if (model.filter(Boolean).length > 2 * columns.length + 2) return undefined
  const whole = body.filter(isWhole).length
  return 2 * whole > body.length && whole >= Math.min(3, rows.length) ? { header: rows[first - 1], body } : undefined
}
