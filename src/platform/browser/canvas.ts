import type { Region } from '../../raster/samples.ts'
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

/** A region of a bitmap, pixel for pixel. A very large one is read in strips. */
export function regionOf(bitmap: ImageBitmap, { left, top, width, height }: Region): Pixels {
  const rows = Math.min(height, Math.floor(CANVAS_PIXELS / width))
  const context = canvasOf(width, rows)
  context.globalCompositeOperation = 'copy'
  function strip(y: number) {
    context.drawImage(bitmap, -left, -top - y)
    return context.getImageData(0, 0, width, Math.min(rows, height - y)).data
  }
  if (rows === height) return { width, height, data: strip(0) }
  const data = new Uint8ClampedArray(4 * width * height)
  for (let y = 0; y < height; y += rows) data.set(strip(y), 4 * width * y)
  return { width, height, data }
}
