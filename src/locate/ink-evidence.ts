import { transformPath } from '../outline/matrix.ts'
import type { Edges } from './edges.ts'
import { isNear } from './ink.ts'
import { matrixOf } from './placement.ts'
import type { View } from './view.ts'

/** A line has an edge each way, so half a circle of directions finds it. */
const AXES = [0.5, 1.5, 2.5, 3.5].map((eighths) => [Math.cos, Math.sin].map((part) => part((eighths * Math.PI) / 4)))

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
