import { imageSize } from 'image-size'
import { bmpSize } from '../headers/bmp.ts'
import { checkPixels, MAX_PIXELS } from '../../limits.ts'
import { type Raster, rasterOf, showing, shrinkFactor, workingSize } from '../../raster/raster.ts'

/** Colour profiles are ignored, as in the browser. `isWhole` spares sharp a look at the header of its own. */
async function decodeWithSharp(bytes: Uint8Array, isWhole: boolean): Promise<Raster> {
  const { default: sharp } = await import('sharp')
  const limitInputPixels = isWhole && MAX_PIXELS
  const picture = sharp(bytes, { autoOrient: true, ignoreIcc: true, failOn: 'error', limitInputPixels })
    .ensureAlpha()
    .raw()
  if (isWhole) {
    const { data, info } = await picture.toBuffer({ resolveWithObject: true })
    return rasterOf({ width: info.width, height: info.height, data })
  }
  const { autoOrient: whole } = await picture.metadata()
  const { width, height } = workingSize(whole.width, whole.height)
  if (width < whole.width || height < whole.height) picture.resize(width, height, { fit: 'fill', kernel: 'linear' })
  return showing({ width, height, data: await picture.toBuffer() }, whole)
}

/** PNG, JPEG, GIF, WebP and AVIF. */
export function decodeCommon(bytes: Uint8Array): Promise<Raster> {
  const { width, height } = imageSize(bytes)
  return decodeWithSharp(bytes, shrinkFactor(width, height) === 1)
}

export const decodeTiff = (bytes: Uint8Array): Promise<Raster> => decodeWithSharp(bytes, false)

export async function decodeBmp(bytes: Uint8Array): Promise<Raster> {
  const { width, height } = bmpSize(bytes)
  checkPixels(width, height)
  return rasterOf((await import('@cwasm/nsbmp')).decode(bytes))
}
