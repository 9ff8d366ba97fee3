import type { Pixels } from '../../types.ts'
import { inpaint } from './inpaint.ts'
import { quantile } from './median.ts'

/** The background of a photo, on a grid of cells. Light and soft shadows change slowly; an object has a sharp edge. */
export interface Backdrop {
  /** RGBA for each cell, continued under the objects. */
  colours: Float32Array
  /** 1 where a cell shows nothing but background. */
  plain: Uint8Array
  /** The background's own roughness, in levels of 255. */
  noise: number
}

/** The background is looked for within this share of the picture from its border, which is wider than most frames. */
const MARGIN = 0.12
/** An edge is this many times rougher than the background... */
const EDGE_TO_NOISE = 2.5
/** ...plus this many levels, for pictures without noise. */
const LEAST_EDGE = 2.5
/** A slope counts as this much of a bend, so that a blurred edge has no gap along its middle. */
const SLOPE_WEIGHT = 0.15
/** Levels of 255 by which a shadow may tint the background. */
const TINT = 22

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

/** The 4-connected regions of set cells, each as a list of cells. */
function regionsOf(cells: Uint8Array, width: number): Int32Array[] {
  const waiting = cells.slice()
  const queue = new Int32Array(cells.length)
  const regions: Int32Array[] = []
  let end = 0
  const visit = (i: number) => {
    if (waiting[i] === 0) return
    waiting[i] = 0
    queue[end++] = i
  }
  for (let seed = waiting.indexOf(1); seed >= 0; seed = waiting.indexOf(1, seed)) {
    const start = end
    visit(seed)
    for (let next = start; next < end; next++) {
      const i = queue[next]
      if (i % width > 0) visit(i - 1)
      if (i % width < width - 1) visit(i + 1)
      if (i >= width) visit(i - width)
      if (i + width < cells.length) visit(i + width)
    }
    regions.push(queue.subarray(start, end))
  }
  return regions
}

/** How far a colour is from every shade of another. */
export function tint(r: number, g: number, b: number, red: number, green: number, blue: number): number {
  const along = r * red + g * green + b * blue
  return Math.sqrt(Math.max(0, r * r + g * g + b * b - (along * along) / (red * red + green * green + blue * blue)) / 3)
}

export function backdropOf(grid: Pixels): Backdrop {
  const { width, height, data } = grid
  const inMargin = new Uint8Array(width * height).fill(1)
  const [dx, dy] = [Math.ceil(MARGIN * width), Math.ceil(MARGIN * height)]
  for (let y = dy; y < height - dy; y++) inMargin.fill(0, y * width + dx, (y + 1) * width - dx)

  const roughness = roughnessOf(grid)
  const samples: number[] = []
  for (let i = 0; i < roughness.length; i += 7) if (inMargin[i]) samples.push(roughness[i])
  const noise = quantile(samples, 0.5)
  const smooth = new Uint8Array(roughness.length)
  for (let i = 0; i < smooth.length; i++) smooth[i] = +(roughness[i] <= LEAST_EDGE + EDGE_TO_NOISE * noise)

  const regions = regionsOf(smooth, width).map((cells) => ({
    cells,
    presence: cells.reduce((sum, i) => sum + inMargin[i], 0),
  }))
  const { cells } = regions.reduce((a, b) => (b.presence > a.presence ? b : a))
  const rim = cells.filter((i, n) => n % 7 === 0 && inMargin[i])
  const [red, green, blue] = [0, 1, 2].map(
    (c) =>
      8 +
      (quantile(
        rim.map((i) => data[4 * i + c]),
        0.5,
      ) || 0),
  )
  const plain = new Uint8Array(smooth.length)
  for (const i of cells) plain[i] = +(tint(data[4 * i], data[4 * i + 1], data[4 * i + 2], red, green, blue) < TINT)
  return { colours: inpaint(new Float32Array(data), plain, width, 4), plain, noise }
}
