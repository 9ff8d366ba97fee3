import { imageSize } from 'image-size'
import type { Sharp } from 'sharp'
import { bmpSize } from '../headers/bmp.ts'
import { isDeepPng } from '../headers/png.ts'
import { checkPixels } from '../../limits.ts'
import {
  isWorthPreviewing,
  previewOf,
  type Raster,
  rasterOf,
  rasterOfValues,
  shrinkFactor,
  workingSize,
} from '../../raster/raster.ts'
import type { Samples } from '../../raster/samples.ts'
import type { Values } from '../../raster/values.ts'

/** By sharp's name for each depth other than a byte. */
const ARRAYS: Record<string, new (buffer: ArrayBuffer) => Values['data']> = {
  char: Int8Array,
  ushort: Uint16Array,
  short: Int16Array,
  uint: Uint32Array,
  int: Int32Array,
  float: Float32Array,
  double: Float64Array,
}

/** Colour profiles are ignored, as in the browser. The callers check the size. */
async function open(bytes: Uint8Array): Promise<Sharp> {
  const { default: sharp } = await import('sharp')
  return sharp(bytes, { autoOrient: true, ignoreIcc: true, failOn: 'error', limitInputPixels: false }).raw()
}

async function samplesIn(picture: Sharp): Promise<Samples> {
  const { data, info } = await picture.toBuffer({ resolveWithObject: true })
  return { width: info.width, height: info.height, channels: info.channels, data }
}

/** In the channels and the depth that the file has. */
async function decodeAsStored(bytes: Uint8Array): Promise<Raster> {
  const picture = await open(bytes)
  const { autoOrient: whole, format, channels, depth, space } = await picture.metadata()
  const { width, height } = workingSize(whole.width, whole.height)
  if (depth in ARRAYS && space !== 'cmyk' && !space.startsWith('lab')) {
    // sharp gives grey without its alpha, and colour with it.
    const deep = await samplesIn(picture.toColourspace(channels === 2 ? 'rgb16' : space).raw({ depth }))
    const { buffer, byteOffset, length } = deep.data
    const own = length === buffer.byteLength ? buffer : buffer.slice(byteOffset, byteOffset + length)
    return rasterOfValues({ ...deep, data: new ARRAYS[depth](own as ArrayBuffer) })
  }
  if (channels === 1) picture.toColourspace('b-w')
  if (format !== 'jpeg' || !isWorthPreviewing(whole.width, whole.height))
    return rasterOfValues(await samplesIn(picture))
  const small = (await open(bytes)).resize(width, height, { fit: 'fill', kernel: 'linear' }).ensureAlpha()
  return previewOf(await samplesIn(small), whole, (region) => samplesIn(picture.clone().extract(region)))
}

/** PNG, JPEG, GIF, WebP and AVIF. A small, plain one spares sharp a look at the header of its own. */
export async function decodeCommon(bytes: Uint8Array): Promise<Raster> {
  const { width, height } = imageSize(bytes)
  if (shrinkFactor(width, height) > 1 || isDeepPng(bytes)) return decodeAsStored(bytes)
  return rasterOfValues(await samplesIn((await open(bytes)).ensureAlpha()))
}

export const decodeTiff = decodeAsStored

export async function decodeBmp(bytes: Uint8Array): Promise<Raster> {
  const { width, height } = bmpSize(bytes)
  checkPixels(width, height)
  return rasterOf((await import('@cwasm/nsbmp')).decode(bytes))
}
