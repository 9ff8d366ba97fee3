import type { Bitmap } from '../../outline/bitmap.ts'
import type { Pixels } from '../../types.ts'
import { squaredTint } from './contrast.ts'
import { inpaint } from './inpaint.ts'
import { median, sampleOf } from '../../raster/quantile.ts'
import { shrink } from '../../raster/samples.ts'
import { regionsOf } from '../../raster/regions.ts'
import { smoothCells } from './smoothness.ts'

/** The background of a photo, on a grid of cells. Light and soft shadows change slowly; an object has a sharp edge. */
export interface Backdrop {
  /** The picture, a pixel a cell, and how many of its own pixels lie along a cell's side. */
  grid: Pixels
  side: number
  /** RGBA for each cell, continued under the objects. */
  colours: Float32Array
  /** The cells that show nothing but background, and all the others. */
  plain: number[]
  busy: number[]
  isPlain: Uint8Array
  /** 1 where a cell has no edge or texture. */
  smooth: Uint8Array
}

/** The background is modelled on at most this many cells, so that "soft" is relative to the picture's size. */
const CELLS = 40_000
/** The background is looked for within this share of the picture from its border, which is wider than most frames. */
const MARGIN = 0.12
/** Levels of 255 by which a shadow may tint the background. */
const TINT = 22
/** A stretch of background that objects cut off is as bright as the rest to within this share. */
const LIGHT = 0.25

/** How strongly each cell speaks for the background: not at all in the middle, and most in the corners. */
function outerness(width: number, height: number): Float32Array {
  const weights = new Float32Array(width * height)
  for (let y = 0, i = 0; y < height; y++) {
    const v = Math.abs((y + 0.5) / height - 0.5)
    for (let x = 0; x < width; x++, i++) {
      const u = Math.abs((x + 0.5) / width - 0.5)
      if (Math.max(u, v) > 0.5 - MARGIN) weights[i] = (u * u + v * v) ** 2
    }
  }
  return weights
}

/** The smooth region that lies most round the outside, and stretches like it that objects cut off. */
function plainCells({ width, data }: Pixels, smooth: Uint8Array, weights: Float32Array): Uint8Array {
  const isPlain = new Uint8Array(smooth.length)
  const regions = regionsOf(smooth, width)
  if (regions.length === 0) return isPlain
  const presence = regions.map((cells) => cells.reduce((sum, i) => sum + weights[i], 0))
  const main = regions[presence.indexOf(presence.reduce((a, b) => Math.max(a, b)))]
  const colourOf = (cells: Int32Array) => [0, 1, 2].map((c) => median(sampleOf(cells).map((i) => data[4 * i + c])))
  const [red, green, blue] = colourOf(main)
  const reachesBorder = (i: number) => i < width || i >= smooth.length - width || (i + 1) % width < 2
  const isCutOff = (cells: Int32Array) => {
    const [own, mains] = [colourOf(cells).reduce((a, b) => a + b), red + green + blue]
    return Math.abs(own - mains) < LIGHT * Math.max(own, mains)
  }
  for (const cells of regions.filter((cells) => cells === main || (cells.some(reachesBorder) && isCutOff(cells)))) {
    for (const i of cells) isPlain[i] = +(squaredTint(data, 4 * i, red, green, blue) < TINT ** 2)
  }
  return isPlain
}

export function backdropOf(pixels: Pixels, frame?: Bitmap): Backdrop {
  const side = Math.max(2, Math.ceil(Math.sqrt((pixels.width * pixels.height) / CELLS)))
  const grid = shrink(pixels, side)
  const { width, height } = grid
  const weights = outerness(width, height)
  const smooth = smoothCells(grid, weights)
  for (let i = 0; frame && i < smooth.length; i++) {
    if (frame.has((i % width) * side, Math.floor(i / width) * side)) smooth[i] = 0
  }
  const isPlain = plainCells(grid, smooth, weights)
  const [plain, busy]: number[][] = [[], []]
  for (let i = 0; i < isPlain.length; i++) (isPlain[i] ? plain : busy).push(i)
  return { grid, side, smooth, isPlain, plain, busy, colours: inpaint(new Float32Array(grid.data), isPlain, width, 4) }
}
