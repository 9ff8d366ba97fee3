// In a large library many shapes share an outline and split its votes. The cascade names an object that lies alone.
import { objectsOf, symbolsOf } from '../../input/objects.ts'
import { piecesOf, ringsOf } from '../../input/pieces.ts'
import type { Hit } from '../../library/method.ts'
import type { Scene } from '../../locate/scene.ts'
import { pareDown } from '../../outline/pare-down.ts'
import type { Job } from '../job.ts'
import type { IndexedLibrary } from '../indexed-library.ts'
import { searchOf } from '../api/match-options.ts'

/** Only the largest pieces are matched, and none of fewer pixels than this. */
const MOST_PIECES = 48
const LEAST_AREA = 30
const CANDIDATES = 2

/** The best matches of each object and each group of pieces, posed in the scene's pixels. */
export async function candidatesIn(
  { rings }: Scene,
  library: IndexedLibrary,
  job: Job,
  mirror: boolean,
): Promise<Hit[]> {
  const pieces = piecesOf(rings)
    .slice(0, MOST_PIECES)
    .filter(({ area }) => area >= LEAST_AREA)
  const objects = objectsOf(pieces)
  const groups = symbolsOf(pieces).filter(
    (group) => objects.find(([main]) => main === group[0])?.length !== group.length,
  )
  const queries = [...objects, ...groups].map((object) => ({
    figure: pareDown({ kind: 'rings', paths: ringsOf(object) }),
    exclude: new Set<number>(),
  }))
  const rankings = await library.rank(job, queries, searchOf({ k: CANDIDATES, rerank: false, mirror }).settings)
  return rankings.flatMap(({ hits }) => hits)
}
