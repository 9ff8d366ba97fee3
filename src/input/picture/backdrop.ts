import type { Pixels } from '../../types.ts'
import { boxBlur } from './box-blur.ts'
import { tint } from './contrast.ts'
import { inpaint } from './inpaint.ts'
import { median, quantile, sampleOf } from './quantile.ts'
import { shrink } from './raster.ts'
import { regionsOf } from './regions.ts'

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
/** An edge is this many times rougher than the background... */
const EDGE_TO_NOISE = 2
/** ...plus this many levels, for pictures without noise. */
const LEAST_EDGE = 2.5
/** Anything with less than this share of the roughness of the sharpest edges is soft. */
const SOFT = 0.1
/** A slope counts as this much of a bend, so that a blurred edge has no gap along its middle. */
const SLOPE_WEIGHT = 0.25
/** Levels of 255 by which a shadow may tint the background. */
const TINT = 22
/** A stretch of background that objects cut off is as bright as the rest to within this share. */
const LIGHT = 0.25

/** How much the colour bends within two cells of each cell. */
function roughnessOf({ width, height, data }: Pixels): Float32Array {
  const roughness = new Float32Array(width * height)
  for (let y = 0, i = 0; y < height; y++) {
    const up = 4 * width * Math.min(2, y)
    const down = 4 * width * Math.min(2, height - 1 - y)
    for (let x = 0; x < width; x++, i++) {
      const left = 4 * Math.min(2, x)
      const right = 4 * Math.min(2, width - 1 - x)
      let bend = 0
      let slope = 0
      for (let j = 4 * i; j < 4 * i + 3; j++) {
        bend +=
          Math.abs(data[j - left] + data[j + right] - 2 * data[j]) +
          Math.abs(data[j - up] + data[j + down] - 2 * data[j])
        slope += Math.abs(data[j - left] - data[j + right]) + Math.abs(data[j - up] - data[j + down])
      }
      roughness[i] = (bend + SLOPE_WEIGHT * slope) / 3
    }
  }
  return roughness
}

export function backdropOf(pixels: Pixels): Backdrop {
  const side = Math.max(2, Math.ceil(Math.sqrt((pixels.width * pixels.height) / CELLS)))
  const grid = shrink(pixels, side)
  const { width, height, data } = grid
  const inMargin = new Uint8Array(width * height).fill(1)
  const [dx, dy] = [Math.ceil(MARGIN * width), Math.ceil(MARGIN * height)]
  for (let y = dy; y < height - dy; y++) inMargin.fill(0, y * width + dx, (y + 1) * width - dx)

  // Blurring closes a narrow gap in an edge, through which the background would flood the object.
  const roughness = boxBlur(roughnessOf(grid), width, 1)
  const [anywhere, outer]: number[][] = [[], []]
  for (let i = 0; i < roughness.length; i += 7) {
    anywhere.push(roughness[i])
    if (inMargin[i]) outer.push(roughness[i])
  }
  const edge = Math.max(LEAST_EDGE + EDGE_TO_NOISE * median(outer), SOFT * quantile(anywhere, 0.99))
  const smooth = new Uint8Array(roughness.length)
  for (let i = 0; i < smooth.length; i++) smooth[i] = +(roughness[i] <= edge)

  const regions = regionsOf(smooth, width)
  const presence = regions.map((cells) => cells.reduce((sum, i) => sum + inMargin[i], 0))
  const main = regions[presence.indexOf(presence.reduce((a, b) => Math.max(a, b)))]
  const colourOf = (cells: Int32Array) => {
    const sample = sampleOf(cells)
    return [0, 1, 2].map((c) => median(sample.map((i) => data[4 * i + c])))
  }
  const [red, green, blue] = colourOf(main)
  const reachesBorder = (i: number) => i < width || i >= smooth.length - width || (i + 1) % width < 2
  const isCutOff = (cells: Int32Array) =>
    cells.some(reachesBorder) &&
    Math.abs(colourOf(cells).reduce((a, b) => a + b) - (red + green + blue)) < LIGHT * (red + green + blue)

  const isPlain = new Uint8Array(smooth.length)
  for (const cells of regions.filter((cells) => cells === main || isCutOff(cells))) {
    for (const i of cells) isPlain[i] = +(tint(data, 4 * i, red, green, blue) < TINT)
  }
  const [plain, busy]: number[][] = [[], []]
  for (let i = 0; i < isPlain.length; i++) (isPlain[i] ? plain : busy).push(i)
  return { grid, side, isPlain, colours: inpaint(new Float32Array(data), isPlain, width, 4), plain, busy, smooth }
}
