import UTIF from 'utif2'
import { checkPixels } from '../../input/limits.ts'
import { type Raster, rasterOf } from '../../input/picture/raster.ts'
import type { Pixels } from '../../types.ts'

const TAGS = { width: 't256', height: 't257', orientation: 't274' }

/** The first page of a TIFF. */
export function decodeTiff(bytes: Uint8Array): Raster {
  const { buffer } = new Uint8Array(bytes)
  const [page] = UTIF.decode(buffer)
  const [width, height, orientation] = Object.values(TAGS).map((tag) => (page?.[tag] as number[] | undefined)?.[0])
  if (!width || !height) throw new Error('it states no size')
  checkPixels(width, height)
  UTIF.decodeImage(buffer, page)
  return rasterOf(upright({ width, height, data: UTIF.toRGBA8(page) }, orientation ?? 1))
}

/** Orientations 2 to 4 flip the rows or columns; 5 to 8 also swap them. */
function upright(pixels: Pixels, orientation: number): Pixels {
  if (!(orientation >= 2 && orientation <= 8)) return pixels
  const { width, height } = pixels
  const swapped = orientation >= 5
  const flipX = [2, 3, 7, 8].includes(orientation)
  const flipY = [3, 4, 6, 7].includes(orientation)
  const stored = new Uint32Array(pixels.data.buffer)
  const turned = new Uint32Array(width * height)
  for (let y = 0; y < height; y++) {
    const row = (flipY ? height - 1 - y : y) * width
    for (let x = 0; x < width; x++) {
      turned[swapped ? x * height + y : y * width + x] = stored[row + (flipX ? width - 1 - x : x)]
    }
  }
  return { width: swapped ? height : width, height: swapped ? width : height, data: new Uint8Array(turned.buffer) }
}
