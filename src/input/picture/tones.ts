import { sampleOf } from '../../raster/quantile.ts'
import type { Pixels } from '../../types.ts'
import type { Cover } from './cover.ts'

type Colour = [red: number, green: number, blue: number]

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

function medianColour(data: Pixels['data'], offsets: ArrayLike<number>): Colour {
  const sample = sampleOf(offsets)
  return [0, 1, 2].map((c) => new Uint8Array(sample.map((i) => data[i + c])).sort()[sample.length >> 1]) as Colour
}

/** Two-medians clustering, started from the commonest colour and the one farthest from it. Undefined for one tone. */
export function tonesOf(pixels: Pixels, samples = SAMPLES): Tones | undefined {
  const { width, height, data } = pixels
  const offsets = sampleOffsets(width * height, Math.min(samples, width * height))
  let one = medianColour(data, offsets)
  // Most of a clean picture is exactly that colour, and needs no further thought.
  const unlike: number[] = []
  for (let n = 0; n < offsets.length; n++) {
    const i = offsets[n]
    if (data[i] !== one[0] || data[i + 1] !== one[1] || data[i + 2] !== one[2]) unlike.push(i)
  }
  const distances = unlike.map((i) => difference(data, i, one))
  const farthest = unlike[distances.indexOf(distances.reduce((a, b) => Math.max(a, b), 0))]
  const far = unlike.filter((i, n) => distances[n] > difference(data, i, data, farthest))
  if (far.length < 40 && offsets.length < width * height && samples === SAMPLES) return tonesOf(pixels, 40 * SAMPLES)
  if (far.length === 0) return undefined
  one = medianColour(
    data,
    sampleOf(offsets).filter((i) => difference(data, i, one) <= difference(data, i, data, farthest)),
  )
  const other = medianColour(data, far)
  const contrast = difference(Uint8Array.from(one), 0, other)
  if (contrast < LEAST_CONTRAST) return undefined

  const reach = TONE_WIDTH * contrast
  const isFlat = (i: number) =>
    [-8, 8, -8 * width, 8 * width].every((step) => !(difference(data, i, data, i + step) > reach))
  const third = unlike.filter(
    (i) => difference(data, i, one) > reach && difference(data, i, other) > reach && isFlat(i),
  )
  const [dark, light] = one[0] + one[1] + one[2] < other[0] + other[1] + other[2] ? [one, other] : [other, one]
  const rarer = Math.min(offsets.length - far.length, far.length)
  return { dark, light, contrast, isTwoTone: third.length <= THIRD_COLOUR * rarer }
}

/** How far each pixel is on the way from the light tone to the dark one. */
export function darkness({ width, height, data }: Pixels, { dark, light }: Tones): Cover {
  const axis = dark.map((channel, c) => channel - light[c])
  const scale = (255 * 65536) / axis.reduce((sum, channel) => sum + channel * channel, 0)
  const [red, green, blue] = axis.map((channel) => Math.round(channel * scale))
  const origin = (red * light[0] + green * light[1] + blue * light[2] - 32768) | 0
  const values = new Uint8Array(width * height)
  const words = new DataView(data.buffer, data.byteOffset, data.length)
  for (let i = 0, previous = -1, value = 0; i < values.length; i++) {
    const word = words.getInt32(4 * i, true) & 0xffffff
    if (word !== previous) {
      const sum = Math.imul(red, word & 255) + Math.imul(green, (word >> 8) & 255) + Math.imul(blue, word >> 16)
      value = Math.max(0, Math.min(255, (sum - origin) >> 16))
      previous = word
    }
    values[i] = value
  }
  return { width, height, values }
}
