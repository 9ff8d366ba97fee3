import type { Outline, Point } from '../types.ts'

/** The one form that every shape takes inside the package. Each path is x, y pairs in the shape's own coordinates. */
export interface Figure {
  /** Rings are closed and filled even-odd, the largest first. Strokes are open. */
  kind: 'rings' | 'strokes'
  paths: Float64Array[]
}

export const pointsOf = (path: Float64Array): Point[] =>
  Array.from({ length: path.length / 2 }, (_, i): Point => [path[2 * i], path[2 * i + 1]])

export function toOutline({ kind, paths }: Figure): Outline {
  const lists = paths.map(pointsOf)
  return kind === 'rings' ? { rings: lists } : { strokes: lists }
}
