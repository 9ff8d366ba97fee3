import { ShapevoteError } from '../../errors.ts'
import type { Bitmap } from '../../outline/bitmap.ts'
import type { Figure } from '../../outline/figure.ts'
import { invert, transformPath, transformPoint } from '../../outline/matrix.ts'
import type { SegmentOptions } from '../../types.ts'
import { inReadingOrder, nearestObject, objectsOf, symbolOf, symbolsOf } from '../objects.ts'
import { type Piece, piecesOf, ringsOf } from '../pieces.ts'
import type { Found } from '../read-shape.ts'
import { boundariesOf, complement, levelRing } from './cover.ts'
import { isGrainy } from './grain.ts'
import { centreLines, isLineArt } from './line-art.ts'
import { borderShare } from './polarity.ts'
import type { Raster } from '../../raster/raster.ts'
import { separate, type Separation } from './separate.ts'

/** A picture with more boundary than this, in pixel sides a pixel, is noise. Random black and white has 1. */
const NOISE = 0.4
/** In a picture of fewer pixels even a clean shape has that much boundary. */
const ICON_PIXELS = 64 * 64
/** In a photo or a scan, dust reaches about this share of the picture: a spot 7 pixels across in a megapixel. */
const DUST = 0.00004
/** However small the scan, a cluster of noise reaches about this many pixels. */
const DUST_PIXELS = 12
/** Where dust lies thick, chance makes clusters of up to this many pixels, which the rest outweighs this many times. */
const CLUSTER_PIXELS = 200
const DUST_OVER_CLUSTER = 10
/** What lies against the border and within this share of the picture is a scrap of frame, or the table's edge. */
const SLIVER = 0.035
/** In a photo, a triangle in a corner that reaches in by up to this share is the table, beside a sheet that lies askew. */
const WEDGE = 0.25
/** In a scene of several objects, the tone that holds this share of the border is the background. */
const BACKGROUND_BORDER = 0.6

/** The outlines in a picture, in its own coordinates. */
export async function segment(raster: Raster, options: SegmentOptions): Promise<Found> {
  const { threshold = 0.5, at } = options
  let separation = await separate(raster, levelOf(options))
  if (separation && options.invert) separation = inverted(separation)
  const pieces = separation ? piecesIn(separation) : []
  if (pieces.length === 0) {
    const remedy = 'Use a picture of an object on a plain background of another colour.'
    throw new ShapevoteError('blank-picture', `The picture is blank: nothing stands out from its background. ${remedy}`)
  }

  const { width, height, matrix } = raster.source
  function figureOf(object: readonly Piece[]): Figure {
    const strokes = isLineArt(object) ? centreLines(object) : []
    const paths = (strokes.length > 0 ? strokes : ringsOf(object)).map((path) => transformPath(matrix, path))
    return { kind: strokes.length > 0 ? 'strokes' : 'rings', paths }
  }
  // The lines of one drawing need not touch, while the things in a photo are separate however close they lie.
  const objects = () => (isLineArt(pieces) ? symbolsOf(pieces) : objectsOf(pieces))
  const main = at
    ? nearestObject(objects(), transformPoint(invert(matrix), at[0], at[1]))
    : pieces.length > 1 && (separation!.photo || isGrainy(raster, separation!.mask))
      ? objects()[0]
      : symbolOf(pieces)
  return {
    figure: figureOf(main),
    objects: () => inReadingOrder(objects()).map(figureOf),
    picture: { x: matrix[4], y: matrix[5], width, height, threshold },
  }
}

/** Every boundary in a picture, in the raster's pixels, with the object on its right. None if it is blank or noise. */
export async function allRings(raster: Raster, options: SegmentOptions): Promise<Float64Array[]> {
  let separation = await separate(raster, levelOf(options))
  if (!separation) return []
  // Objects that run off a scene's edges can look like the background round one tightly cropped object.
  const holdsBorder = !separation.photo && borderShare(separation.mask) > BACKGROUND_BORDER
  if (holdsBorder !== Boolean(options.invert)) separation = inverted(separation)
  const rings = ringsIn(separation)
  return separation.photo ? ringsOf(separation.photo.piecesOf(rings)) : rings
}

const levelOf = ({ threshold = 0.5 }: SegmentOptions): number => Math.max(0.5, Math.min(254.5, 255 * threshold))
const inverted = ({ cover, level, mask }: Separation): Separation => ({ cover, level, mask: complement(mask) })

function ringsIn({ cover, level, mask }: Separation): Float64Array[] {
  const pixels = mask.width * mask.height
  const boundaries = boundariesOf(mask)
  const length = boundaries.reduce((sum, corners) => sum + corners.length / 2, 0)
  if (pixels > ICON_PIXELS && length > NOISE * pixels) return []
  return boundaries.map((corners) => levelRing(cover, level, corners))
}

function piecesIn(separation: Separation): Piece[] {
  const { mask, photo } = separation
  const pixels = mask.width * mask.height
  const rings = ringsIn(separation)
  const pieces = photo ? photo.piecesOf(rings) : piecesOf(rings)
  const least = pixels > ICON_PIXELS ? Math.max(DUST_PIXELS, DUST * pixels) : 0
  const solid = pieces.filter(({ area }) => area > least)
  const dust = pieces.slice(solid.length).reduce((sum, { area }) => sum + area, 0)
  if (solid.every(({ area }) => area < Math.min(CLUSTER_PIXELS, dust / DUST_OVER_CLUSTER))) return []
  const inner = solid.filter((piece) => !isSliver(piece, mask) && !(photo && isWedge(piece, mask)))
  return inner.length > 0 ? inner : solid
}

function isSliver({ bounds: { left, top, right, bottom } }: Piece, { width, height }: Bitmap): boolean {
  const hugs = (from: number, to: number, size: number) =>
    (from < 1 && to < SLIVER * size) || (to > size - 1 && from > (1 - SLIVER) * size)
  return hugs(left, right, width) || hugs(top, bottom, height)
}

function isWedge({ bounds: { left, top, right, bottom }, area }: Piece, { width, height }: Bitmap): boolean {
  const [across, down] = [right - left, bottom - top]
  const isInCorner = (left < 1 || right > width - 1) && (top < 1 || bottom > height - 1)
  const isTriangle = Math.abs(area / (across * down) - 0.5) < 0.05
  return isInCorner && isTriangle && Math.min(across / width, down / height) < WEDGE
}
