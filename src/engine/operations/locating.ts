import type { Tick } from '../../library/method.ts'
import { inContext } from '../../locate/context.ts'
import type { LocateSettings } from '../../locate/limits.ts'
import { withoutOverlaps } from '../../locate/rivals.ts'
import { readScene } from '../../locate/scene.ts'
import { EVEN_SCORE } from '../../locate/score.ts'
import { poseIn, search } from '../../locate/search.ts'
import { ShapeIndex } from '../../locate/shape-index.ts'
import { partsOf, sketchOf } from '../../locate/sketch.ts'
import type { Find, LocateResult, Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import type { Survey } from '../inspect/inspection.ts'
import { yieldToEvents, type Job } from '../job.ts'
import { candidatesIn } from './candidates.ts'

/** Progress counts to this. Indexing, where there is any to do, takes the first half. */
const TOTAL = 100

async function look(engine: Engine, job: Job, picture: Shape, settings: LocateSettings) {
  const scene = await readScene(picture, settings)
  let done = -1
  const progress =
    (from: number, to: number): Tick =>
    (share = 0) => {
      const now = Math.floor(from + share * (to - from))
      if (now > done) job.report((done = now), TOTAL)
      return yieldToEvents(job)
    }
  return engine.use(job, async (library) => {
    const { store, backends } = library
    const index = ShapeIndex.of(store, 'full')
    const indexing = progress(0, TOTAL / 2)
    const wanted = await (scene.curves.length > 0 ? index.all(new Set(), indexing) : index.some([], indexing))
    wanted.candidates = await candidatesIn(scene, library, job, settings.mirror)
    // Credible finds support each other, so all of them are needed, even if few are asked for.
    const lenient = { ...settings, minScore: Math.min(settings.minScore, EVEN_SCORE) }
    const outcome = await search(scene, wanted, lenient, backends.fastest, progress(done + 1, TOTAL - 1))
    const scored = inContext(scene.edges, outcome.sightings, outcome.verifier, wanted.choice)
    const good = scored.filter(({ score }) => score >= settings.minScore)
    const sightings = withoutOverlaps(good, settings.maxOverlap).slice(0, settings.maxMatches)
    const found = sightings.map((sighting): Find => {
      const { slot, score, evidence } = sighting
      return {
        id: store.ids[slot],
        label: store.labels[slot],
        score,
        pose: poseIn(scene, sighting),
        visible: evidence.visible,
      }
    })
    job.report(TOTAL, TOTAL)
    return { ...outcome, scene, sightings, found }
  })
}

export async function locate(
  engine: Engine,
  job: Job,
  picture: Shape,
  settings: LocateSettings,
): Promise<LocateResult> {
  const { found } = await look(engine, job, picture, settings)
  return { found }
}

export async function inspectLocate(
  engine: Engine,
  job: Job,
  picture: Shape,
  settings: LocateSettings,
): Promise<Survey> {
  const { scene, peaks, sightings, found, verifier } = await look(engine, job, picture, settings)
  const drawn = found.map((find, i) => ({ ...find, ...partsOf(scene, verifier.view(sightings[i], true)) }))
  // The votes for all shapes together are a haze, since every corner has its like somewhere in a library.
  const slots = new Set(sightings.map(({ slot }) => slot))
  return { ...sketchOf(scene, slots.size > 0 ? peaks.filter(({ slot }) => slots.has(slot)) : peaks), found: drawn }
}
