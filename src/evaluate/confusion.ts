export interface ConfusionCell {
  actual: string
  predicted: string
  count: number
}

export interface Confusion {
  /** The matrix's rows and columns, in the order first seen. */
  labels: string[]
  /** Its cells that are not zero, row by row. With thousands of labels, a full matrix would be nearly all zeros. */
  matrix: ConfusionCell[]
  /** Those off the diagonal, commonest first. */
  confusions: ConfusionCell[]
}

/** A pair without a prediction names its row, and counts in no cell. */
export function confusionOf(pairs: readonly { actual: string; predicted?: string }[]): Confusion {
  const rows = new Map(pairs.map(({ actual }) => [actual, new Map<string, number>()]))
  for (const { actual, predicted } of pairs) {
    if (predicted === undefined) continue
    if (!rows.has(predicted)) rows.set(predicted, new Map())
    const row = rows.get(actual)!
    row.set(predicted, (row.get(predicted) ?? 0) + 1)
  }
  const matrix = [...rows].flatMap(([actual, row]) =>
    [...row].map(([predicted, count]) => ({ actual, predicted, count })),
  )
  const confusions = matrix
    .filter(({ actual, predicted }) => actual !== predicted)
    .toSorted((a, b) => b.count - a.count)
  return { labels: [...rows.keys()], matrix, confusions }
}
