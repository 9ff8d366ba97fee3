import { ShapevoteError } from '../../errors.ts'
import { quoted, type Row } from './row.ts'

const PLAIN = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i
const GROUPED = /^[-+]?\d{1,3}([,. '’\u00a0\u202f])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?$/

/** Whether a cell is a number under either decimal mark, with or without thousands grouped. */
export const isNumeric = (cell = ''): boolean => PLAIN.test(cell) || GROUPED.test(cell)

export const countNumbers = (row: string[]): number => row.reduce((count, cell) => count + +isNumeric(cell), 0)

const ambiguous = (message: string) => new ShapevoteError('ambiguous-file', message)

/** "1,234" may be a thousand or little more than one; any other form tells which mark is the decimal one. */
const EITHER_WAY = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/

/** Reads numbers with whichever decimal mark these columns use, and anything else as NaN. */
export function numberReader(body: Row[], columns: number[], delimiter: string): (cell: string) => number {
  const proof = new Map<string, Row>()
  for (const row of body) {
    for (const column of columns) {
      const cell = row.cell(column)
      const at = Math.max(cell.lastIndexOf('.'), cell.lastIndexOf(','))
      if (at < 0) continue
      const isRepeated = cell.indexOf(cell[at]) !== at
      const mark = isRepeated === (cell[at] === '.') ? ',' : '.'
      if (!proof.has(mark) && !EITHER_WAY.test(cell) && isNumeric(cell)) proof.set(mark, row)
    }
  }
  if (proof.size > 1) {
    const [one, other] = [...proof.values()].map(quoted)
    throw ambiguous(`${one} and ${other} use different decimal marks. Use points or commas throughout.`)
  }
  const mark = [...proof.keys()][0] ?? unprovenMark(body, columns, delimiter)
  const others = new RegExp(`[^-+\\de${mark}]`, 'gi')
  return (cell) => (isNumeric(cell) ? Number(cell.replace(others, '').replace(',', '.')) : NaN)
}

/** Where every mark has three digits after it. If every number has one, either reading gives the same shape. */
function unprovenMark(body: Row[], columns: number[], delimiter: string): string {
  const rowWith = (pattern: RegExp) => body.find((row) => columns.some((column) => pattern.test(row.cell(column))))
  const [withComma, withPoint] = [rowWith(/,/), rowWith(/\./)]
  if (withComma && !rowWith(/^(?!0$)[^,]*$/)) return ','
  if (delimiter === ',') return '.'
  // Semicolons come from countries that group with points; and "950" beside "1.200" looks like that anywhere.
  const isPointInDoubt = withPoint && rowWith(delimiter === ';' ? /^[-+]?[1-9]\d{0,2}$/ : /^[-+]?[1-9]\d\d$/)
  const doubtful = withComma ?? (isPointInDoubt && withPoint)
  if (!doubtful) return '.'
  const remedy = 'Save it without grouping, and with the same number of decimals throughout.'
  throw ambiguous(`${quoted(doubtful)} has a mark that may stand for decimals or thousands. ${remedy}`)
}
