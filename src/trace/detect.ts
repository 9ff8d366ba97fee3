import { boxBlur } from '../raster/box-blur.ts'
import { median, sampleOf } from '../raster/quantile.ts'
import { norm } from '../outline/measure.ts'
import type { EdgeDetector } from '../types.ts'
import { fragmentsOf } from './edge-map.ts'
import { peakOf, type Grey } from './grey.ts'

interface Kernel {
  /** The weights of the rows, or columns, before, at and after a pixel. */
  along: [number, number, number]
  /** Whether the difference across them is between both neighbours, or starts from the pixel itself. */
  back: 0 | 1
}

const SOBEL: Kernel = { along: [1 / 4, 1 / 2, 1 / 4], back: 1 }
const KERNELS: Record<EdgeDetector, Kernel> = {
  canny: SOBEL,
  sobel: SOBEL,
  prewitt: { along: [1 / 3, 1 / 3, 1 / 3], back: 1 },
  // Roberts's cross, turned upright: the gradient's size is the same.
  roberts: { along: [0, 1 / 2, 1 / 2], back: 0 },
}

/** An edge is this many times the median gradient, which Gaussian noise reaches in one pixel of 5,000... */
const ABOVE_NOISE = 3.5
/** ...and this share of the strongest. */
const OF_PEAK = 0.35
/** Levels of 255 across an edge. Anything fainter is rounding. */
const LEAST_GRADIENT = 2
/** Canny's hysteresis: an edge goes on while it has this share of the threshold. */
const WEAK_SHARE = 0.55
/** The other detectors have one threshold, which lies between Canny's two. */
const SINGLE_SHARE = 0.75

/** The edge pixels, after smoothing by a radius in pixels; 0 leaves the picture as it is. */
export function detectEdges(grey: Grey, detector: EdgeDetector, smoothing: number): Uint8Array {
  const { width } = grey
  const values = smoothing ? boxBlur(boxBlur(withoutSalt(grey), width, smoothing), width, smoothing) : grey.values
  const { strength, across } = gradientOf(values, width, KERNELS[detector])
  const noise = Math.max(median(sampleOf(strength)), smoothing ? smoothedNoise(grey, smoothing) : 0)
  const high = Math.max(LEAST_GRADIENT, ABOVE_NOISE * noise, OF_PEAK * peakOf(strength))
  const ink = new Uint8Array(values.length)
  if (detector !== 'canny') {
    for (let i = 0; i < ink.length; i++) ink[i] = Number(strength[i] > SINGLE_SHARE * high)
    return ink
  }
  for (let i = 0; i < ink.length; i++) {
    const here = strength[i]
    ink[i] = Number(here > WEAK_SHARE * high && here > strength[i - across[i]] && here >= strength[i + across[i]])
  }
  for (const fragment of fragmentsOf(ink, width)) {
    if (!fragment.some((i) => strength[i] > high)) for (const i of fragment) ink[i] = 0
  }
  return ink
}

/**
 * The median gradient that the picture's grain would leave after smoothing, were it Gaussian. Dense salt leaves a flat
 * picture with sharp clumps, whose own median gradient is 0.
 */
function smoothedNoise({ values }: Grey, smoothing: number): number {
  let sum = 0
  for (let i = 1; i < values.length; i++) sum += (values[i] - values[i - 1]) ** 2
  // The variance of two box blurs and of the kernel; 0.47 is 2 √(2 ln 2 / 8π), for a difference over two pixels.
  const variance = (2 * smoothing * (smoothing + 1)) / 3 + 0.42
  return (0.47 * Math.sqrt(sum / (2 * values.length))) / variance
}

/** The gradient's size, and the offset of the neighbour that lies across the edge. Both are 0 along the border. */
function gradientOf(values: Float32Array, width: number, { along: [before, at, after], back }: Kernel) {
  const strength = new Float32Array(values.length)
  const across = new Int32Array(values.length)
  const mean = (i: number, step: number) => before * values[i - step] + at * values[i] + after * values[i + step]
  for (let row = width; row < values.length - width; row += width) {
    for (let i = row + 1; i < row + width - 1; i++) {
      const gx = mean(i + 1, width) - mean(i - back, width)
      const gy = mean(i + width, 1) - mean(i - back * width, 1)
      strength[i] = norm(gx, gy)
      across[i] = Math.abs(gx) > Math.abs(gy) ? 1 : width
    }
  }
  return { strength, across }
}

const middleOf = (a: number, b: number, c: number) => Math.max(Math.min(a, b), Math.min(Math.max(a, b), c))

/** The median of three across, then of three down. Blurring alone would turn each speck into a small ring of edge. */
function withoutSalt({ width, values }: Grey): Float32Array {
  return [1, width].reduce((from, step) => {
    const to = from.slice()
    for (let i = step; i < to.length - step; i++) to[i] = middleOf(from[i - step], from[i], from[i + step])
    return to
  }, values)
}
