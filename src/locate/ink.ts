// A drawing is looked for by its silhouette. Its other lines then count for or against the find.
import { norm, pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'

/** Points along a drawing's strokes, as x, y. */
export interface Ink {
  all: Float64Array
  /** Those that are not on its silhouette. */
  inner: Float64Array
  /** Between points, as a share of the radius. */
  step: number
}

const LEAST_STEP = 0.06
const MOST_POINTS = 512

export function isNear(points: Float64Array, x: number, y: number, reach: number): boolean {
  for (let i = 0; i < points.length; i += 2) if (norm(points[i] - x, points[i + 1] - y) < reach) return true
  return false
}

export function innerInkOf(strokes: Float64Array[], silhouette: Float64Array): Ink {
  const step = Math.max(LEAST_STEP, strokes.reduce((sum, path) => sum + pathLength(path, false), 0) / MOST_POINTS)
  const along = (path: Float64Array, closed: boolean) =>
    resample(path, closed, Math.ceil(pathLength(path, closed) / step) + 1)
  const outline = along(silhouette, true)
  const all = Float64Array.from(strokes.flatMap((stroke) => [...along(stroke, false)]))
  return { all, inner: all.filter((_, i) => !isNear(outline, all[i & ~1], all[i | 1], 2 * step)), step }
}
