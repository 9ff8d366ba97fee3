import type { Failure } from '../errors.ts'
import { CONFIDENT } from '../library/confidence.ts'
import type { MatchResult } from '../types.ts'

/** One line of a batch: a result, or why there is none. */
export type ResultRow = {
  file: string
  /** The shape's id in its listing, which tells the specimens of one file apart. */
  id?: string
  /** Which of a picture's objects this is, from 1. */
  object?: number
  /** The label that a person gave in place of the result's. */
  corrected?: string
  /** Further columns, such as an area. */
  measures?: Record<string, string | number>
} & (MatchResult | { error: Failure })

export type Status = 'confident' | 'doubtful' | 'unknown' | 'confirmed' | 'corrected' | 'failed'

/** How far a row's label can be trusted. `confirmed` means that a person accepted the nearest label. */
export function statusOf(row: ResultRow): Status {
  if (!('matches' in row) || row.error) return 'failed'
  if (row.corrected !== undefined) return row.corrected === row.matches[0]?.label ? 'confirmed' : 'corrected'
  if (row.label === null) return 'unknown'
  return row.confidence < CONFIDENT ? 'doubtful' : 'confident'
}

export type Cell = string | number | boolean | null | undefined

const rounded = (value: number | undefined, digits: number) => value && Number(value.toFixed(digits))

function cellsOf(row: ResultRow): Record<string, Cell> {
  const result = 'matches' in row && !row.error ? row : undefined
  const best = result?.matches[0]
  const rival = result?.matches.find(({ label }) => label !== best?.label)
  return {
    file: row.file,
    object: row.object,
    label: row.corrected ?? result?.label,
    status: statusOf(row),
    nearest_label: best?.label,
    confidence: rounded(result?.confidence, 4),
    score: rounded(best?.score, 4),
    second_label: rival?.label,
    second_score: rounded(rival?.score, 4),
    match: best?.id,
    angle: rounded(best?.pose?.angle, 1),
    scale: best?.pose && Number(best.pose.scale.toPrecision(4)),
    mirrored: best?.pose?.mirrored,
    error: row.error?.message,
    id: row.id,
    visible: rounded(result?.visible, 2),
    ...row.measures,
  }
}

/** Spreadsheets run a cell that starts like a formula, even in quotes. An apostrophe before it keeps it text. */
function field(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '')
  const text = /^(\s*[-+=@＝＋－＠]|[\t\r\n])/.test(cell) ? `'${cell}` : cell
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text
}

/** RFC 4180, after a byte-order mark, without which Excel misreads UTF-8. */
export const csvOf = (lines: Cell[][]): string =>
  `\ufeff${lines.map((cells) => `${cells.map(field).join(',')}\r\n`).join('')}`

/** Flat objects, one a line. The columns are those given, and then any other field that a record has. */
export function recordsToCsv(records: readonly object[], columns: readonly string[] = []): string {
  const names = new Set(columns)
  for (const record of records) for (const name in record) names.add(name)
  const header = [...names]
  return csvOf([header, ...records.map((record) => header.map((name) => (record as Record<string, Cell>)[name]))])
}

export const resultsToCsv = (rows: readonly ResultRow[]): string =>
  recordsToCsv(rows.map(cellsOf), Object.keys(cellsOf({ file: '', error: { code: 'internal', message: '' } })))

/** A JSON list, one result a line. */
export const resultsToJson = (rows: readonly object[]): string =>
  `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`
