import { imageSize } from 'image-size'
import { bmpSize } from '../headers/bmp.ts'
import { isCutShort } from '../headers/cut-short.ts'
import { checkPixels } from '../../limits.ts'
import { type Raster, showing, workingSize } from '../../raster/raster.ts'
import { pixelsOf } from './canvas.ts'

async function decodeNatively(bytes: Uint8Array, stated: { width: number; height: number }): Promise<Raster> {
  checkPixels(stated.width, stated.height)
  if (isCutShort(bytes)) throw new Error('it ends before its picture does')
  const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), { colorSpaceConversion: 'none' })
  try {
    return showing(pixelsOf(bitmap, workingSize(bitmap.width, bitmap.height)), bitmap)
  } finally {
    bitmap.close()
  }
}

/** PNG, JPEG, GIF, WebP and AVIF. Colour profiles are ignored, as in Node. */
export const decodeCommon = (bytes: Uint8Array): Promise<Raster> => decodeNatively(bytes, imageSize(bytes))

export const decodeBmp = (bytes: Uint8Array): Promise<Raster> => decodeNatively(bytes, bmpSize(bytes))

export const decodeTiff = async (bytes: Uint8Array): Promise<Raster> => (await import('./tiff.ts')).decodeTiff(bytes)
