// Ballard's R-table (thesis, section 2.3): the way from the centre to each point, filed under its tangent's direction.
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { transformPath } from '../../../outline/matrix.ts'
import { resample } from '../../../outline/resample.ts'
import { silhouette } from '../../../outline/silhouette.ts'
import { behind, type Picture } from '../../picture.ts'
import { boundaryPoints, chordDirections } from '../common/signatures.ts'
import { toUnit, type Placing } from '../common/turns.ts'

/** A power of two, as is `ROWS`. Twice as many points are a little more accurate, and take three times as long. */
export const POINTS = 32
export const ROWS = 32
/** A point also reads this many rows on either side of its own, since like shapes differ in their tangents. */
const ROW_SLACK = 2

export interface RTable {
  /** x, y pairs in the frame, in order of row. */
  points: Float64Array
  rows: Uint8Array
  /** For each row: the first point within its slack, and how many there are, read on round the end. */
  spans: Uint8Array
  frame: Placing
}

/** The row of each point of a ring. */
function rowsOf(ring: Float64Array): number[] {
  const chords = chordDirections(ring, 2)
  return Array.from(chords, (_, i) => Math.round((chords[(i + 1) % chords.length] * ROWS) / (2 * Math.PI)) & (ROWS - 1))
}

export function rTableOf(figure: Figure): RTable {
  const outline = silhouette(figure)
  const frame = frameOf([outline], true)
  const ring = transformPath(toUnit(frame), resample(outline, true, POINTS))
  const entries = rowsOf(ring)
    .map((row, i) => ({ row, point: [ring[2 * i], ring[2 * i + 1]] }))
    .sort((a, b) => a.row - b.row)
  const rows = Uint8Array.from(entries, ({ row }) => row)
  const spans = Array.from({ length: ROWS }, (_, middle) => {
    const lowest = (middle - ROW_SLACK) & (ROWS - 1)
    const within = rows.filter((row) => ((row - lowest) & (ROWS - 1)) <= 2 * ROW_SLACK)
    return [rows.filter((row) => row < lowest).length, within.length]
  })
  const points = Float64Array.from(entries.flatMap(({ point }) => point))
  return { points, rows, spans: Uint8Array.from(spans.flat()), frame }
}

const TILE = 72
const SHOWN_POINTS = 512

export function rTablePictures(figure: Figure): Picture[] {
  const ring = boundaryPoints(figure, SHOWN_POINTS)
  const { x, y, radius } = frameOf([ring], true)
  const rows = rowsOf(ring)
  const counts = new Float32Array(TILE * TILE)
  const cellOf = (offset: number) => Math.floor(TILE / 2 + (offset * TILE) / (2.4 * radius))
  rows.forEach((row, i) =>
    rows.forEach((other, j) => {
      const [column, line] = [cellOf(ring[2 * i] - ring[2 * j]), cellOf(ring[2 * i + 1] - ring[2 * j + 1])]
      if (row === other && column >>> 0 < TILE && line >>> 0 < TILE) counts[line * TILE + column]++
    }),
  )
  const most = Math.max(...counts)
  const ends = boundaryPoints(figure, POINTS)
  const ways = new Float64Array(4 * POINTS).map((_, i) => (i & 2 ? ends[2 * (i >> 2) + (i & 1)] : i & 1 ? y : x))
  const tiles = [{ width: TILE, height: TILE, values: counts.map((count) => Math.log1p(count) / Math.log1p(most)) }]
  return [
    {
      title: 'The R-table: the way from each point to the centre',
      kind: 'plane',
      marks: [behind(ring), { points: ways, as: 'segments' }, { points: ends, as: 'dots', tone: 'second' }],
    },
    { title: 'Its votes for its own centre', kind: 'images', tiles },
  ]
}
