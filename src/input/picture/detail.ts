// The working copy says where the edges are, to within one of its pixels: a block of the picture's own. Only the blocks
// along those edges are read again at full size, so the work grows with the outlines and not with the picture.
import { Bitmap } from '../../outline/bitmap.ts'
import { similarity, transformPath } from '../../outline/matrix.ts'
import { median, sampleOf } from '../../raster/quantile.ts'
import type { Raster } from '../../raster/raster.ts'
import { ringsOf } from '../pieces.ts'
import { bandOf } from './band.ts'
import { boundariesOf, levelRing } from './cover.ts'
import { axisOf, coverAt, type FineBand, fineBand, peakIn, threshold } from './fine-band.ts'
import type { View } from './view.ts'

/** Where the object is about as pale as its background, this share of its usual contrast is asked for. */
const LEAST_CONTRAST = 0.25

/** A view's rings from the picture's own pixels, each covered as far as it differs from the background beside it. */
export async function ringsAtFullSize(
  view: View,
  { source, original }: Raster,
  level: number,
): Promise<Float64Array[]> {
  const band = bandOf(view)
  const [across, , , down] = source.matrix
  const columns = axisOf(band.bounds.left, band.bounds.right, across, source.width)
  const rows = axisOf(band.bounds.top, band.bounds.bottom, down, source.height)
  const [width, height] = [columns.length, rows.length]
  const pixels = await original!({ left: columns.origin, top: rows.origin, width, height })
  const fine = fineBand(band, view.pixels.width, columns, rows, pixels, view.byAlpha)
  fillInContrasts(fine)
  // The working copy's rings, enlarged and filled, with the band decided pixel by pixel.
  const rings = ringsOf(view.pieces).map((ring) => enlarged(ring, fine, across, down))
  // A ring along the right border needs one more column.
  const mask = new Bitmap(width + 1, height).fill(rings)
  threshold(fine, level, mask)
  const toPicture = similarity(0, 1, columns.origin, rows.origin)
  return boundariesOf(mask).map((corners) => transformPath(toPicture, levelRing(fine, coverAt, level, corners)))
}

/** Lines have no block to themselves, so only their own pixels show how strong they are. */
function fillInContrasts(fine: FineBand): void {
  const { blocks, numbers, contrasts, isInside } = fine.band
  const some = sampleOf(blocks).map((block) => numbers[block])
  const solid = some.map((n) => contrasts[n]).filter((contrast) => contrast > 0)
  const usual = median(solid.length > some.length / 10 ? solid : some.filter(isInside).map((n) => peakIn(fine, n)))
  raise(contrasts, usual)
}

function raise(contrasts: Float32Array, usual: number): void {
  for (let n = 0; n < contrasts.length; n++) contrasts[n] = Math.max(contrasts[n] || usual, LEAST_CONTRAST * usual)
}

/** A ring of the working copy, in the band's region. */
function enlarged(ring: Float64Array, { columns, rows }: FineBand, across: number, down: number): Float64Array {
  const large = new Float64Array(ring.length)
  for (let i = 0; i < ring.length; i += 2) {
    large[i] = Math.max(0, Math.min(columns.length, across * ring[i] - columns.origin))
    large[i + 1] = Math.max(0, Math.min(rows.length, down * ring[i + 1] - rows.origin))
  }
  return large
}
