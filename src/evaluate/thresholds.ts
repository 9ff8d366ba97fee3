// The thesis's section 4.5 and Table 4.2: how many shapes are like each model, and how much.
import type { Match, Matcher } from '../types.ts'
import type { ExperimentOptions } from './experiments.ts'
import { entriesOf, modelIds, withModels } from './sample.ts'

/** Scores, in per cent. */
export const THRESHOLDS = [90, 80, 70, 60, 50]
/** As many as the thesis's table has. */
const MODELS = 31
const SHAPES_AT_ONCE = 256

export interface ThresholdRow {
  id: string
  /** For each of `THRESHOLDS`: the shapes that score above it against this model, the model's own included. */
  counts: number[]
}

export const countsAbove = (matches: Match[], model: string): number[] =>
  THRESHOLDS.map((threshold) => matches.filter(({ id, score }) => id === model && 100 * score > threshold).length)

/** Matches the whole library against some of its shapes. The method is `sks` unless another is given. */
export async function thresholdTable(
  matcher: Matcher,
  { models = MODELS, onProgress, method = 'sks', ...options }: ExperimentOptions = {},
): Promise<ThresholdRow[]> {
  const entries = await entriesOf(matcher)
  const ids = modelIds(entries, models)
  return withModels(await matcher.get(ids), async (library) => {
    const rows = ids.map((id) => ({ id, counts: THRESHOLDS.map(() => 0) }))
    for (let from = 0; from < entries.length; from += SHAPES_AT_ONCE) {
      const stored = await matcher.get(entries.slice(from, from + SHAPES_AT_ONCE).map(({ id }) => id))
      const results = await library.matchMany(
        stored.map(({ shape }) => shape),
        {
          rerank: false,
          ...options,
          method,
          k: ids.length,
          onProgress: (done) => onProgress?.(from + done, entries.length),
        },
      )
      const matches = results.flatMap((result) => result.matches)
      for (const { id, counts } of rows) countsAbove(matches, id).forEach((more, column) => (counts[column] += more))
    }
    return rows
  })
}

/** The table with a field for each threshold, as a spreadsheet wants it. */
export const thresholdRecords = (rows: ThresholdRow[]): object[] =>
  rows.map(({ id, counts }) => ({ id, ...Object.fromEntries(THRESHOLDS.map((t, i) => [`above${t}`, counts[i]])) }))
