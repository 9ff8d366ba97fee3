import type { Figure } from '../../outline/figure.ts'

/** Maps, TPS and CAD have y pointing up, while here it points down. Left so, each shape would be its mirror image. */
export function fromYUp(figure: Figure): Figure {
  for (const path of figure.paths) for (let i = 1; i < path.length; i += 2) path[i] = 0 - path[i]
  return figure
}
