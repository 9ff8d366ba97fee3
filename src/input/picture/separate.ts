import type { Bitmap } from '../../outline/bitmap.ts'
import type { Pixels } from '../../types.ts'
import { transparencyOf } from './alpha.ts'
import { complement, type Cover, maskOf } from './cover.ts'
import { withoutFrame } from './frame.ts'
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
  photo?: Photo
}

/** A picture narrower than this many pixels has no room for a background to be modelled. */
const SMALLEST_PHOTO = 72
/** Tones this many levels apart are an object and its background even without a sharp edge; lamps do not do that. */
const BLURRED_CONTRAST = 100
const HALF = 127.5

/** By alpha if the picture has any, else by its two tones, else as a photo. Undefined for a blank picture. */
export async function separate(pixels: Pixels, level: number): Promise<Separation | undefined> {
  const transparency = transparencyOf(pixels)
  if (!transparency) return separateOpaque(pixels, level)
  const { cover, card } = transparency
  return (card && (await separateOpaque(card, level))) ?? { cover, level, mask: maskOf(cover, level) }
}

async function separateOpaque(pixels: Pixels, level: number): Promise<Separation | undefined> {
  const tones = tonesOf(pixels)
  const isSmall = Math.min(pixels.width, pixels.height) < SMALLEST_PHOTO
  if (tones && (tones.isTwoTone || isSmall)) return byTone(darkness(pixels, tones), level)
  if (!tones) return undefined

  const photo = (await import('./photo.ts')).photoOf(pixels)
  if (photo) return { cover: photo.cover, level, mask: unframed(maskOf(photo.cover, level)), photo }
  const blurred = tones.contrast > BLURRED_CONTRAST ? byTone(darkness(pixels, tones), level) : undefined
  return blurred && borderShare(blurred.mask) < 0.1 ? blurred : undefined
}

/** A frame along one side alone takes up about this share of the border. */
const LEAST_FRAME = 0.1

const frameless = (mask: Bitmap) => (borderShare(mask) > LEAST_FRAME ? withoutFrame(mask) : undefined)
const unframed = (mask: Bitmap) => frameless(mask) ?? mask

function byTone(cover: Cover, level: number): Separation {
  const dark = maskOf(cover, HALF)
  const framed = frameless(dark)
  if (framed || isObject(dark)) {
    return { cover, level, mask: level === HALF ? (framed ?? dark) : unframed(maskOf(cover, level)) }
  }
  return { cover, level: 255 - level, mask: complement(level === HALF ? dark : maskOf(cover, 255 - level)) }
}
