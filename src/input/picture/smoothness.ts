import type { Pixels } from '../../types.ts'
import { boxBlur } from '../../raster/box-blur.ts'
import { median, quantile } from '../../raster/quantile.ts'

/** An edge is this many times rougher than the background... */
const EDGE_TO_NOISE = 2
/** ...plus this many levels, for pictures without noise. */
const LEAST_EDGE = 2.5
/** Anything with less than this share of the roughness of the sharpest edges is soft. */
const SOFT = 0.1
/** A slope counts as this much of a bend, so that a blurred edge has no gap along its middle. */
const SLOPE_WEIGHT = 0.25
/** Every so many cells are sampled. */
const STRIDE = 7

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

/** 1 for each cell without an edge or texture. The cells that have a weight show the background's own noise. */
export function smoothCells(grid: Pixels, weights: Float32Array): Uint8Array {
  // Blurring closes a narrow gap in an edge, through which the background would flood the object.
  const roughness = boxBlur(roughnessOf(grid), grid.width, 1)
  const [anywhere, outer]: number[][] = [[], []]
  for (let i = 0; i < roughness.length; i += STRIDE) {
    anywhere.push(roughness[i])
    if (weights[i] > 0) outer.push(roughness[i])
  }
  const edge = Math.max(LEAST_EDGE + EDGE_TO_NOISE * median(outer), SOFT * quantile(anywhere, 0.99))
  const smooth = new Uint8Array(roughness.length)
  for (let i = 0; i < smooth.length; i++) smooth[i] = +(roughness[i] <= edge)
  return smooth
}
