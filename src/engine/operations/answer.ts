import type { Ranking } from '../../library/method.ts'
import type { MatchResult, Shape } from '../../types.ts'
import type { Search } from '../api/match-options.ts'
import type { IndexedLibrary } from '../indexed-library.ts'
import type { Job } from '../job.ts'

/** The result for a ranked query. Where a photo's outline is unclear, its edges are asked too. */
export async function answerOf(
  library: IndexedLibrary,
  job: Job,
  { shape, doubt, isUnclear, ranking }: { shape: Shape; doubt?: string; isUnclear?: boolean; ranking: Ranking },
  search: Search,
): Promise<MatchResult> {
  if (!isUnclear || ranking.hits.length === 0) return library.resultOf(ranking, doubt)
  const { rankByEdges } = await import('./match-by-edges.ts')
  return library.resultOf(await rankByEdges(library, job, shape, search, ranking), doubt)
}
