// Sections 4.2 to 4.4 of the thesis: some shapes are the models, and each is distorted and matched against them all.
import { oneOf } from '../engine/api/options.ts'
import { seededRandom } from '../outline/random-shape.ts'
import { silhouette } from '../outline/silhouette.ts'
import type { Matcher, MatchResult, Outline } from '../types.ts'
import { atStandardSize, DISTORTIONS, drawn, type DistortionName } from './distortions.ts'
import { entriesOf, modelIds, withModels } from './sample.ts'
import type { EvaluateOptions } from './match-members.ts'

/** As many as the thesis has tanks. */
const MODELS = 12
const SIGMAS = [1, 2, 3, 4, 5, 6]

export type ExperimentName = DistortionName | 'sigma'
export const EXPERIMENTS = [...Object.keys(DISTORTIONS), 'sigma'] as ExperimentName[]

export interface ExperimentOptions extends EvaluateOptions {
  /** How many of the library's shapes are the models. Default 12. */
  models?: number
}

/** The means over the models, at one strength of one distortion. */
export interface Trial {
  distortion: DistortionName
  value: number
  /** Only in the experiment on σ. */
  sigma?: number
  /** The score against the shape's own model, and against the best of the others. */
  peak: number
  rival: number
  /** The share of shapes that no other model fits better than their own. */
  accuracy: number
}

type Condition = Pick<Trial, 'distortion' | 'value' | 'sigma'>

function conditionsOf(name: ExperimentName): Condition[] {
  if (name !== 'sigma') return DISTORTIONS[name].values.map((value) => ({ distortion: name, value }))
  return (Object.keys(DISTORTIONS) as DistortionName[]).flatMap((distortion) =>
    SIGMAS.map((sigma) => ({ distortion, value: DISTORTIONS[distortion].moderate, sigma })),
  )
}

function ringOf(shape: Outline): Float64Array {
  const [kind, paths] = 'rings' in shape ? (['rings', shape.rings] as const) : (['strokes', shape.strokes] as const)
  return atStandardSize(silhouette({ kind, paths: paths.map((path) => new Float64Array(path.flat())) }))
}

/** A shape that the distortion has left without area has no matches, and counts as missed. */
function meansOf(results: MatchResult[], ids: string[]) {
  const means = { peak: 0, rival: 0, accuracy: 0 }
  results.forEach(({ matches }, i) => {
    const peak = matches.find(({ id }) => id === ids[i])?.score ?? 0
    const rival = matches.find(({ id }) => id !== ids[i])?.score ?? 0
    means.peak += peak
    means.rival += rival
    means.accuracy += Number(peak > 0 && peak >= rival)
  })
  return { peak: means.peak / ids.length, rival: means.rival / ids.length, accuracy: means.accuracy / ids.length }
}

/** The method is `sks` unless another is given. Only `sks` has a σ. The same library always gives the same trials. */
export async function runExperiment(
  matcher: Matcher,
  name: ExperimentName,
  { models = MODELS, onProgress, method = 'sks', ...options }: ExperimentOptions = {},
): Promise<Trial[]> {
  const conditions = conditionsOf(oneOf('experiment', name, EXPERIMENTS))
  if (name === 'sigma') oneOf('The method of the experiment on σ', method, ['sks'])
  const ids = modelIds(await entriesOf(matcher), models)
  const rings = (await matcher.get(ids)).map(({ shape }) => ringOf(shape))
  const entries = rings.map((ring, i) => ({ id: ids[i], shape: { points: drawn(ring) } }))
  return withModels(entries, async (library) => {
    const trials: Trial[] = []
    for (const condition of conditions) {
      const { distortion, value, sigma = options.sigma } = condition
      const shapes = rings.map((ring, i) => ({ points: DISTORTIONS[distortion].apply(ring, value, seededRandom(i)) }))
      const results = await library.matchMany(shapes, { rerank: false, ...options, method, sigma, k: ids.length })
      trials.push({ ...condition, ...meansOf(results, ids) })
      onProgress?.(trials.length, conditions.length)
    }
    return trials
  })
}
