import type { Matcher, MatchOptions, Point, Shape } from '../../index.ts'
import { pathsOf, transformed } from '../util/outline-path.ts'

/** The library shape that a drawing is most like, laid over the drawing. */
export interface TidyDrawing {
  id: string
  label: string
  /** In the drawing's own coordinates. */
  strokes: Point[][]
  svg: string
}

/** Null if nothing in the library is like the drawing. */
export async function tidyDrawing(matcher: Matcher, shape: Shape, options?: MatchOptions): Promise<TidyDrawing | null> {
  const settings = { ...options, method: 'cascade', tuning: {}, stretch: true, partial: false, k: 1 } as const
  const { label, matches } = await matcher.match(shape, settings)
  if (label === null) return null
  const [{ id, pose }] = matches
  const [[stored], { outlineToSvg }] = await Promise.all([matcher.get([id]), import('../../files.ts')])
  const posed = transformed(stored.shape, pose!.matrix)
  const strokes = 'rings' in posed ? pathsOf(posed).map((ring) => [...ring, ring[0]]) : posed.strokes
  return { id, label, strokes, svg: outlineToSvg({ strokes }) }
}
