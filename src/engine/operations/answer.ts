import type { Ranking } from '../../library/method.ts'
import type { MatchResult, Shape } from '../../types.ts'
import type { Search } from '../api/match-options.ts'
import type { IndexedLibrary } from '../indexed-library.ts'
import type { Job } from '../job.ts'

/** The result for a ranked query. Where its outline is in doubt, the picture's edges are asked too. */
export async function answerOf(
  library: IndexedLibrary,
  job: Job,
  { shape, doubt, ranking }: { shape: Shape; doubt?: string; ranking: Ranking },
  search: Search,
): Promise<MatchResult> {
  if (!doubt || ranking.hits.length === 0) return library.resultOf(ranking, doubt)
  const { rankByEdges } = await import('./match-by-edges.ts')
  return library.resultOf(await rankByEdges(library, job, shape, search, ranking), doubt)
}
