import { searchEdges } from '../../../src/locate/grey/search-edges.ts'
import { levelsOf } from '../../../src/locate/grey/level.ts'
import { wantedLike } from '../../../src/locate/like.ts'
import { peakAt } from '../../../src/locate/peaks.ts'
import { rasterOf } from '../../../src/raster/raster.ts'
import { SETTINGS, tick, trialsOf, wantedOf } from './trials.ts'

/** A photo has circles and squares of its own. One that is whole and exact is no wrong find. */
const isReallyThere = ({ clues }) => clues.agreement > -0.04 && clues.misfit < -4.5

/** The fits that the search makes to a world's grey edges. */
export async function photoTrials(world, name, backend) {
  const raster = rasterOf(world.picture)
  const wanted = world.like
    ? await wantedLike(world.like, raster, backend, tick).catch(() => {})
    : await wantedOf(world.library)
  if (!wanted || (world.like && !wanted.templateOf(0).pattern)) return []
  // The true poses are tried too, so that the weights also see the things that are hardest to vote for.
  const expected = world.truth
    .filter(({ isStranger }) => !isStranger && !world.like)
    .map((pose) => {
      const slot = world.library.findIndex(({ id }) => id === pose.piece.id)
      return peakAt({ slot, pose }, wanted.templateOf(slot))
    })
  const search = { raster, wanted, settings: SETTINGS, expected, backend, tick }
  const { fits } = await searchEdges(await levelsOf(raster, backend), search, tick)
  return trialsOf(world, name, fits).filter((trial) => trial.thing || !isReallyThere(trial))
}
