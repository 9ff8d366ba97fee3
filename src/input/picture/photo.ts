import { boundsOf, ringContains, signedArea } from '../../outline/measure.ts'
import type { Pixels } from '../../types.ts'
import { type Backdrop, backdropOf, tint } from './backdrop.ts'
import type { Cover } from './cover.ts'
import { quantile } from './median.ts'
import { shrink } from './raster.ts'

export interface Photo {
  cover: Cover
  /** Whether the background shows inside a ring. If not, the ring is a highlight or a marking, and no hole. */
  showsBackground(ring: Float64Array): boolean
}

/** The background is modelled on about this many cells, so that "soft" is relative to the picture's size. */
const CELLS = 40_000
/** Levels added to a brightness before dividing by it, so that noise in the dark does not count as contrast. */
const DARK_LEVELS = 30
/** A change of hue counts this much more than one of brightness, which light alone can cause. */
const TINT_WEIGHT = 2.5
/** Darkening up to this share of the objects' own is taken for their shadow. */
const SHADOW = 0.35
/** The faintest object has this share of the contrast of the strong ones... */
const FAINTEST = 0.18
/** ...and differs from the background by this share of its brightness, and by this many times its noise. */
const LEAST_CONTRAST = 0.05
const CONTRAST_TO_NOISE = 2
/** An edge is placed halfway up to the object's contrast within this many cells. */
const REACH = 2
/** At least this share of a hole looks just like the background. */
const HOLE_PLAIN = 0.25

/** How unlike the background a pixel is: about 1 for black on white. Darkening up to `shadow` does not count. */
function contrast(data: Pixels['data'], i: number, { colours }: Backdrop, cell: number, shadow: number): number {
  const red = colours[4 * cell]
  const green = colours[4 * cell + 1]
  const blue = colours[4 * cell + 2]
  const ground = (red + green + blue) / 3
  const own = (data[i] + data[i + 1] + data[i + 2]) / 3
  const scale = 1 / (Math.max(own, ground) + DARK_LEVELS)
  const light = own > ground ? (own - ground) * scale : Math.max(0, (ground - own) * scale - shadow) / (1 - SHADOW)
  const hue = TINT_WEIGHT * scale * tint(data[i] + 8, data[i + 1] + 8, data[i + 2] + 8, red + 8, green + 8, blue + 8)
  return Math.sqrt(light * light + hue * hue)
}

/** The objects on a plain background, under uneven light. Undefined if nothing stands out. */
export function photoOf(pixels: Pixels): Photo | undefined {
  const { width, height, data } = pixels
  const side = Math.max(2, Math.ceil(Math.sqrt((width * height) / CELLS)))
  const grid = shrink(pixels, side)
  const backdrop = backdropOf(grid)
  const busy: number[] = []
  for (let cell = 0; cell < backdrop.plain.length; cell++) if (!backdrop.plain[cell]) busy.push(cell)

  const sample = busy.filter((_, n) => n % Math.ceil(busy.length / 3000) === 0)
  const brightness = (cell: number) => backdrop.colours[4 * cell + 1] + DARK_LEVELS
  const least = Math.max(LEAST_CONTRAST, (CONTRAST_TO_NOISE * backdrop.noise) / quantile(sample.map(brightness), 0.5))
  const strong = (values: number[]) =>
    quantile(
      values.filter((value) => value > least),
      0.75,
    ) || 0
  const darkening = (cell: number) => (backdrop.colours[4 * cell + 1] - grid.data[4 * cell + 1]) / brightness(cell)
  const shadow = SHADOW * strong(sample.map(darkening))
  const typical = strong(sample.map((cell) => contrast(grid.data, 4 * cell, backdrop, cell, shadow)))
  if (typical === 0) return undefined
  const floor = Math.max(least, FAINTEST * typical)

  const contrasts = new Float32Array(width * height)
  const squares = new Float32Array(backdrop.plain.length)
  const sums = new Float32Array(backdrop.plain.length)
  for (const cell of busy) {
    const left = (cell % grid.width) * side
    const right = Math.min(width, left + side)
    for (let y = Math.floor(cell / grid.width) * side, end = Math.min(height, y + side); y < end; y++) {
      for (let i = y * width + left; i < y * width + right; i++) {
        const value = (contrasts[i] = contrast(data, 4 * i, backdrop, cell, shadow))
        sums[cell] += value
        squares[cell] += value * value
      }
    }
  }

  const values = new Uint8ClampedArray(width * height)
  for (const cell of busy) {
    const column = cell % grid.width
    const row = Math.floor(cell / grid.width)
    let sum = 1e-9
    let square = 0
    for (let y = Math.max(0, row - REACH); y <= Math.min(grid.height - 1, row + REACH); y++) {
      for (let x = Math.max(0, column - REACH); x <= Math.min(grid.width - 1, column + REACH); x++) {
        sum += sums[y * grid.width + x]
        square += squares[y * grid.width + x]
      }
    }
    const scale = 255 / Math.max(2 * floor, Math.min(typical, square / sum))
    const right = Math.min(width, (column + 1) * side)
    for (let y = row * side, end = Math.min(height, y + side); y < end; y++) {
      for (let i = y * width + column * side; i < y * width + right; i++) values[i] = contrasts[i] * scale
    }
  }

  function showsBackground(ring: Float64Array): boolean {
    const { left, top, right, bottom } = boundsOf([ring])
    let needed = (-HOLE_PLAIN * signedArea(ring)) / side ** 2
    for (let row = Math.floor(top / side); row * side < bottom; row++) {
      for (let column = Math.floor(left / side); column * side < right; column++) {
        const isPlain = sums[row * grid.width + column] < (floor / 2) * side ** 2
        if (isPlain && ringContains(ring, (column + 0.5) * side, (row + 0.5) * side) && --needed < -1) return true
      }
    }
    return false
  }
  return { cover: { width, height, values }, showsBackground }
}
