import type { Outline, Shape } from '../../../index.ts'
import { inspect, type Inspection, type InspectOptions } from '../../../inspect.ts'
import type { Library } from '../../state/libraries/library.ts'

export interface Answer extends Inspection {
  /** The library's outline of each match. */
  outlines: (Outline | undefined)[]
  ms: number
}

export async function answerTo({ matcher, contents }: Library, shape: Shape, options: InspectOptions): Promise<Answer> {
  const start = performance.now()
  const inspection = await inspect(matcher, shape, options)
  const ms = performance.now() - start
  const ids = inspection.result.matches.map(({ id }) => id)
  await contents.loadOutlines(ids)
  return { ...inspection, ms, outlines: ids.map((id) => contents.outline(id)) }
}

/** Where the Match view's answers come from: the sheet, or the camera. */
export interface Answers {
  readonly answer: Answer | null
  /** Why there is no answer, fit to show. */
  readonly failure: { title: string; detail: string } | null
  /** The share done, while a method describes the library for its first query. */
  readonly preparing: number | null
  /** Picks the match to explain. */
  choose(id: string): void
}
