// Rows that were sorted or joined, put back in the order of their outlines.
import { pathLength } from '../../outline/measure.ts'
import { changesIn, LEAST_ROWS } from './breaks.ts'
import type { Layout } from './layout.ts'
import type { Row } from './row.ts'
import { headingOf, KEY_FIELDS } from './specimens.ts'

const POINT_FIELD = headingOf('point|landmark|vertex|order')

const numbersOf = (rows: Row[], { names }: Layout): number[] => {
  const column = names.findIndex((name) => POINT_FIELD.test(name))
  return column < 0 ? [] : rows.map((row) => parseFloat(row.cell(column)))
}
const rises = (numbers: number[]) => numbers.every((number, i) => i === 0 || number >= numbers[i - 1])

/** Rows may be sorted by point rather than by specimen. */
export function bySpecimen(body: Row[], layout: Layout): Row[] {
  const { names, x, y } = layout
  let column = names.findIndex((name) => KEY_FIELDS[0].test(name))
  const numbers = column < 0 ? numbersOf(body, layout) : []
  const period = numbers.findIndex((number) => number !== numbers[0])
  if (period > 1 && rises(numbers) && new Set(numbers).size >= LEAST_ROWS) {
    const cycles = (at: number) => body[0].cell(at) !== body[1].cell(at) && body[0].cell(at) === body[period].cell(at)
    column = names.findIndex((_, at) => at !== x && at !== y && cycles(at))
  }
  if (column < 0 || changesIn(body, column)) return body
  const ranks = new Map([...new Set(body.map((row) => row.cell(column)))].map((key, rank) => [key, rank]))
  return body.toSorted((a, b) => ranks.get(a.cell(column))! - ranks.get(b.cell(column))!)
}

/** A path in the order of its points' numbers, if that is the shorter way round: landmarks may be numbered anyhow. */
export function byPoint(rows: Row[], path: Float64Array, layout: Layout): Float64Array {
  const numbers = numbersOf(rows, layout)
  if (rises(numbers) || numbers.some(Number.isNaN) || new Set(numbers).size < rows.length) return path
  const order = [...numbers.keys()].sort((a, b) => numbers[a] - numbers[b])
  const sorted = path.map((_, i) => path[2 * order[i >> 1] + (i % 2)])
  return pathLength(sorted, false) < pathLength(path, false) ? sorted : path
}
