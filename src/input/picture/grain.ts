import type { Bitmap } from '../../outline/bitmap.ts'
import type { Pixels } from '../../types.ts'
import { median } from '../../raster/quantile.ts'
import { difference, sampleOffsets } from './tones.ts'

const SAMPLES = 2000
const LEAST_SAMPLES = 20
/** In pixels: this deep inside a region, JPEG's ringing at its edge has died away. */
const DEPTH = 16
/** Over this many pixels, a real surface changes by this many levels, and by this many times what noise gives. */
const STEP = 3
const GRAIN = 1.5
const GRAIN_OVER_NOISE = 3

/** Whether the object has a grain that its background lacks, as leaves on a scanner do and a flat symbol does not. */
export function isGrainy({ width, height, data }: Pixels, mask: Bitmap): boolean {
  const [background, object]: number[][] = [[], []]
  for (const i of sampleOffsets(width * height, SAMPLES)) {
    const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)]
    const isObject = mask.has(x, y)
    const isDeep = [-DEPTH, DEPTH].every((by) => mask.has(x + by, y) === isObject && mask.has(x, y + by) === isObject)
    const steps = isObject ? object : background
    if (isDeep && x + STEP < width) steps.push(difference(data, i, data, i + 4 * STEP))
  }
  return object.length >= LEAST_SAMPLES && median(object) >= Math.max(GRAIN, GRAIN_OVER_NOISE * median(background))
}
