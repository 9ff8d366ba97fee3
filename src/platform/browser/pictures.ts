import { imageSize } from 'image-size'
import { bmpSize } from '../headers/bmp.ts'
import { isCutShort } from '../headers/cut-short.ts'
import { isDeepPng } from '../headers/png.ts'
import { mediaTypeOf } from '../headers/sniff.ts'
import { withoutOrientation } from '../headers/webp.ts'
import { checkPixels } from '../../limits.ts'
import { isWorthPreviewing, previewOf, type Raster, rasterOfValues, workingSize } from '../../raster/raster.ts'
import { type Samples, samplesOf } from '../../raster/samples.ts'
import { upright } from '../../raster/upright.ts'
import { pixelsOf, regionOf } from './canvas.ts'

function check(bytes: Uint8Array, { width, height }: { width: number; height: number }): void {
  checkPixels(width, height)
  if (isCutShort(bytes)) throw new Error('it ends before its picture does')
}

/** Colour profiles are ignored, as in Node. */
const bitmapOf = (bytes: Uint8Array) =>
  createImageBitmap(new Blob([bytes as BlobPart]), { colorSpaceConversion: 'none' })

function consume(bitmap: ImageBitmap): Samples {
  try {
    return samplesOf(regionOf(bitmap, { left: 0, top: 0, width: bitmap.width, height: bitmap.height }))
  } finally {
    bitmap.close()
  }
}

/** PNG, JPEG, GIF, WebP and AVIF. */
export async function decodeCommon(bytes: Uint8Array): Promise<Raster> {
  check(bytes, imageSize(bytes))
  // A canvas keeps only the upper 8 bits, and a mask's values are in the lower.
  if (isDeepPng(bytes)) return rasterOfValues((await import('fast-png')).decode(bytes))
  const type = mediaTypeOf(bytes)
  const { file, orientation } = type === 'image/webp' ? withoutOrientation(bytes) : { file: bytes, orientation: 1 }
  const bitmap = await bitmapOf(file)
  const { width, height } = bitmap
  if (type !== 'image/jpeg' || !isWorthPreviewing(width, height)) {
    return rasterOfValues(upright(consume(bitmap), orientation))
  }
  return previewOf(pixelsOf(bitmap, workingSize(width, height)), bitmap, async (region) =>
    samplesOf(regionOf(bitmap, region)),
  )
}

export async function decodeBmp(bytes: Uint8Array): Promise<Raster> {
  check(bytes, bmpSize(bytes))
  return rasterOfValues(consume(await bitmapOf(bytes)))
}

export const decodeTiff = async (bytes: Uint8Array): Promise<Raster> =>
  rasterOfValues(await (await import('./tiff.ts')).decodeTiff(bytes))
