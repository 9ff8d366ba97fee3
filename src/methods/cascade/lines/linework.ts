import { Bitmap } from '../../../outline/bitmap.ts'
import type { Figure } from '../../../outline/figure.ts'
import { chain, similarity, transformPath } from '../../../outline/matrix.ts'
import { boundsOf, norm, pathLength, signedArea } from '../../../outline/measure.ts'

/** The widest pen, as a share of the shape's diagonal. */
const WIDEST = 0.12
/** The pen's width in pixels while it is checked, and the largest picture used for that. */
const [PIXELS, MOST_PIXELS] = [5, 400]
/** No more than this share of a pen's ink, where lines meet, lies deeper than `DEPTH` of its width. */
const [BLOTS, DEPTH] = [0.015, 0.8]

/** Whether a figure is lines: strokes, or rings round the even trail of a broad pen, as a picture of a letter gives. */
export function isLinework({ kind, paths }: Figure): boolean {
  if (kind === 'strokes') return true
  const area = paths.reduce((sum, ring) => sum + signedArea(ring), 0)
  const width = (2 * area) / paths.reduce((sum, ring) => sum + pathLength(ring, true), 0)
  const { left, top, right, bottom } = boundsOf(paths)
  const diagonal = norm(right - left, bottom - top)
  if (width > WIDEST * diagonal) return false
  const scale = Math.min(PIXELS / Math.abs(width), MOST_PIXELS / diagonal)
  const matrix = chain(similarity(0, 1, -left, -top), similarity(0, scale, PIXELS, PIXELS))
  const [across, down] = [right - left, bottom - top].map((side) => Math.ceil(side * scale) + 2 * PIXELS)
  const bitmap = new Bitmap(across, down).fill(paths.map((ring) => transformPath(matrix, ring)))
  return bitmap.erode(DEPTH * PIXELS).count() < BLOTS * area * scale ** 2
}
