import { ShapevoteError } from '../errors.ts'
import { csvOf, recordsToCsv } from '../files/export-results.ts'
import type { Entry } from '../types.ts'
import type { Aligned, Alignment, Grouping } from './types.ts'

/** An aligned shape, with its group's number or name. */
export type AlignedRow = Aligned & { group: number | string; file?: string }

/** The text of a larger matrix would pass what a string can hold. */
export const MOST_CSV_ROWS = 8000
/** Marks a TPS file as one that `outlinesToTps` wrote. */
export const TPS_COMMENT = 'COMMENT=Aligned by Shapevote'

const short = (value: number): number => Number(value.toFixed(6))
const namesOf = ({ file, id, label, group }: AlignedRow) => ({ ...(file && { file }), id, label, group })

/** Refuses a matrix that could not be written, before it is worked out. */
export function checkMatrixSize(count: number): void {
  if (count <= MOST_CSV_ROWS) return
  const found = `There are ${count} shapes; a matrix in CSV takes at most ${MOST_CSV_ROWS}`
  throw new ShapevoteError('too-large', `${found}. Take part of them, or the Fourier coefficients.`)
}

/** The result of `distances` as a symmetric table: each cell is the mean of a pair's two directions. */
export function distancesToCsv({ ids, values }: { ids: string[]; values: Float32Array }): string {
  const count = ids.length
  checkMatrixSize(count)
  const lines = ids.map((id, i) => {
    const cells = ids.map((_, j) =>
      i === j ? 0 : Math.round(5e4 * (values[i * count + j] + values[j * count + i])) / 1e5,
    )
    return `${csvOf([[id]]).trim()},${cells.join()}\r\n`
  })
  return csvOf([['', ...ids]]) + lines.join('')
}

/** A line for each point. */
export const outlinesToCsv = (rows: readonly AlignedRow[]): string =>
  recordsToCsv(
    rows.flatMap((row) => row.points.map(([x, y], i) => ({ ...namesOf(row), point: i + 1, x: short(x), y: short(y) }))),
  )

/** A line for each shape. The columns are in Momocs's order: every A, then every B, C and D. */
export function fourierToCsv(rows: readonly AlignedRow[]): string {
  const records = rows.map((row) => {
    const columns = [...'ABCD'].flatMap((letter, i) =>
      row.coefficients.map((each, n) => [letter + (n + 1), short(each[i])]),
    )
    const size = Number(row.size.toPrecision(6))
    return { ...namesOf(row), size, mirrored: row.mirrored, ...Object.fromEntries(columns) }
  })
  return recordsToCsv(records)
}

/** The points as landmarks, with y pointing up as the format has it. SCALE restores each outline's own size. */
export function outlinesToTps(rows: readonly AlignedRow[]): string {
  const records = rows.map(({ id, group, points, size }) => [
    `LM=${points.length}`,
    ...points.map(([x, y]) => `${x.toFixed(6)} ${(-y).toFixed(6)}`),
    // Readers take an ID up to its first space.
    `ID=${id.replace(/[\s\p{Cc}]+/gu, '_')}`,
    `SCALE=${Number(size.toPrecision(6))}`,
    `${TPS_COMMENT}, group ${String(group).replace(/[\s\p{Cc}]+/gu, ' ')}`,
  ])
  return records.map((lines) => `${lines.join('\r\n')}\r\n`).join('')
}

/** The ids of each group's shapes, as `align` takes them. */
export function membersOf({ groups, shapes }: Grouping): string[][] {
  const sets = Array.from({ length: groups }, (): string[] => [])
  for (const { id, group } of shapes) sets[group - 1].push(id)
  return sets
}

/** Every aligned shape, with its set's name, or else its number. */
export const rowsOf = (alignments: readonly Alignment[], names: readonly string[] = []): AlignedRow[] =>
  alignments.flatMap(({ shapes }, i) => shapes.map((shape) => ({ ...shape, group: names[i] ?? i + 1 })))

/** The same for the means, each at the mean size of its shapes. */
export const meansOf = (alignments: readonly Alignment[], names: readonly string[] = []): AlignedRow[] =>
  alignments.map(({ mean, shapes }, i) => {
    const size = shapes.reduce((sum, shape) => sum + shape.size, 0) / shapes.length
    const row = { id: `mean-${i + 1}`, label: 'mean', group: names[i] ?? i + 1, size }
    return { ...row, mirrored: false, oddness: 0, points: mean, coefficients: [] }
  })

/** For each near-duplicate but the first of its set, that first one's id. */
export const firstCopies = (sets: readonly Entry[][]): Map<string, string> =>
  new Map(sets.flatMap(([first, ...others]) => others.map(({ id }) => [id, first.id])))
