import { imageSize } from 'image-size'
import { bmpSize } from '../headers/bmp.ts'
import { checkPixels } from '../../limits.ts'
import { previewOf, type Raster, rasterOf, rasterOfSamples, shrinkFactor, workingSize } from '../../raster/raster.ts'
import type { Samples } from '../../raster/samples.ts'
import type { Sharp } from 'sharp'

/** Colour profiles are ignored, as in the browser. */
async function open(bytes: Uint8Array): Promise<Sharp> {
  const { default: sharp } = await import('sharp')
  return sharp(bytes, { autoOrient: true, ignoreIcc: true, failOn: 'error', limitInputPixels: false }).raw()
}

async function samplesIn(picture: Sharp): Promise<Samples> {
  const { data, info } = await picture.toBuffer({ resolveWithObject: true })
  return { width: info.width, height: info.height, channels: info.channels, data }
}

async function decodeLarge(bytes: Uint8Array): Promise<Raster> {
  const picture = await open(bytes)
  const { autoOrient: whole, format, channels } = await picture.metadata()
  const { width, height } = workingSize(whole.width, whole.height)
  if (channels === 1) picture.toColourspace('b-w')
  if (format !== 'jpeg') return rasterOfSamples(await samplesIn(picture))
  // A JPEG decodes several times faster at a fraction of its size, which is all that a large object needs.
  const small = (await open(bytes)).resize(width, height, { fit: 'fill', kernel: 'linear' }).ensureAlpha()
  return previewOf(await samplesIn(small), whole, () => samplesIn(picture))
}

/** PNG, JPEG, GIF, WebP and AVIF. A small one spares sharp a look at the header of its own. */
export async function decodeCommon(bytes: Uint8Array): Promise<Raster> {
  const { width, height } = imageSize(bytes)
  if (shrinkFactor(width, height) > 1) return decodeLarge(bytes)
  return rasterOfSamples(await samplesIn((await open(bytes)).ensureAlpha()))
}

export const decodeTiff = decodeLarge

export async function decodeBmp(bytes: Uint8Array): Promise<Raster> {
  const { width, height } = bmpSize(bytes)
  checkPixels(width, height)
  return rasterOf((await import('@cwasm/nsbmp')).decode(bytes))
}
