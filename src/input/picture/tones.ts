import { sampleOf } from '../../raster/quantile.ts'
import { withScratch } from '../../raster/scratch.ts'
import type { Pixels } from '../../types.ts'
import type { Cover } from './cover.ts'

/** Red, green and blue. */
type Colour = Uint8ClampedArray

/** The two colours that a picture falls into best. */
export interface Tones {
  dark: Colour
  light: Colour
  /** In levels of 255. */
  contrast: number
  /** Whether there is hardly anything but those two and the edges between them, as in a mask or a scanned drawing. */
  isTwoTone: boolean
}

/** Enough to find the tones; a small object that slips between them shows up as a picture of one tone. */
const SAMPLES = 1000
/** Levels of 255 between two tones that can be told apart after compression. */
const LEAST_CONTRAST = 12
/** A colour within this share of the contrast from a tone is that tone. */
const TONE_WIDTH = 0.1
/** Flat areas of a third colour may be this share of the rarer tone's area. */
const THIRD_COLOUR = 0.08

/** The root mean square over the channels. */
export function difference(data: Pixels['data'], i: number, colour: ArrayLike<number>, j = 0): number {
  return Math.sqrt(
    ((data[i] - colour[j]) ** 2 + (data[i + 1] - colour[j + 1]) ** 2 + (data[i + 2] - colour[j + 2]) ** 2) / 3,
  )
}

/** Byte offsets of pixels spread evenly, and in step with no row or column. */
export function sampleOffsets(pixels: number, count: number): Int32Array {
  const golden = (Math.sqrt(5) - 1) / 2
  const offsets = new Int32Array(count)
  for (let i = 0; i < count; i++)
    offsets[i] = 4 * Math.floor(((i + i * golden - Math.floor(i * golden)) * pixels) / count)
  return offsets
}

function medianColour(data: Pixels['data'], offsets: number[]): Colour {
  return Uint8ClampedArray.of(...[0, 1, 2].map((c) => medianLevel(data, sampleOf(offsets), c)))
}

function medianLevel(data: Pixels['data'], offsets: number[], channel: number): number {
  const counts = new Int32Array(256)
  for (let n = 0; n < offsets.length; n++) counts[data[offsets[n] + channel]]++
  let level = 0
  for (let below = counts[0]; below <= offsets.length >> 1 && level < 255; below += counts[level]) level++
  return level
}

/** The pixels that are farther than `reach` from a colour. */
function beyond(data: Pixels['data'], offsets: ArrayLike<number>, colour: Colour, reach: number): number[] {
  const kept: number[] = []
  for (let n = 0; n < offsets.length; n++) if (difference(data, offsets[n], colour) > reach) kept.push(offsets[n])
  return kept
}

function farthestFrom(data: Pixels['data'], offsets: number[], colour: Colour): number {
  let farthest = 0
  for (let n = 0, most = 0; n < offsets.length; n++) {
    const distance = difference(data, offsets[n], colour)
    if (distance > most) farthest = offsets[n]
    most = Math.max(most, distance)
  }
  return farthest
}

/** The pixels that are at least as near to a colour as to the pixel at `rival`, and the others. */
function parted(data: Pixels['data'], offsets: number[], colour: Colour, rival: number): number[][] {
  const parts: number[][] = [[], []]
  for (const i of offsets) parts[+(difference(data, i, colour) > difference(data, i, data, rival))].push(i)
  return parts
}

/** Two-medians clustering, started from the commonest colour and the one farthest from it. Undefined for one tone. */
export function tonesOf(pixels: Pixels, samples = SAMPLES): Tones | undefined {
  const { width, height, data } = pixels
  const offsets = sampleOffsets(width * height, Math.min(samples, width * height))
  const few = sampleOf(offsets)
  const commonest = medianColour(data, few)
  // Most of a clean picture is exactly that colour, and needs no further thought.
  const unlike = beyond(data, offsets, commonest, 0)
  const farthest = farthestFrom(data, unlike, commonest)
  const [, far] = parted(data, unlike, commonest, farthest)
  if (far.length < 40 && offsets.length < width * height && samples === SAMPLES) return tonesOf(pixels, 40 * SAMPLES)
  if (far.length === 0) return undefined
  const one = medianColour(data, parted(data, few, commonest, farthest)[0])
  const other = medianColour(data, far)
  const contrast = difference(one, 0, other)
  if (contrast < LEAST_CONTRAST) return undefined

  const reach = TONE_WIDTH * contrast
  const isFlat = (i: number) =>
    [-8, 8, -8 * width, 8 * width].every((step) => !(difference(data, i, data, i + step) > reach))
  const third = beyond(data, beyond(data, unlike, one, reach), other, reach).filter(isFlat)
  const [dark, light] = one[0] + one[1] + one[2] < other[0] + other[1] + other[2] ? [one, other] : [other, one]
  const rarer = Math.min(offsets.length - far.length, far.length)
  return { dark, light, contrast, isTwoTone: third.length <= THIRD_COLOUR * rarer }
}

/** How far each pixel is on the way from the light tone to the dark one. */
export function darkness({ width, height, data }: Pixels, { dark, light }: Tones): Cover {
  const axis = Array.from(dark, (channel, c) => channel - light[c])
  const scale = (255 * 65536) / axis.reduce((sum, channel) => sum + channel * channel, 0)
  const [red, green, blue] = axis.map((channel) => Math.round(channel * scale))
  const origin = (red * light[0] + green * light[1] + blue * light[2] - 32768) | 0
  const values = new Uint8Array(width * height)
  withScratch((heap) => {
    const levels = heap.reserve(values.length)
    heap.routines.projectColours(heap.put(data), levels, values.length, red, green, blue, origin)
    values.set(heap.bytes(levels, values.length))
  })
  return { width, height, values }
}
