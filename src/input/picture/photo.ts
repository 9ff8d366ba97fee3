import type { Bitmap } from '../../outline/bitmap.ts'
import type { Pixels } from '../../types.ts'
import type { Piece } from '../pieces.ts'
import { type Backdrop, backdropOf } from './backdrop.ts'
import { boxBlur } from '../../raster/box-blur.ts'
import { brightness, contrast } from './contrast.ts'
import type { Cover } from './cover.ts'
import { photoPieces } from './photo-pieces.ts'
import { median, quantile, sampleOf } from '../../raster/quantile.ts'
import { shadowsOf } from './shadows.ts'

export interface Photo {
  cover: Cover
  /** The contrast within the background, as a share of the objects'. */
  clutter: number
  /** Sorts the rings traced from the cover into pieces. */
  piecesOf(rings: Float64Array[], least: number): Piece[]
}

/** Darkening up to this share of the objects' own is taken for their shadow. */
const SHADOW = 0.2
/** The faintest object has this share of the contrast of the strong ones... */
const FAINTEST = 0.12
/** ...and differs from the background by this share of its brightness, and by this many times its grain. */
const LEAST_CONTRAST = 0.05
const CONTRAST_TO_GRAIN = 1.8
/** An edge is placed halfway up to the object's contrast within this many cells. */
const REACH = 4
/** The background in a hole, which is often in shadow, may have this share of the objects' contrast if it is smooth. */
const SHADED_HOLE = 0.45

/** How dark the strong objects are, their contrast, and the least contrast that is an object in a cell. */
function scalesOf(pixels: Pixels, { grid, side, colours, plain, busy }: Backdrop) {
  const firstPixel = (cell: number) => 4 * side * (Math.floor(cell / grid.width) * pixels.width + (cell % grid.width))
  const ground = (cell: number) => brightness(colours, 4 * cell)
  const grains = sampleOf(plain).map((cell) => contrast(pixels.data, firstPixel(cell), colours, cell, 0) * ground(cell))
  const grain = quantile(grains, 0.9) || 0
  const least = (cell: number) => Math.max(LEAST_CONTRAST, (CONTRAST_TO_GRAIN * grain) / ground(cell))

  const sample = sampleOf(busy)
  const strong = (measure: (cell: number) => number) =>
    quantile(sample.filter((cell) => measure(cell) > least(cell)).map(measure), 0.75) || 0
  const darkening = strong((cell) => 1 - brightness(grid.data, 4 * cell) / ground(cell))
  const typical = strong((cell) => contrast(grid.data, 4 * cell, colours, cell, SHADOW * darkening))
  const clutter = grain / median(sampleOf(plain).map(ground)) / typical
  return { darkening, typical, clutter, floor: (cell: number) => Math.max(least(cell), FAINTEST * typical) }
}

/** The objects on a plain background, under uneven light. Undefined if nothing stands out. */
export function photoOf(pixels: Pixels, frame?: Bitmap): Photo | undefined {
  const { width, height, data } = pixels
  const backdrop = backdropOf(pixels, frame)
  const { grid, side } = backdrop
  const { darkening, typical, floor, clutter } = scalesOf(pixels, backdrop)
  if (typical === 0) return undefined

  const shadows = shadowsOf(pixels, backdrop, darkening)
  const contrasts = new Float32Array(width * height)
  const sums = new Float32Array(grid.width * grid.height)
  const cubes = new Float32Array(sums.length)
  forEachBusyCell(pixels, backdrop, (cell, left, top, right, bottom) => {
    for (let y = top; y < bottom; y++) {
      for (let i = y * width + left; i < y * width + right; i++) {
        if (shadows[i]) continue
        const value = (contrasts[i] = contrast(data, 4 * i, backdrop.colours, cell, SHADOW * darkening))
        sums[cell] += value
        cubes[cell] += value * value * value
      }
    }
  })

  // A mean of contrast that is weighted by contrast is the object's own, however little of it is in reach.
  const [nearSums, nearCubes] = [sums, cubes].map((values) => boxBlur(values, grid.width, REACH))
  const values = new Uint8Array(width * height)
  forEachBusyCell(pixels, backdrop, (cell, left, top, right, bottom) => {
    const near = Math.sqrt(Math.abs(nearCubes[cell] / nearSums[cell]) || 0)
    const scale = 255 / Math.max(2 * floor(cell), Math.min(typical, near))
    for (let y = top; y < bottom; y++) {
      const up = y > 0 ? width : 0
      const down = y < height - 1 ? width : 0
      for (let x = left, i = y * width + x; x < right; x++, i++) {
        // Averaging with the neighbours keeps grain from fraying the edge.
        const beside = contrasts[x > 0 ? i - 1 : i] + contrasts[x < width - 1 ? i + 1 : i]
        values[i] = Math.min(255, (scale * (2 * contrasts[i] + beside + contrasts[i - up] + contrasts[i + down])) / 6)
      }
    }
  })

  const looksPlain = (cell: number) =>
    sums[cell] < Math.max(floor(cell), backdrop.smooth[cell] * SHADED_HOLE * typical) * side ** 2
  return {
    cover: { width, height, values },
    clutter,
    piecesOf: (rings, least) => photoPieces(rings, least, backdrop, looksPlain),
  }
}

function forEachBusyCell(
  { width, height }: Pixels,
  { grid, side, busy }: Backdrop,
  visit: (cell: number, left: number, top: number, right: number, bottom: number) => void,
): void {
  for (const cell of busy) {
    const left = (cell % grid.width) * side
    const top = Math.floor(cell / grid.width) * side
    visit(cell, left, top, Math.min(width, left + side), Math.min(height, top + side))
  }
}
