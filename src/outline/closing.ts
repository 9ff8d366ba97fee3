import { Bitmap } from './bitmap.ts'
import { outerRing } from './boundary.ts'
import { frameOf } from './frame.ts'
import { chain, invert, similarity, transformPath } from './matrix.ts'
import { boundsOf } from './measure.ts'
import { smooth } from './simplify.ts'

export interface Drawing {
  /** Filled even-odd. */
  rings: Float64Array[]
  /** Drawn one pixel wide. With the rings they must form one connected whole. */
  lines: Float64Array[]
}

/**
 * The clockwise ring round a drawing, after a morphological closing by a disc of `radius` that also fills every hole.
 * It works on a picture in which the drawing's radius is `pixels`.
 */
export function closing({ rings, lines }: Drawing, radius: number, pixels: number): Float64Array {
  const paths = [...rings, ...lines]
  const frame = frameOf(paths, lines.length === 0)
  const scale = pixels / frame.radius
  const disc = radius * scale
  // Along its principal axis a drawing gives the same pixels however it was turned.
  const upright = chain(similarity(0, 1, -frame.x, -frame.y), similarity(-frame.axis, scale))
  const { left, top, right, bottom } = boundsOf(paths.map((path) => transformPath(upright, path)))
  // The quarter pixel keeps a straight edge off the line between two rows.
  const margin = Math.ceil(disc) + 2.25
  const toPixels = chain(upright, similarity(0, 1, margin - left, margin - top))
  const blank = () => new Bitmap(Math.ceil(right - left + 2 * margin), Math.ceil(bottom - top + 2 * margin))

  const pixelRings = rings.map((ring) => transformPath(toPixels, ring))
  const inked = blank()
  for (const ring of pixelRings) inked.draw(ring, true)
  for (const line of lines) inked.draw(transformPath(toPixels, line), false)
  const solid = blank().fill([outerRing(inked.dilate(disc))])
  return transformPath(invert(toPixels), smooth(smooth(outerRing(solid.erode(disc)), true), true))
}
