// Measuring shapes, sorting them without labels, and taking the numbers away.
import { clientOf } from './engine/api/client.ts'
import { check, count, flag, idList, perMmOf, refuseOthers } from './engine/api/options.ts'
import { readGeometry } from './input/geometry.ts'
import { measuresOf, reachesEdge } from './study/measure/measures.ts'
import type * as study from './study/types.ts'
import type { Entry, Geometry, Matcher, Reading, Shape } from './types.ts'

export * from './study/exports.ts'
export { MEASURES } from './study/measure/measures.ts'
export type * from './study/types.ts'

/** The points and harmonics that the command and the page export, unless told otherwise. */
export const [POINTS, HARMONICS] = [100, 20]
const MOST_POINTS = 4096
const MOST_HARMONICS = 256

/** The size and form of the shape in a file, a picture or geometry, or of each of its objects. */
export async function measure(
  matcher: Matcher,
  shape: Shape,
  options: study.MeasureOptions = {},
): Promise<study.Measurement> {
  refuseOthers(options, ['objects', 'perMm'], 'measure')
  const { objects = false, perMm, threshold, invert, at } = options
  const settings = { objects: flag('objects', objects), perMm: perMmOf(perMm), threshold, invert, at }
  const { call, prepare } = clientOf(matcher)
  return call('measure', [await prepare(shape), settings], options)
}

/** The same for an outline at hand, at once and on this thread. */
export function measureOutline(outline: Geometry, scale: study.Scale = {}): study.Measures {
  const { perMm, pixel } = scale
  refuseOthers(scale, ['perMm', 'pixel'], 'measureOutline')
  check('pixel', pixel, pixel === undefined || (Number.isFinite(pixel) && pixel > 0), 'a number above 0')
  return measuresOf(readGeometry(outline), { perMm: perMmOf(perMm), pixel })
}

/** Whether an outline reaches the edge of the picture that `read` found it in, so that some of it may be missing. */
export const isAtEdge = (outline: Geometry, picture: Reading['picture']): boolean =>
  reachesEdge(readGeometry(outline).paths, picture)

/** Sorts the library's shapes into groups, whatever their labels, and gives each a place on a map. */
export async function group(matcher: Matcher, options: study.GroupOptions = {}): Promise<study.Grouping> {
  refuseOthers(options, ['groups', 'map', 'mirror'], 'group')
  const { groups, map = true, mirror = true } = options
  if (groups !== undefined) count('groups', groups)
  return clientOf(matcher).call('group', [{ groups, map: flag('map', map), mirror: flag('mirror', mirror) }], options)
}

/** Lays the shapes of each set, given by their ids, over that set's mean. */
export async function align(
  matcher: Matcher,
  sets: readonly (readonly string[])[],
  options: study.AlignOptions = {},
): Promise<study.Alignment[]> {
  refuseOthers(options, ['points', 'harmonics', 'mirror'], 'align')
  const { points, harmonics, mirror = true } = options
  check('sets', sets, Array.isArray(sets) && sets.every((ids) => ids?.length > 0), 'a list of lists of ids, none empty')
  const within = (name: string, value: number | undefined, least: number, most: number) => {
    const isValid = value === undefined || (Number.isInteger(value) && value >= least && value <= most)
    check(name, value, isValid, `a whole number from ${least} to ${most}`)
    return value
  }
  const settings = {
    mirror: flag('mirror', mirror),
    points: within('points', points, 3, MOST_POINTS),
    harmonics: within('harmonics', harmonics, 1, MOST_HARMONICS),
  }
  return clientOf(matcher).call('align', [sets.map((ids) => idList('Each set', ids)), settings], options)
}

/** Each set of library shapes that are copies of one another, in the order added. */
export async function findDuplicates(matcher: Matcher, options: study.StudyOptions = {}): Promise<Entry[][]> {
  refuseOthers(options, ['mirror'], 'findDuplicates')
  return clientOf(matcher).call('duplicates', [flag('mirror', options.mirror ?? true)], options)
}
