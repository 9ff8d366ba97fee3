// A drawing is looked for by its silhouette. Its other lines then count for or against the find.
import { transformPath } from '../outline/matrix.ts'
import { norm, pathLength } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'
import type { Edges } from './edges.ts'
import type { View } from './evidence.ts'
import { matrixOf } from './placement.ts'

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
/** A line has an edge each way, so half a circle of directions finds it. */
const AXES = [0.5, 1.5, 2.5, 3.5].map((eighths) => [Math.cos, Math.sin].map((part) => part((eighths * Math.PI) / 4)))

function isNear(points: Float64Array, x: number, y: number, reach: number): boolean {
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

/** How far a line's edges may lie from its points, in pixels. */
const reachOf = ({ template, placement, tolerance }: View): number =>
  tolerance + Math.abs(placement.swell) + (template.ink.step * placement.radius) / 2

/** The length of inner line that has no edge beside it, over the silhouette's. A disc is no smiley. */
export function unseenInk(edges: Edges, view: View): number {
  const { template, placement } = view
  const ink = transformPath(matrixOf(placement), template.ink.inner)
  const reach = reachOf(view)
  let unseen = 0
  for (let i = 0; i < ink.length; i += 2) {
    const isSeen = AXES.some(([tx, ty]) => {
      const point = edges.nearest(ink[i], ink[i + 1], tx, ty)
      return point >= 0 && edges.squaredGap(point, ink[i], ink[i + 1]) < reach ** 2
    })
    unseen += +!isSeen
  }
  return (unseen * template.ink.step) / template.length
}

/** The points of the edges on both sides of every line. An eye's pupil is no circle of its own. */
export function edgesAlongInk(edges: Edges, view: View): number[] {
  const { template, placement } = view
  const ink = transformPath(matrixOf(placement), template.ink.all)
  const reach = reachOf(view)
  const points: number[] = []
  for (let point = 0; point < edges.count; point++) {
    if (edges.squaredGap(point, placement.x, placement.y) > (placement.radius + reach) ** 2) continue
    if (isNear(ink, edges.values[4 * point], edges.values[4 * point + 1], reach)) points.push(point)
  }
  return points
}
