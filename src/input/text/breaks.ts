// Where outlines begin and end in a table of points.
import { norm } from '../../outline/measure.ts'
import type { Layout } from './layout.ts'
import type { Row } from './row.ts'
import { KEY_FIELDS } from './specimens.ts'

/** The fewest points of an outline. */
export const LEAST_ROWS = 3
/** A step is a gap once it is this many times the longest of those beside it. */
const GAP_STEPS = 1.5
/** An outline also closes if its ends lie within this share of its length. */
const CLOSING_SHARE = 0.05
/** With fewer rows than this, one long step is just a long side. */
const LEAST_BESIDE_STRAYS = 6
/** The share by which a total may differ from the sum of the rounded numbers above it. */
const TOTAL_ROUNDING = 1e-3

/** The rows at which a column's value changes, if it holds for several rows at a time. An empty cell is no change. */
export function changesIn(body: readonly Row[], column: number): number[] | undefined {
  const changes: number[] = []
  let last = body[0].cell(column)
  for (let i = 1; i < body.length; i++) {
    const cell = body[i].cell(column)
    if (!cell || cell === last) continue
    if (LEAST_ROWS * (changes.push(i) + 1) > body.length) return undefined
    last = cell
  }
  return changes
}

/**
 * The first row of each specimen. A column that is named for specimens is believed. Any other that changes now and
 * then, a point counter that starts again and an empty row are only hints, which the points must mostly bear out.
 */
export function specimenStarts(body: readonly Row[], layout: Layout, points: Float64Array): number[] {
  const rowsWhere = (test: (row: Row, i: number) => boolean) => {
    const found: number[] = []
    for (let i = 1; i < body.length; i++) if (test(body[i], i)) found.push(i)
    return found
  }
  let starts = [0]
  const hints = [rowsWhere(({ line }, i) => line > body[i - 1].line + 1)]
  layout.names.forEach((name, column) => {
    if (column === layout.x || column === layout.y || column === layout.path) return
    const changes = changesIn(body, column)
    if (changes && KEY_FIELDS.some((field) => field.test(name))) starts = merged(starts, changes)
    else hints.push(changes ?? rowsWhere((row) => row.cell(column) === body[0].cell(column)))
  })

  // A path with a new number is one more of the same specimen.
  const seen = new Set(['', body[0].cell(layout.path)])
  const newPaths = new Set(
    rowsWhere((row) => !seen.has(row.cell(layout.path)) && Boolean(seen.add(row.cell(layout.path)))),
  )
  for (const hint of hints.sort((a, b) => b.length - a.length)) {
    const known = new Set(starts)
    const open = new Set(hint.filter((row) => !known.has(row) && !newPaths.has(row)))
    if (open.size === 0) continue
    const bounds = [...merged(starts, hint), body.length]
    const pieces = bounds.slice(1).map((to, i) => pieceOf(points, bounds[i], to))
    const borneOut = bounds.filter((row, i) => open.has(row) && areApart(pieces[i - 1], pieces[i]))
    if (2 * borneOut.length >= open.size) starts = merged(starts, [...open])
  }
  return starts
}

/** pandas heads its columns "0,1", and people add a total. Such a row is no point if a gap parts it from the rest. */
export function withoutStrays(body: Row[], points: Float64Array): { body: Row[]; points: Float64Array } {
  const last = body.length - 1
  const isTotal = (axis: number) => {
    let sum = 0
    for (let i = 0; i < last; i++) sum += points[2 * i + axis]
    return Math.abs(sum / points[2 * last + axis] - 1) < TOTAL_ROUNDING
  }
  const isNumbering = body[0].cells.every((cell, column) => cell === String(column))
  const isGapAt = (row: number) => pieceOf(points, row, row).jump > GAP_STEPS * pieceOf(points, 1, last).step
  if (body.length < LEAST_BESIDE_STRAYS) return { body, points }
  const from = Number(isNumbering && isGapAt(1))
  const to = body.length - Number(isTotal(0) && isTotal(1) && isGapAt(last))
  return { body: body.slice(from, to), points: points.subarray(2 * from, 2 * to) }
}

const merged = (a: number[], b: number[]) => [...new Set([...a, ...b])].sort((p, q) => p - q)

function pieceOf(points: Float64Array, from: number, to: number) {
  const distance = (a: number, b: number) => norm(points[2 * a] - points[2 * b], points[2 * a + 1] - points[2 * b + 1])
  let [step, length] = [0, 0]
  for (let i = from + 1; i < to; i++) {
    const next = distance(i - 1, i) || 0
    step = Math.max(step, next)
    length += next
  }
  const closes = distance(from, to - 1) <= Math.max(CLOSING_SHARE * length, Math.min(GAP_STEPS * step, length / 2))
  return { rows: to - from, step, closes, jump: distance(from - 1, from) }
}

type Piece = ReturnType<typeof pieceOf>

/** Two outlines each close, or have a gap between them. Two parts of one outline do neither. */
const areApart = (a: Piece, b: Piece): boolean =>
  Math.min(a.rows, b.rows) >= LEAST_ROWS &&
  ((a.closes && b.closes) || b.jump > 2 * GAP_STEPS * Math.max(a.step, b.step))
