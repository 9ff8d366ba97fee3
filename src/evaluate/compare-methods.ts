import { count } from '../engine/api/options.ts'
import { ShapevoteError } from '../errors.ts'
import { METHOD_NAMES } from '../methods/registry.ts'
import type { Matcher, MethodName } from '../types.ts'
import { entriesOf, evenSample } from './sample.ts'
import { classSizes, type EvaluateOptions } from './match-members.ts'

/** Enough to tell good methods from poor ones, and few enough to wait for. */
const QUERIES = 50

export interface CompareOptions extends Omit<EvaluateOptions, 'method' | 'tuning'> {
  /** Default: all. */
  methods?: MethodName[]
  /** How many of the library's shapes are the queries. Default 50. */
  queries?: number
  /** Called as each method is done. */
  onMethod?: (standing: Standing) => void
}

export interface Standing {
  method: MethodName
  queries: number
  /** Leave one out, over the queries. */
  accuracy: number
  /** The median, with the library already described. */
  msPerQuery: number
}

/** Accuracy against time: each method answers the same queries, one at a time. A label's only shape is never a query. */
export async function compareMethods(matcher: Matcher, given: CompareOptions = {}): Promise<Standing[]> {
  const { methods = METHOD_NAMES, queries = QUERIES, onMethod, onProgress, ...options } = given
  const entries = await entriesOf(matcher)
  const sizes = classSizes(entries)
  const answerable = entries.filter(({ label }) => sizes.get(label)! > 1)
  if (answerable.length === 0) {
    const remedy = 'Add a second example of some labels.'
    throw new ShapevoteError('empty-library', `No two shapes share a label, so accuracy cannot be measured. ${remedy}`)
  }
  const sample = await matcher.get(evenSample(answerable, count('queries', queries)).map(({ id }) => id))
  const standings: Standing[] = []
  for (const method of methods) {
    await matcher.match(sample[0].shape, { ...options, method })
    const times: number[] = []
    let right = 0
    for (const { id, label, shape } of sample) {
      const start = performance.now()
      const { matches } = await matcher.match(shape, { ...options, method, exclude: [id] })
      times.push(performance.now() - start)
      right += Number(matches[0]?.label === label)
      onProgress?.(standings.length * sample.length + times.length, methods.length * sample.length)
    }
    const msPerQuery = times.sort((a, b) => a - b)[times.length >> 1]
    standings.push({ method, queries: sample.length, accuracy: right / sample.length, msPerQuery })
    onMethod?.(standings.at(-1)!)
  }
  return standings
}
