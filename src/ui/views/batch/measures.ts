// Loaded when sizes are first shown or exported.
import type { BatchOptions } from '../../../index.ts'
import { isAtEdge, measureOutline, MEASURES } from '../../../study.ts'
import type { Row, Source } from './source.ts'
import type { Table } from './table.ts'

export { MEASURES }

/** Measuring this many takes a frame or two. */
const ROWS_AT_ONCE = 16

export type RowMeasures = Record<(typeof MEASURES)[number], number> & { unit: string; at_edge: boolean }

/** A row is replaced whenever its source changes, so this never goes stale. */
const measured = new WeakMap<Row, RowMeasures>()

/** Of the outline that the row shows. */
export function measuresOf(row: Row, { pixel, picture, perMm, unit }: Source): RowMeasures {
  if (!measured.has(row)) {
    const measures = measureOutline(row.shape, { pixel, perMm })
    measured.set(row, { ...measures, unit: unit ?? measures.unit, at_edge: isAtEdge(row.shape, picture) })
  }
  return measured.get(row)!
}

/** For the rows that the table has now, without holding up the page. */
export async function measureAll(table: Table, { onProgress, signal }: Required<BatchOptions>): Promise<RowMeasures[]> {
  const [rows, sources] = [table.rows, new Map(table.sources)]
  for (const [i, row] of rows.filter((each) => !measured.has(each)).entries()) {
    measuresOf(row, sources.get(row.key)!)
    if (i % ROWS_AT_ONCE > 0) continue
    onProgress(i, rows.length)
    // In a hidden tab a timer takes a second, and there is nothing to keep smooth.
    if (!document.hidden) await new Promise((resolve) => setTimeout(resolve))
    signal.throwIfAborted()
  }
  return rows.map((row) => measured.get(row)!)
}
