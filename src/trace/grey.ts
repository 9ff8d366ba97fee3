import { boxBlur } from '../raster/box-blur.ts'
import { median, sampleOf } from '../raster/quantile.ts'
import type { Pixels } from '../types.ts'

/** One value a pixel, in levels of 255. */
export interface Grey {
  width: number
  values: Float32Array
}

const COLOUR_SAMPLES = 10_000

/** Each pixel's place along the colour axis on which the picture varies most, so that red on green has edges too. */
export function greyOf({ width, data }: Pixels): Grey {
  const values = new Float32Array(data.length / 4)
  const project = (i: number, axis: number[]) =>
    ((data[i] * axis[0] + data[i + 1] * axis[1] + data[i + 2] * axis[2]) / 255 + axis[3]) * data[i + 3]
  const channels = [0, 1, 2, 3].map((c) => [0, 1, 2, 3].map((other) => Number(other === c)))
  const step = Math.ceil(values.length / COLOUR_SAMPLES) | 1
  const samples = channels.map((channel) => {
    const sample = Array.from({ length: Math.ceil(values.length / step) }, (_, n) => project(4 * n * step, channel))
    const mean = sample.reduce((a, b) => a + b) / sample.length
    return sample.map((value) => value - mean)
  })
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0)
  // A column of the covariance is one round of the power method, which is near enough.
  const widest = samples.reduce((a, b) => (dot(b, b) > dot(a, a) ? b : a))
  const column = samples.map((sample) => dot(sample, widest) + 1)
  const total = column.reduce((sum, weight) => sum + Math.abs(weight), 0)
  const axis = column.map((weight) => weight / total)
  for (let i = 0; i < values.length; i++) values[i] = project(4 * i, axis)
  return { width, values }
}

/** A thing of interest has at least this many pixels. */
const FEW_PIXELS = 30

/** The level, to the nearest whole one below, that all but a few of the values stay under. */
export function peakOf(values: Float32Array): number {
  const counts = new Uint32Array(256)
  for (let i = 0; i < values.length; i++) counts[Math.min(255, values[i]) | 0]++
  let level = 255
  for (let above = counts[level]; level > 0 && above < FEW_PIXELS;) above += counts[--level]
  return level
}

/** A line has this share of the strongest contrast: under a half, which a thin line between two pixels gets. */
const LINE_LEVEL = 0.4
/** Levels of 255. Anything fainter is compression or rounding. */
const LEAST_LINE_CONTRAST = 8

/** The pixels that stand out from the background, lighter or darker. */
export function linePixelsOf({ width, values }: Grey): Uint8Array {
  const background = median(sampleOf(values))
  const contrast = new Float32Array(values.length)
  for (let i = 0; i < values.length; i++) contrast[i] = Math.abs(values[i] - background)
  const level = Math.max(LEAST_LINE_CONTRAST, LINE_LEVEL * peakOf(connectedOnly(contrast, width)))
  const ink = new Uint8Array(values.length)
  for (let i = 0; i < ink.length; i++) ink[i] = Number(contrast[i] > level)
  return ink
}

/** Each contrast, or that of its second strongest neighbour if less: bright specks must not hide a faint line. */
function connectedOnly(contrast: Float32Array, width: number): Float32Array {
  const kept = new Float32Array(contrast.length)
  const neighbours = [1, width - 1, width, width + 1].flatMap((offset) => [offset, -offset])
  for (let i = width + 1; i < kept.length - width - 1; i++) {
    if (contrast[i] <= LEAST_LINE_CONTRAST) continue
    let first = 0
    let second = 0
    for (let n = 0; n < neighbours.length; n++) {
      const value = contrast[i + neighbours[n]]
      second = Math.max(second, Math.min(first, value))
      first = Math.max(first, value)
    }
    kept[i] = Math.min(contrast[i], second)
  }
  return kept
}

/** Ink is solid where it covers this much of the 13 × 13 pixels round it, which lines up to 5 pixels wide do not. */
const SOLID_REACH = 6
const SOLID_COVER = 0.55
/** Lines that run side by side make some solid ink. */
const SOLID_SHARE = 0.3

/** Whether the ink is lines rather than areas. Of the ink that stands out from the noise, little may be solid. */
export function isThin(ink: Uint8Array, width: number): boolean {
  const cover = boxBlur(new Float32Array(ink), width, SOLID_REACH)
  let all = -median(sampleOf(cover)) * ink.length
  let solid = 0
  for (let i = 0; i < ink.length; i++) {
    all += ink[i]
    if (cover[i] > SOLID_COVER) solid += ink[i]
  }
  return solid <= SOLID_SHARE * Math.max(0, all)
}
