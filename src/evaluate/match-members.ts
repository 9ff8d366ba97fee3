import { ShapevoteError } from '../errors.ts'
import type { BatchOptions, Entry, Matcher, MatchOptions, MatchResult } from '../types.ts'

export type EvaluateOptions = Omit<MatchOptions, 'k' | 'exclude'> & BatchOptions

/** The same for a single match, whose progress is not the whole's. */
export const matchOptionsIn = (options: EvaluateOptions): EvaluateOptions => ({ ...options, onProgress: undefined })

/** Each library shape with its result. */
export interface MemberResults {
  rows: (Entry & { result: MatchResult })[]
  msPerQuery: number
}

export async function matchMembers(
  matcher: Matcher,
  options: EvaluateOptions & { k: number; leaveOneOut: boolean },
): Promise<MemberResults> {
  const start = performance.now()
  // Asked for together, so that no change to the library can come between them.
  const [entries, results] = await Promise.all([matcher.list(), matcher.matchLibrary(options)])
  if (entries.length === 0) throw new ShapevoteError('empty-library', 'The library has no shapes. Add some first.')
  const rows = entries.map((entry, i) => ({ ...entry, result: results[i] }))
  return { rows, msPerQuery: (performance.now() - start) / rows.length }
}

/** How many shapes have each label. */
export function classSizes(entries: readonly Entry[]): Map<string, number> {
  const sizes = new Map<string, number>()
  for (const { label } of entries) sizes.set(label, (sizes.get(label) ?? 0) + 1)
  return sizes
}
