import Papa from 'papaparse'
import { ShapevoteError } from '../../errors.ts'
import { checkSpecimens, MAX_POINTS, tooManyPoints } from '../../limits.ts'
import type { Figure } from '../../outline/figure.ts'
import { fromAxes, isGeometry, labelFrom, readGeometry } from '../geometry.ts'
import { readColumns } from './columns.ts'
import { countUpTo } from './count.ts'
import { readGeoJson } from './geojson.ts'
import { namesAxes } from './layout.ts'
import { fieldOf, LABEL_FIELDS, orFault, type Specimen } from './specimens.ts'

type Json = Record<string, unknown>

/** A point is a list or an object, and so are the paths and specimens round the points. */
const MOST_BRACKETS = 1.25 * MAX_POINTS
/** Room for three numbers a point. */
const MOST_COMMAS = 3 * MOST_BRACKETS

/** Shape objects or GeoJSON features: one, a list of them, or one a line. Or a bare list of points. */
export function readJson(text: string): Specimen[] {
  // Parsing takes many times the text's memory, and cannot be stopped.
  if (countUpTo(text, '[', MOST_BRACKETS) + countUpTo(text, '{', MOST_BRACKETS) >= MOST_BRACKETS) throw tooManyPoints()
  const lines = linesOf(text)
  const whole = lines ? undefined : parse(text)
  if (isDataFrame(whole)) return readColumns(Papa.unparse(whole, { delimiter: '\t', quotes: true }))
  const specimens = lines?.map(specimenOnLine) ?? itemsOf(whole).map(specimenOf)
  const [first] = specimens
  if (specimens.every(({ figure }) => figure instanceof Error)) throw first?.figure ?? noShape()
  if (specimens.length === 1) return specimens
  // Where a collection has no labels, as in a map, each member stands for what it is named.
  for (const specimen of specimens) {
    const name = !fieldOf(specimen, LABEL_FIELDS) && fieldOf(specimen, [/^name$/i])
    if (name) specimen.fields.set('label', name)
  }
  return specimens
}

/** A table saved as records, one for each point. Bare { x, y } are read faster as a path. */
function isDataFrame(value: unknown): value is Json[] {
  if (!Array.isArray(value) || !value.every((row) => row && typeof row === 'object')) return false
  const names = Object.keys(value[0] ?? {})
  return names.join() !== 'x,y' && namesAxes(names) && !Object.values(value[0]).some((cell) => Array.isArray(cell))
}

/** Undefined unless the text has an object on each line. */
function linesOf(text: string): { line: string; number: number }[] | undefined {
  const trimmed = text.trimStart()
  const end = trimmed.search(/[\r\n]/)
  if (!trimmed.startsWith('{') || !trimmed.slice(0, end).trimEnd().endsWith('}')) return undefined
  if (!trimmed.slice(end).trimStart().startsWith('{')) return undefined
  const lines = []
  let number = 0
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++
    if (line.trim()) checkSpecimens(lines.push({ line, number }))
  }
  return lines
}

function specimenOnLine({ line, number }: { line: string; number: number }): Specimen {
  try {
    return specimenOf(parse(line, `Line ${number} of the JSON file`))
  } catch (error) {
    return { fields: new Map(), figure: error as ShapevoteError }
  }
}

function parse(text: string, what = 'The JSON file'): unknown {
  if (countUpTo(text, ',', MOST_COMMAS) >= MOST_COMMAS) throw tooManyPoints()
  try {
    return JSON.parse(text)
  } catch (cause) {
    const message = `${what} is not valid (${(cause as Error).message.replace(/\s+/g, ' ')}). Correct it, or export it again.`
    throw new ShapevoteError('unreadable-file', message, { cause })
  }
}

function itemsOf(value: unknown): unknown[] {
  const { features, shapes, label } = Object(value)
  const list = features ?? shapes ?? value
  if (!Array.isArray(list) || isGeometry(value)) return [value]
  if (list === value && (Array.isArray(list[0]) || ('x' in Object(list[0]) && !isGeometry(list[0]))))
    return [{ points: list }]
  checkSpecimens(list.length)
  return label === undefined ? list : list.map((item) => ({ label, ...item }))
}

function specimenOf(value: unknown): Specimen {
  const item: Json = Object(value)
  const { type: _, ...members } = item
  const fields = new Map<string, string>()
  for (const [name, field] of Object.entries({ ...Object(item.properties), ...members })) {
    const text = labelFrom(field)
    if (text !== undefined) fields.set(name, text)
  }
  return { fields, figure: orFault(() => figureOf(item)) }
}

function figureOf(item: Json): Figure {
  if (isGeometry(item)) return readGeometry(item)
  const { drawing } = item
  const isQuickDraw =
    Array.isArray(drawing) && drawing.every((stroke) => [stroke?.[0], stroke?.[1]].every(Array.isArray))
  if (isQuickDraw) return readGeometry({ strokes: drawing.map(fromAxes) })
  const figure = readGeoJson(item)
  if (!figure) throw noShape()
  return figure
}

function noShape(): ShapevoteError {
  const expected = '"points", "rings" or "strokes", or a GeoJSON polygon or line'
  return new ShapevoteError('unsupported-format', `The JSON holds no shape. Expected ${expected}.`)
}
