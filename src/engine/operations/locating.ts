import type { Backend } from '../../backend/backend.ts'
import { contentOf } from '../../input/read-shape.ts'
import { stageOf } from '../../library/method.ts'
import { wantedLike } from '../../locate/like.ts'
import type { LocateSettings } from '../../locate/limits.ts'
import { locateIn, type Request } from '../../locate/locate.ts'
import type { Located } from '../../locate/located.ts'
import { withoutOverlaps } from '../../locate/merge.ts'
import { peakAt } from '../../locate/peaks.ts'
import { ShapeIndex } from '../../locate/shape-index.ts'
import { partsOf, sketchOf } from '../../locate/sketch.ts'
import { uncountedIn } from '../../locate/uncounted.ts'
import { chain, poseOf } from '../../outline/matrix.ts'
import { boundsOf } from '../../outline/measure.ts'
import type { Find, LocateResult, Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import type { Survey } from '../inspect/inspection.ts'
import { progressOf, type Job } from '../job.ts'
import { candidatesIn } from './candidates.ts'

/** Progress counts to this. Indexing takes the first share of it. */
const TOTAL = 100
const INDEXING = 0.1
/** The id and label of what `like` finds. */
const LIKE = 'like'

async function look(engine: Engine, job: Job, picture: Shape, settings: LocateSettings, given?: Backend) {
  const content = await contentOf(picture)
  const tick = progressOf(job, TOTAL)
  return engine.use(job, async (library) => {
    const { store } = library
    const backend = given ?? library.backends.fastest
    const { like, previous } = settings
    const indexing = stageOf(tick, 0, INDEXING)
    const wanted =
      like === undefined
        ? await ShapeIndex.of(store, 'full').all(new Set(), indexing)
        : await wantedLike(like, content, backend, indexing)
    const expected = previous.flatMap(({ id, pose }) => {
      const slot = like === undefined ? store.ids.lastIndexOf(id) : 0
      const template = slot < 0 ? undefined : wanted.templateOf(slot)
      return template ? peakAt({ slot, pose }, template) : []
    })
    const request: Request = { wanted, settings, expected, backend, tick: stageOf(tick, INDEXING, 1) }
    if (!wanted.few) request.candidatesIn = (scene) => candidatesIn(scene, library, job, settings.mirror)
    const outcome = await locateIn(content, request)
    const all = withoutOverlaps(outcome.found, settings.maxOverlap)
    const located = all.slice(0, settings.maxMatches)
    const findOf = ({ slot, score, visible, template, matrix }: Located): Find => ({
      id: like === undefined ? store.ids[slot] : LIKE,
      label: like === undefined ? store.labels[slot] : LIKE,
      score,
      pose: poseOf(chain(template.toUnit, matrix), template.frame),
      visible,
    })
    const rings = outcome.scene ? uncountedIn(outcome.scene, all) : []
    const uncounted = rings.map((ring) => {
      const { left, top, right, bottom } = boundsOf([ring])
      return { x: left, y: top, width: right - left, height: bottom - top }
    })
    job.report(TOTAL, TOTAL)
    return { content, outcome, located, rings, result: { found: located.map(findOf), uncounted } }
  })
}

export async function locate(
  engine: Engine,
  job: Job,
  picture: Shape,
  settings: LocateSettings,
  backend?: Backend,
): Promise<LocateResult> {
  return (await look(engine, job, picture, settings, backend)).result
}

export async function inspectLocate(
  engine: Engine,
  job: Job,
  picture: Shape,
  settings: LocateSettings,
): Promise<Survey> {
  const { content, outcome, located, rings, result } = await look(engine, job, picture, settings)
  // The votes for all shapes together are a haze, since every corner has its like somewhere in a library.
  const slots = new Set(located.map(({ slot }) => slot))
  const peaks = () => outcome.peaks().filter(({ slot }) => slots.size === 0 || slots.has(slot))
  return {
    ...sketchOf(content, { ...outcome, peaks }, rings),
    found: result.found.map((find, i) => ({ ...find, ...partsOf(located[i]) })),
  }
}
