import type { Backend } from '../../backend/backend.ts'
import type { Tick } from '../../library/method.ts'
import { chain, invert } from '../../outline/matrix.ts'
import { linkEdges } from '../../raster/edges/link-edges.ts'
import type { Raster } from '../../raster/raster.ts'
import type { Matrix } from '../../types.ts'
import { Fitted } from '../fitted.ts'
import { confine, limitsOf, type LocateSettings } from '../limits.ts'
import { locatedOf, type Located } from '../located.ts'
import { probabilityOf } from '../logistic.ts'
import { ON_EDGES } from '../odds.ts'
import type { Peak } from '../peaks.ts'
import { CHAIN_TURNS, DENSE_TURN, isTurnOf } from '../turns.ts'
import type { Wanted } from '../wanted.ts'
import { wholePeaks } from '../whole.ts'
import { cluesOf, type Clues } from './clues.ts'
import { climbed, likenessOf } from './correlation.ts'
import { densePeaks } from './dense.ts'
import { fit } from './fit.ts'
import type { Level } from './level.ts'
import { Model } from './model.ts'
import { propose } from './propose.ts'

export interface LevelSearch {
  level: Level
  toSource: Matrix
  /** The picture that it is a level of. */
  raster: Raster
  /** Poses from a coarser level or an earlier frame, in this level's pixels. */
  expected: Peak[]
  wanted: Wanted
  settings: Pick<LocateSettings, 'angle' | 'scale' | 'mirror' | 'frame'>
  backend: Backend
  tick: Tick
}

/** Chains are linked until they have so many points, and this share of the level's pixels more. The rest is texture. */
const CHAIN_POINTS = 3200
const CHAIN_SHARE = 0.015
/** Placements this near, in radii, lead to the same fit. */
const SAME_POSE = 0.08
/** So many votes are fitted that have their centres in one square of this side, in pixels. */
const FITS_A_SQUARE = 4
const SQUARE = 24
/** Less than this share of an outline proves nothing. */
const LEAST_VISIBLE = 0.5
/** In pixels: the least radius of one shape, and of one among several. Any small blob is like one of many shapes. */
const [LEAST_RADIUS, LEAST_RADIUS_OF_SEVERAL] = [8, 20]
/** A pattern's tones correlate at least this well where it is worth a fit. */
const LEAST_LIKENESS = 0.5

const toPixelsOf = ({ raster, toSource }: LevelSearch): Matrix => chain(toSource, invert(raster.source.matrix))

/** For one shape or pattern. A pattern's last template is its coarsest. */
async function denseVote(search: LevelSearch): Promise<Peak[]> {
  const { level, toSource, wanted, settings, backend } = search
  const slot = wanted.few!.at(-1)!
  const template = wanted.templateOf(slot)
  if (!template) return []
  const limits = limitsOf(toSource, template, settings)
  const own = template.frame.radius / toSource[0]
  const peaks = await densePeaks(level, { slot, template, own, limits, mirror: settings.mirror }, backend)
  if (!template.pattern) return peaks
  return peaks
    .map((peak) =>
      climbed(peak, limits, settings.mirror, (pose) => likenessOf(template, pose, search.raster, toPixelsOf(search))),
    )
    .filter(({ likeness }) => likeness > LEAST_LIKENESS)
    .map(({ pose }) => pose)
}

/** Every fit to one level's edges, however poor. Several may be of the same thing. */
export async function searchLevel(search: LevelSearch) {
  const { level, toSource, expected, wanted, settings, backend, tick } = search
  const chains = linkEdges(level, level.salient, CHAIN_POINTS + CHAIN_SHARE * level.words.length)
  const mine = chains.filter((_, i) => isTurnOf(i % CHAIN_TURNS, settings))
  const rings = mine.filter(({ closed }) => closed).map(({ points }) => points)
  const least = wanted.choice > 1 ? LEAST_RADIUS_OF_SEVERAL : LEAST_RADIUS
  const voted = await propose(level, mine, wanted, least, settings.mirror, backend, tick)
  const dense = wanted.choice === 1 && isTurnOf(DENSE_TURN, settings) ? await denseVote(search) : []
  const fitted = new Fitted()
  const counts = new Map<number, number>()
  const fits: (Located & { clues: Clues })[] = []

  function tryAt({ slot, x, y, angle, radius, mirrored }: Peak): boolean {
    const template = wanted.templateOf(slot)
    if (!template) return false
    const limits = limitsOf(toSource, template, settings)
    const start = { x, y, angle, radius, mirrored, swell: 0 }
    confine(start, limits)
    if (Math.abs(start.radius / radius - 1) > SAME_POSE || fitted.has(slot, start, SAME_POSE)) return false
    const made = fit(level, Model.of(template), start, limits)
    fitted.add(slot, made.placement)
    const { visible, clues } = cluesOf(made, wanted.choice, search.raster, toPixelsOf(search))
    if (visible >= LEAST_VISIBLE) {
      const verdict = { slot, score: probabilityOf(clues, ON_EDGES), visible, grain: toSource[0] }
      fits.push({ ...locatedOf({ ...made, template, samples: made.pairing.marks }, toSource, verdict), clues })
    }
    // A round shape fits at an allowed angle too, so that is tried, but at no one else's cost.
    return Math.cos(start.angle - angle) > Math.cos(SAME_POSE)
  }

  for (const peak of [...expected, ...dense, ...wholePeaks(rings, wanted, settings.mirror, least)]) {
    await tick()
    tryAt(peak)
  }
  for (const peak of voted) {
    const square = Math.floor(peak.y / SQUARE) * level.width + Math.floor(peak.x / SQUARE)
    const count = counts.get(square) ?? 0
    if (count === FITS_A_SQUARE || !tryAt(peak)) continue
    counts.set(square, count + 1)
    await tick()
  }
  return { fits, voted, dense }
}
