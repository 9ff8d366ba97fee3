import { ShapevoteError } from '../../errors.ts'
import { checkPixels } from '../../limits.ts'
import type { PictureElement, Pixels } from '../../types.ts'

const KINDS = [
  'HTMLCanvasElement',
  'OffscreenCanvas',
  'HTMLImageElement',
  'HTMLVideoElement',
  'ImageBitmap',
  'VideoFrame',
] as const

/** A worker has only some of these, and an element of another frame has that frame's class. */
export const isPictureElement = (value: unknown): value is PictureElement =>
  KINDS.some((kind) => Object.prototype.toString.call(value) === `[object ${kind}]`)

/** What the element shows now, at the picture's own size. An image that is still loading is waited for. */
export async function elementPixels(element: PictureElement): Promise<Pixels> {
  let bitmap: ImageBitmap | undefined
  try {
    if ('decode' in element) await element.decode()
    bitmap = await createImageBitmap(element)
    const { width, height } = bitmap
    checkPixels(width, height)
    const { regionOf } = await import('../../platform/browser/canvas.ts')
    return regionOf(bitmap, { left: 0, top: 0, width, height })
  } catch (cause) {
    if (!(cause instanceof DOMException)) throw cause
    const message =
      cause.name === 'SecurityError'
        ? 'The picture is from another origin, so the browser hides its pixels. Load it with crossorigin="anonymous".'
        : 'The element shows no picture. Check its source and size, and wait for a video’s first frame.'
    throw new ShapevoteError('unreadable-file', message, { cause })
  } finally {
    bitmap?.close()
  }
}
