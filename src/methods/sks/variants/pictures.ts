import type { Backend } from '../../../backend/backend.ts'
import { ANGLE_BINS, CURVATURE_BINS, DISTANCE_BINS } from '../kernels/constants.ts'
import type { Figure } from '../../../outline/figure.ts'
import { invert, transformPath } from '../../../outline/matrix.ts'
import { silhouette } from '../../../outline/silhouette.ts'
import { cellsPerPixel, digitised, toFrame } from '../contour.ts'
import { behind, type Picture } from '../../picture.ts'
import { AXES, Model } from './model-space.ts'
import { rebuilt } from './rebuild.ts'
import { votersOf, type Variant } from './voters.ts'

const AXIS_NAMES: Record<Variant['features'], [string, string, string]> = {
  polar: ['θ', 'd', 'κ'],
  tangent: ['tangent angle', 'd', 'κ'],
  product: ['θ', '', 'κ × d'],
}

/** A shape's model, as in figure 3.6; and where the model keeps each point's place, the shape rebuilt from it. */
export async function sksPictures(figure: Figure, variant: Variant, cpu: Backend): Promise<Picture[]> {
  const outline = digitised(figure)
  const { cells } = new Model(await votersOf(outline, variant, cpu), variant.features)
  const points: number[] = []
  for (let at = 0; at < cells.length; at += AXES) {
    points.push(cells[at] / ANGLE_BINS, Math.min(1, cells[at + 2] / DISTANCE_BINS), cells[at + 1] / CURVATURE_BINS)
  }
  const title = `The model: ${cells.length / AXES} occupied cells`
  const cloud: Picture = { title, kind: 'cloud', axes: AXIS_NAMES[variant.features], points }
  if (variant.features !== 'polar') return [cloud]
  const toCells = toFrame(outline.frame, outline.radius * cellsPerPixel(outline.radius))
  const ring = transformPath(invert(toCells), rebuilt(cells))
  const marks = [behind(silhouette(figure)), { points: ring, as: 'ring' as const }]
  return [cloud, { title: 'Rebuilt from the model alone', kind: 'plane', marks }]
}
