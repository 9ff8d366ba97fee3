import type { Pixels } from '../../types.ts'

/** A picture's pixels, drawn at the given size. */
export function pixelsOf(picture: CanvasImageSource, { width, height }: { width: number; height: number }): Pixels {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  context.imageSmoothingQuality = 'medium'
  context.drawImage(picture, 0, 0, width, height)
  return { width, height, data: context.getImageData(0, 0, width, height).data }
}
