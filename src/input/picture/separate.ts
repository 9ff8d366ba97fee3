import type { Bitmap } from '../../outline/bitmap.ts'
import type { Pixels } from '../../types.ts'
import { transparencyOf } from './alpha.ts'
import { complement, type Cover, maskOf, without } from './cover.ts'
import { scannerFrame } from './frame.ts'
import type { Photo } from './photo.ts'
import { borderShare, isObject } from './polarity.ts'
import { darkness, tonesOf } from './tones.ts'

/** A picture parted into object and background. */
export interface Separation {
  cover: Cover
  /** The value of the cover at the object's edge. */
  level: number
  /** The object's pixels, less any frame. */
  mask: Bitmap
  byAlpha?: boolean
  photo?: Photo
}

/** A picture narrower than this many pixels has no room for a background to be modelled. */
const SMALLEST_PHOTO = 72
/** Even without a sharp edge, a patch is an object if it differs by this many levels and has less of the border. */
const BLURRED_CONTRAST = 100
const BLURRED_BORDER = 0.1
const HALF = 127.5

/** By alpha if the picture has any, else by its two tones, else as a photo. Undefined for a blank picture. */
export async function separate(pixels: Pixels, level: number): Promise<Separation | undefined> {
  const cover = transparencyOf(pixels)
  return cover ? { cover, level, mask: maskOf(cover, level), byAlpha: true } : separateOpaque(pixels, level)
}

async function separateOpaque(pixels: Pixels, level: number): Promise<Separation | undefined> {
  const tones = tonesOf(pixels)
  if (!tones) return undefined
  const cover = darkness(pixels, tones)
  const dark = maskOf(cover, HALF)
  const frame = scannerFrame(dark)
  function byTone(): Separation {
    const above = (value: number) => (value === HALF ? dark : maskOf(cover, value))
    if (frame || isObject(dark)) return { cover, level, mask: without(above(level), frame) }
    return { cover, level: 255 - level, mask: complement(above(255 - level)) }
  }
  if (tones.isTwoTone || Math.min(pixels.width, pixels.height) < SMALLEST_PHOTO) return byTone()

  const photo = (await import('./photo.ts')).photoOf(pixels, frame)
  if (photo) return { cover: photo.cover, level, mask: without(maskOf(photo.cover, level), frame), photo }
  const blurred = tones.contrast > BLURRED_CONTRAST ? byTone() : undefined
  return blurred && borderShare(blurred.mask) < BLURRED_BORDER ? blurred : undefined
}
