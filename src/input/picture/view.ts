import type { Bitmap } from '../../outline/bitmap.ts'
import type { Pixels, SegmentOptions } from '../../types.ts'
import { type Piece, piecesOf } from '../pieces.ts'
import { boundariesOf, complement, levelRing, valueAt } from './cover.ts'
import { separate, type Separation } from './separate.ts'
import { ICON_PIXELS, leastArea } from './specks.ts'

/** Pixels at the working size, and the pieces found in them. */
export interface View extends Separation {
  pixels: Pixels
  pieces: Piece[]
  /** For a photo: the piece that it is of, why that may be wrong, and whether edges rather than colour found it. */
  subject?: Piece
  doubt?: string
  isByEdges?: boolean
}

/** A picture with more boundary than this, in pixel sides a pixel, is noise. Random black and white has 1. */
const NOISE = 0.4
/** What lies against the border and within this share of the picture is a scrap of frame, or the table's edge. */
const SLIVER = 0.035

export const levelOf = ({ threshold = 0.5 }: SegmentOptions): number => Math.max(0.5, Math.min(254.5, 255 * threshold))

export const inverted = (separation: Separation): Separation => ({
  ...separation,
  mask: complement(separation.mask),
  photo: undefined,
})

/** Undefined for a blank picture. `fineness` is how many of the picture's own pixels each of these stands for. */
export async function viewOf(pixels: Pixels, options: SegmentOptions, fineness: number): Promise<View | undefined> {
  let separation = await separate(pixels, levelOf(options))
  if (!separation) return undefined
  if (options.invert) separation = inverted(separation)
  const { cover, level, mask, byAlpha, photo } = separation
  const rings = ringsIn(separation)
  const least = leastArea(rings, mask.width * mask.height, photo ? 1 : fineness)
  const pieces = (photo?.piecesOf ?? piecesOf)(rings, least)
  const inner = pieces.filter((piece) => !isSliver(piece, mask))
  return pieces.length > 0
    ? { cover, level, mask, byAlpha, photo, pixels, pieces: inner.length > 0 ? inner : pieces }
    : undefined
}

/** Every boundary, with the object on its right. None in noise. */
export function ringsIn({ cover, level, mask }: Separation): Float64Array[] {
  const pixels = mask.width * mask.height
  const boundaries = boundariesOf(mask)
  const length = boundaries.reduce((sum, corners) => sum + corners.length / 2, 0)
  if (pixels > ICON_PIXELS && length > NOISE * pixels) return []
  return boundaries.map((corners) => levelRing(cover, valueAt, level, corners))
}

function isSliver({ bounds: { left, top, right, bottom } }: Piece, { width, height }: Bitmap): boolean {
  const hugs = (from: number, to: number, size: number) =>
    (from < 1 && to < SLIVER * size) || (to > size - 1 && from > (1 - SLIVER) * size)
  return hugs(left, right, width) || hugs(top, bottom, height)
}
