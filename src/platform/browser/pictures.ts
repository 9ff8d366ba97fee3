import { imageSize } from 'image-size'
import { bmpSize } from '../headers/bmp.ts'
import { isCutShort } from '../headers/cut-short.ts'
import { checkPixels } from '../../limits.ts'
import { mediaTypeOf } from '../headers/sniff.ts'
import { previewOf, type Raster, rasterOfSamples, shrinkFactor, workingSize } from '../../raster/raster.ts'
import { type Samples, samplesOf } from '../../raster/samples.ts'
import { allPixelsOf, pixelsOf } from './canvas.ts'

async function decodeNatively(bytes: Uint8Array, stated: { width: number; height: number }): Promise<Raster> {
  checkPixels(stated.width, stated.height)
  if (isCutShort(bytes)) throw new Error('it ends before its picture does')
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), { colorSpaceConversion: 'none' })
  const { width, height } = bitmap
  async function read(): Promise<Samples> {
    try {
      return samplesOf(allPixelsOf(bitmap))
    } finally {
      bitmap.close()
    }
  }
  // A large object in a photo needs no more than the smaller copy.
  if (mediaTypeOf(bytes) !== 'image/jpeg' || shrinkFactor(width, height) === 1) return rasterOfSamples(await read())
  return previewOf(pixelsOf(bitmap, workingSize(width, height)), bitmap, read)
}

/** PNG, JPEG, GIF, WebP and AVIF. Colour profiles are ignored, as in Node. */
export const decodeCommon = (bytes: Uint8Array): Promise<Raster> => decodeNatively(bytes, imageSize(bytes))

export const decodeBmp = (bytes: Uint8Array): Promise<Raster> => decodeNatively(bytes, bmpSize(bytes))

export const decodeTiff = async (bytes: Uint8Array): Promise<Raster> => (await import('./tiff.ts')).decodeTiff(bytes)
