import { bmpSize } from '../../input/formats/bmp.ts'
import { checkPixels } from '../../input/limits.ts'
import { type Raster, rasterOf, showing, workingSize } from '../../input/picture/raster.ts'

/** PNG, JPEG, GIF, WebP and AVIF. Colour profiles are ignored, as in the browser. */
export async function decodeCommon(bytes: Uint8Array): Promise<Raster> {
  const { default: sharp } = await import('sharp')
  const picture = sharp(bytes, { autoOrient: true, ignoreIcc: true, failOn: 'error', limitInputPixels: false })
  const { autoOrient: whole } = await picture.metadata()
  const { width, height } = workingSize(whole.width, whole.height)
  if (width < whole.width || height < whole.height) picture.resize(width, height, { fit: 'fill', kernel: 'linear' })
  return showing({ width, height, data: await picture.ensureAlpha().raw().toBuffer() }, whole)
}

export const decodeTiff = decodeCommon

export async function decodeBmp(bytes: Uint8Array): Promise<Raster> {
  const { width, height } = bmpSize(bytes)
  checkPixels(width, height)
  return rasterOf((await import('@cwasm/nsbmp')).decode(bytes))
}
