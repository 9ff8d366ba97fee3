// One search of one picture. A mask has only boundaries between objects and background, and a cluttered photo only grey
// edges. A photo of things on a plain background has both, and each shows something that the other does not.
import type { Backend } from '../backend/backend.ts'
import { transparencyOf } from '../input/picture/alpha.ts'
import { tonesOf } from '../input/picture/tones.ts'
import type { Content } from '../input/read-shape.ts'
import type { Hit, Tick } from '../library/method.ts'
import { invert } from '../outline/matrix.ts'
import { inDetail } from '../raster/raster.ts'
import type { Pixels } from '../types.ts'
import { inContext } from './context.ts'
import { inCompany } from './grey/company.ts'
import { levelsOf } from './grey/level.ts'
import { searchEdges } from './grey/search-edges.ts'
import type { LocateSettings } from './limits.ts'
import { locatedOf, moved, type Located } from './located.ts'
import { merged, NEARLY_WHOLE } from './merge.ts'
import type { Peak } from './peaks.ts'
import { GEOMETRY_PIXELS, sceneIn, sceneOf, type Scene } from './scene.ts'
import { EVEN_SCORE } from './score.ts'
import { search } from './search.ts'
import { BOUNDARY_TURN, isTurnOf } from './turns.ts'
import type { Wanted } from './wanted.ts'
import { wholePeaks } from './whole.ts'

export interface Request {
  wanted: Wanted
  settings: LocateSettings
  /** Poses to try besides those that are voted for: in the input's coordinates, and for a scene's objects. */
  expected: Peak[]
  candidatesIn?(scene: Scene): Promise<Hit[]>
  backend: Backend
  /** It is told how many passes over the picture are done, of how many. */
  tick: Tick
}

/** All in the input's own coordinates. */
export interface Outcome {
  /** Best first. */
  found: Located[]
  peaks(): Peak[]
  /** Where objects could be told from a background. */
  scene?: Scene
}

/** A larger picture is shrunk: its pixels must fit one block of a back end. */
const MOST_PIXELS = 16_000_000

/** Whether a picture is nothing but objects and background. */
export const isMask = (pixels: Pixels): boolean => Boolean(tonesOf(pixels)?.isTwoTone || transparencyOf(pixels))

async function onBoundaries(scene: Scene, request: Request, tick: Tick): Promise<Outcome> {
  const { settings, backend } = request
  const wanted = { ...request.wanted, candidates: await request.candidatesIn?.(scene) }
  const fromSource = invert(scene.toSource)
  const more = [
    ...request.expected.map((peak) => moved(peak, fromSource)),
    ...wholePeaks(scene.outlines, wanted, settings.mirror),
  ]
  // Credible finds support each other, so all of them are needed, even if few are asked for.
  const lenient = { ...settings, minScore: Math.min(settings.minScore, EVEN_SCORE) }
  const { sightings, peaks, verifier } = await search(scene, wanted, lenient, backend, tick, more)
  const grain = scene.toSource[0] * Math.SQRT2
  const found = inContext(scene.edges, sightings, verifier, wanted.choice)
    .filter(({ score }) => score >= settings.minScore)
    .map((sighting) => {
      const { slot, score, evidence } = sighting
      return locatedOf(verifier.view(sighting, true), scene.toSource, { slot, score, visible: evidence.visible, grain })
    })
  return { found, peaks: () => peaks.map((peak) => moved(peak, scene.toSource)), scene }
}

export async function locateIn(content: Content, request: Request): Promise<Outcome> {
  const { wanted, settings, backend, tick } = request
  if ('figure' in content) return onBoundaries(sceneOf(content.figure, GEOMETRY_PIXELS), request, tick)
  const whole = await inDetail(content, MOST_PIXELS)
  const isPattern = settings.like !== undefined && wanted.templateOf(0)?.kind === 'pattern'
  const hasBoundaries = isTurnOf(BOUNDARY_TURN, settings)
  const mask = hasBoundaries && !isPattern && isMask(content) ? await sceneIn(whole, settings, wanted) : undefined
  // In a mask, edges can add only a shape of the opposite tone, which is a hole. A video's tracks need them all the same.
  const wantsHoles = settings.like !== undefined && mask?.rings.length !== mask?.outlines.length
  if (mask && !wantsHoles && settings.frame === undefined) return onBoundaries(mask, request, tick)

  const raster = mask ? content : whole
  const levels = await levelsOf(raster, backend)
  const onLevel: Tick = (done) => tick(done, levels.length + 1)
  const { fits, peaks } = await searchEdges(levels, { ...request, raster, tick: () => tick() }, onLevel)
  const found = inCompany(fits).filter(
    ({ score, visible }) => score >= settings.minScore && (!mask || visible > NEARLY_WHOLE),
  )
  // Grain and paper fade in the coarser levels.
  const isPlain = mask || (hasBoundaries && levels.at(-Math.min(2, levels.length))!.isMostlyEmpty)
  if (!isPlain) return { found: merged([], found), peaks: () => peaks }

  await onLevel(levels.length)
  const scene = mask ?? (await sceneIn(content, settings, wanted))
  const plain = isPattern ? undefined : await onBoundaries(scene, request, () => tick())
  return { found: merged(plain?.found ?? [], found), peaks: plain?.found.length ? plain.peaks : () => peaks, scene }
}
