import type { Tick } from '../../library/method.ts'
import { chain, invert, similarity } from '../../outline/matrix.ts'
import { moved } from '../located.ts'
import { merged } from '../merge.ts'
import type { Peak } from '../peaks.ts'
import type { Level } from './level.ts'
import { searchLevel, type LevelSearch } from './search-level.ts'

/** A fit with this score is tried again in the next level's finer edges. */
const PROMISING = 0.02

/**
 * Searches a pyramid from its coarsest level to its finest, each of which also refines what the one before has found.
 * `expected` and all of the result are in the picture's own coordinates.
 */
export async function searchEdges(levels: Level[], search: Omit<LevelSearch, 'level' | 'toSource'>, onLevel: Tick) {
  const { raster, wanted } = search
  let fits: Awaited<ReturnType<typeof searchLevel>>['fits'] = []
  let [peaks, expected]: Peak[][] = [[], []]
  for (let depth = levels.length - 1; ; depth--) {
    await onLevel(levels.length - 1 - depth, levels.length)
    const toSource = chain(similarity(0, 2 ** depth), raster.source.matrix)
    const fromSource = invert(toSource)
    const here = [...expected, ...search.expected].map((peak) => moved(peak, fromSource))
    const made = await searchLevel({ ...search, level: levels[depth], toSource, expected: here })
    const dense = made.dense.map((peak) => moved(peak, toSource))
    fits = fits.concat(made.fits)
    peaks = peaks.concat(
      dense,
      made.voted.map((peak) => moved(peak, toSource)),
    )
    if (depth === 0) return { fits, peaks }
    const promising = merged(
      [],
      fits.filter(({ score }) => score > PROMISING),
    )
    // A pattern has a template for each level of detail.
    expected = promising
      .flatMap(({ slot, template, placement }) =>
        (template.pattern ? wanted.few! : [slot]).map((each): Peak => ({
          ...placement,
          slot: each,
          support: 0,
          voters: [],
        })),
      )
      .concat(dense)
  }
}
