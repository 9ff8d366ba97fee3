import { ShapevoteError } from '../../errors.ts'
import { checkSpecimens } from '../../limits.ts'
import type { Figure } from '../../outline/figure.ts'
import { readGeometry } from '../geometry.ts'
import { changesIn, specimenStarts, withoutStrays } from './breaks.ts'
import { guessedLayout, namedLayout, namesAxes, type Layout } from './layout.ts'
import { numberReader } from './numbers.ts'
import { byPoint, bySpecimen } from './order.ts'
import { partsOf, type Parts } from './parts.ts'
import { quoted, type Row } from './row.ts'
import { FILE_FIELD, fitting, headsResults, KEY_FIELDS, LABEL_FIELDS, orFault, type Specimen } from './specimens.ts'
import { readTable } from './table.ts'
import { fromYUp } from './y-up.ts'

/** The outlines in a table of x and y. None for text that is not mostly rows of numbers, such as a note. */
export function readColumns(text: string): Specimen[] {
  const table = readTable(text)
  const parts = table && partsOf(table.rows)
  if (!table || !parts) return []
  refuseLabels(parts)
  const { header } = parts
  const layout =
    header && namesAxes(header.cells) ? namedLayout(header, parts.body[0].cells) : guessedLayout(parts.body, header)
  const sorted = bySpecimen(parts.body, layout)
  const { body, points } = withoutStrays(sorted, pointsOf(sorted, layout, table.delimiter))

  const starts = specimenStarts(body, layout, points)
  checkSpecimens(starts.length)
  const described = [...layout.names.keys()].filter(
    (column) => ![layout.x, layout.y, layout.path].includes(column) && changesIn(body, column),
  )
  const held = new Map<string, string>()
  return starts.map((from, i) => {
    const rows = body.slice(from, starts[i + 1])
    for (const column of described) {
      // Merged cells give a value on their first row only. Where a cell is merely empty, so is the field.
      const name = layout.names[column] || `column ${column + 1}`
      if (rows[0].cell(column)) held.set(name, rows[0].cell(column))
      else if (body[1]?.cell(column)) held.delete(name)
    }
    return { fields: new Map(held), figure: orFault(() => figureOf(rows, points.subarray(2 * from), layout)) }
  })
}

/** A table of labels or of results has numbers too, but a row for each file or find. */
function refuseLabels({ header, body }: Parts): void {
  const names = header?.cells ?? []
  const listsFiles = body[0].cells.some(
    (cell, column) => (FILE_FIELD.test(names[column]) || /\.[a-z]{3,4}$/i.test(cell)) && !changesIn(body, column),
  )
  const hasSpecimens = fitting(names, KEY_FIELDS.slice(0, 2)).some((name) => changesIn(body, names.indexOf(name)))
  const describes = fitting(names, LABEL_FIELDS).length > 0 && (!namesAxes(names) || names.includes('score'))
  if (!listsFiles && !headsResults(names) && (hasSpecimens || !describes)) return
  const remedy = 'An outline has one point a row, in columns headed "x" and "y".'
  throw new ShapevoteError('unsupported-format', `This is a table of labels or results, not an outline. ${remedy}`)
}

/** NaN stands for a cell that is no number. */
function pointsOf(body: Row[], { x, y }: Layout, delimiter: string): Float64Array {
  const toNumber = numberReader(body, [x, y], delimiter)
  const points = new Float64Array(2 * body.length)
  body.forEach((row, i) => {
    points[2 * i] = toNumber(row.cell(x))
    points[2 * i + 1] = toNumber(row.cell(y))
  })
  return points
}

function figureOf(rows: Row[], points: Float64Array, layout: Layout): Figure {
  const paths = new Map<string, number[]>()
  let name = ''
  rows.forEach((row, i) => {
    if (Number.isNaN(points[2 * i]) || Number.isNaN(points[2 * i + 1])) {
      const message = `${quoted(row)} lacks a number for x or y. Correct or delete that line.`
      throw new ShapevoteError('invalid-shape', message)
    }
    name = row.cell(layout.path) || name
    if (layout.path < 0) return
    if (!paths.has(name)) paths.set(name, [])
    paths.get(name)!.push(points[2 * i], points[2 * i + 1])
  })
  const flat =
    layout.path < 0
      ? [byPoint(rows, points.subarray(0, 2 * rows.length), layout)]
      : [...paths.values()].map((path) => new Float64Array(path))
  const figure = readGeometry(layout.kind === 'rings' ? { rings: flat } : { strokes: flat })
  return layout.isYUp ? fromYUp(figure) : figure
}
