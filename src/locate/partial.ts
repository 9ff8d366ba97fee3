import type { Backend } from '../backend/backend.ts'
import type { Query, Ranking, Settings, Tick } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import { confidenceInPart } from './part-confidence.ts'
import { MOST_INDEXED, promoted } from './promoted.ts'
import { sceneOf } from './scene.ts'
import { poseIn, search } from './search.ts'
import { ShapeIndex } from './shape-index.ts'

/** The query is searched as a picture this many pixels across. */
const PIXELS = 256
/** In a library too large to index, only so many of the likeliest shapes are looked for. */
const LIKELIEST = 32
/** Where the label is sure, all that is open is which of its examples this is, and that one is among the first few. */
const LIKELIEST_IF_SURE = 8
/** The shape that a query is part of has one of the strongest peaks. Without a limit, a stranger would get hundreds tried. */
const MOST_TRIES = 64
/** Higher than for a picture, since here the background rules nothing out. */
const LEAST_SCORE = 0.75
/** Where the cascade's label is likely, only a clear copy of another may take its place. */
const OVERTURNING_SCORE = 0.85
/** The shape must account for this share of the query's outline, and be seen for this share of its own. */
const LEAST_EXPLAINED = 0.4
const LEAST_VISIBLE = 0.4
/** With more than these shares the two are simply alike as wholes, of which the cascade is the better judge. */
const WHOLE = { explained: 0.8, visible: 0.88 }

/** A query that matched nothing well as a whole. */
export interface WeakMatch extends Query {
  ranking: Ranking
  /** Whether that answer is confident, and whether it is more likely right than not. */
  isSure: boolean
  isLikely: boolean
  /** The slots that came nearest. */
  likeliest: number[]
}

/** Puts first the library shape that the query is part of, if any: the rest may be cut off, covered or not drawn. */
export async function reconsider(
  store: Store,
  { figure, exclude, ranking, isSure, isLikely, likeliest }: WeakMatch,
  { rotation, mirror, distinct }: Settings,
  backend: Backend,
  tick: Tick,
): Promise<Ranking> {
  const pause = () => tick()
  const index = ShapeIndex.of(store, 'sparse')
  const few = isSure ? LIKELIEST_IF_SURE : store.size > MOST_INDEXED && LIKELIEST
  const wanted = await (few ? index.some(likeliest.slice(0, few), pause) : index.all(exclude, pause))
  if (wanted.catalogues.every(({ places }) => places.length === 0)) return ranking
  const scene = { ...sceneOf(figure, PIXELS), foreground: undefined }
  const settings = { angle: [-rotation, rotation], scale: [0, Infinity], mirror, minScore: LEAST_SCORE } as const
  const { sightings } = await search(scene, { ...wanted, mostTries: MOST_TRIES }, settings, backend, pause)
  // A stroke is in the scene both ways.
  const length = scene.edges.count / (figure.kind === 'strokes' ? 2 : 1)
  const answer = isLikely ? store.labels[ranking.hits[0].slot] : undefined
  const best = sightings.find(
    ({ slot, score, explained, evidence }) =>
      explained.length >= LEAST_EXPLAINED * length &&
      evidence.visible >= LEAST_VISIBLE &&
      (answer === undefined || answer === store.labels[slot] || score >= OVERTURNING_SCORE),
  )
  if (!best) return ranking
  const { slot, score, evidence } = best
  const explained = best.explained.length / length
  if (explained > WHOLE.explained && evidence.visible > WHOLE.visible) return ranking

  const hit = { slot, score: score * evidence.visible, pose: poseIn(scene, best) }
  const confidence = confidenceInPart(scene, best, explained)
  return { hits: promoted(hit, ranking.hits, store, distinct), known: true, confidence, visible: evidence.visible }
}
