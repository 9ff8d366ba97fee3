import { contentOf } from '../../input/read-shape.ts'
import type { Ranking } from '../../library/method.ts'
import { levelsOf } from '../../locate/grey/level.ts'
import { searchEdges } from '../../locate/grey/search-edges.ts'
import { isMask } from '../../locate/locate.ts'
import { merged } from '../../locate/merge.ts'
import { MOST_INDEXED, promoted } from '../../locate/promoted.ts'
import { ShapeIndex } from '../../locate/shape-index.ts'
import { chain, poseOf } from '../../outline/matrix.ts'
import type { Shape } from '../../types.ts'
import type { Search } from '../api/match-options.ts'
import type { IndexedLibrary } from '../indexed-library.ts'
import { yieldToEvents, type Job } from '../job.ts'

/** A find answers for a photo if it has this score, and a radius of this share of the photo's shorter side. */
const LEAST_SCORE = 0.9
const LEAST_RADIUS = 0.08

/** For a photo whose outline is doubtful: puts first the largest library shape that its edges clearly show, if any. */
export async function rankByEdges(
  library: IndexedLibrary,
  job: Job,
  shape: Shape,
  { settings, exclude }: Search,
  ranking: Ranking,
): Promise<Ranking> {
  const { store, backends } = library
  if (settings.method !== 'cascade' || !settings.partial || settings.size || store.size > MOST_INDEXED) return ranking
  const raster = await contentOf(shape)
  if ('figure' in raster || isMask(raster)) return ranking
  const [backend, tick] = [backends.fastest, () => yieldToEvents(job)]
  const wanted = await ShapeIndex.of(store, 'full').all(library.slotsOf(exclude), tick)
  const limits = {
    angle: [-settings.rotation, settings.rotation],
    scale: [0, Infinity],
    mirror: settings.mirror,
  } as const
  const search = { raster, wanted, settings: limits, expected: [], backend, tick }
  const { fits } = await searchEdges(await levelsOf(raster, backend), search, tick)
  const least = LEAST_RADIUS * Math.min(raster.source.width, raster.source.height)
  const clear = fits.filter(({ score, placement }) => score >= LEAST_SCORE && placement.radius >= least)
  const [best] = merged([], clear).sort((a, b) => b.seenLength - a.seenLength)
  if (!best) return ranking
  const { slot, score, template, matrix } = best
  const hit = { slot, score, pose: poseOf(chain(template.toUnit, matrix), template.frame) }
  return { hits: promoted(hit, ranking.hits, store, settings.distinct), known: true, confidence: score }
}
