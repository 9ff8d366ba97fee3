import type { Pixels } from '../../types.ts'

const canvasOf = (width: number, height: number) =>
  new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!

/** A picture's pixels, drawn at the given size. */
export function pixelsOf(picture: CanvasImageSource, { width, height }: { width: number; height: number }): Pixels {
  const context = canvasOf(width, height)
  context.imageSmoothingQuality = 'medium'
  context.drawImage(picture, 0, 0, width, height)
  return { width, height, data: context.getImageData(0, 0, width, height).data }
}

/** The largest canvas that an iPhone gives. */
const CANVAS_PIXELS = 4096 * 4096

/** Every pixel of a bitmap. A very large one is read in strips. */
export function allPixelsOf(bitmap: ImageBitmap): Pixels {
  const { width, height } = bitmap
  if (width * height <= CANVAS_PIXELS) return pixelsOf(bitmap, bitmap)
  const rows = Math.floor(CANVAS_PIXELS / width)
  const context = canvasOf(width, rows)
  context.globalCompositeOperation = 'copy'
  const data = new Uint8ClampedArray(4 * width * height)
  for (let top = 0; top < height; top += rows) {
    context.drawImage(bitmap, 0, -top)
    data.set(context.getImageData(0, 0, width, Math.min(rows, height - top)).data, 4 * width * top)
  }
  return { width, height, data }
}
