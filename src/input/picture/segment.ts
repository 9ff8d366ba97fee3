import { ShapevoteError } from '../../errors.ts'
import { transformPath } from '../../outline/matrix.ts'
import type { SegmentOptions } from '../../types.ts'
import { inReadingOrder, objectsOf, symbolOf } from '../objects.ts'
import { piecesOf, ringsOf } from '../pieces.ts'
import type { Found } from '../read-shape.ts'
import { boundariesOf, inverted, levelRing, maskOf } from './cover.ts'
import type { Raster } from './raster.ts'
import { darkness, tonesOf } from './tones.ts'

export async function segment(raster: Raster, { threshold = 0.5 }: SegmentOptions): Promise<Found> {
  const tones = tonesOf(raster)
  if (!tones) throw new ShapevoteError('blank-picture', 'The picture is blank.')
  let cover = darkness(raster, tones)
  const { width, height, values } = cover
  if (values[0] + values[width - 1] + values.at(-width)! + values.at(-1)! > 500) cover = inverted(cover)
  const rings = boundariesOf(maskOf(cover, 255 * threshold)).map((corners) =>
    transformPath(raster.source.matrix, levelRing(cover, 255 * threshold, corners)),
  )
  const pieces = piecesOf(rings)
  return {
    figure: { kind: 'rings', paths: ringsOf(symbolOf(pieces)) },
    objects: () => inReadingOrder(objectsOf(pieces)).map((object) => ({ kind: 'rings', paths: ringsOf(object) })),
    picture: { width, height, threshold },
  }
}
