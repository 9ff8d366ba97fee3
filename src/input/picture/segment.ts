import type { Figure } from '../../outline/figure.ts'
import { invert, transformPath, transformPoint } from '../../outline/matrix.ts'
import type { Raster } from '../../raster/raster.ts'
import type { SegmentOptions } from '../../types.ts'
import { inReadingOrder, nearestObject } from '../objects.ts'
import { type Piece, ringsOf } from '../pieces.ts'
import { type Found, joinDoubts, type Purpose } from '../read-shape.ts'
import { centreLines, isLineArt } from './line-art.ts'
import { borderShare } from './polarity.ts'
import { separate } from './separate.ts'
import { leastArea } from './specks.ts'
import { asSeen, hasAmpleSubject, inDetail, lookAt, traceValues, type Tracing } from './tracing.ts'
import { inverted, levelOf, ringsIn } from './view.ts'

/** In a scene of several objects, the tone that holds this share of the border is the background. */
const BACKGROUND_BORDER = 0.6

/** The outlines in a picture, in its own coordinates. */
export async function segment(raster: Raster, options: SegmentOptions, purpose: Purpose): Promise<Found> {
  const { threshold = 0.5, at } = options
  const { perMm, source } = raster
  const { whole, apart, doubt } = await trace(raster, options, purpose)
  function figureOf(object: readonly Piece[], { matrix, isSolid }: Tracing): Figure {
    const strokes = !purpose.keepsRings && !isSolid && isLineArt(object) ? centreLines(object) : []
    const paths = (strokes.length > 0 ? strokes : ringsOf(object)).map((path) => transformPath(matrix, path))
    return { kind: strokes.length > 0 ? 'strokes' : 'rings', paths }
  }
  const [x, y] = source.matrix.slice(4)
  const { width, height } = source
  return {
    figure: at
      ? figureOf(nearestObject(apart.objects(), transformPoint(invert(apart.matrix), at[0], at[1])), apart)
      : figureOf(whole.main(), whole),
    objects: () => inReadingOrder(apart.objects()).map((object) => figureOf(object, apart)),
    picture: { x, y, width, height, threshold, pixel: apart.matrix[0], ...(perMm && { perMm }) },
    doubt: joinDoubts(raster.doubt, at ? undefined : doubt),
    isUnclear: doubt !== undefined,
  }
}

/** The tracing that gives the picture's one shape, and the one that gives its separate objects. */
async function trace(raster: Raster, options: SegmentOptions, { keepsRings, onlyFigure }: Purpose) {
  const instances = options.invert ? undefined : raster.instances
  const ofValues = instances && (await traceValues(instances))
  if (ofValues && instances.areNumbers) return { whole: ofValues, apart: ofValues }
  const view = await lookAt(raster, options)
  const ample = hasAmpleSubject(view) && !keepsRings ? asSeen(view, raster) : undefined
  const detailed = ample && onlyFigure ? ample : await inDetail(view, raster, options)
  return { whole: ample ?? detailed, apart: ofValues ?? detailed, doubt: view.doubt }
}

/** Every boundary in a picture, in the raster's pixels, with the object on its right. None if it is blank or noise. */
export async function allRings(raster: Raster, options: SegmentOptions): Promise<Float64Array[]> {
  let separation = await separate(raster, levelOf(options))
  if (!separation) return []
  // Objects that run off a scene's edges can look like the background round one tightly cropped object.
  const holdsBorder = !separation.photo && borderShare(separation.mask) > BACKGROUND_BORDER
  if (holdsBorder !== Boolean(options.invert)) separation = inverted(separation)
  const rings = ringsIn(separation)
  const { photo } = separation
  return photo ? ringsOf(photo.piecesOf(rings, leastArea(rings, raster.width * raster.height))) : rings
}
