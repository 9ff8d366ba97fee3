import type { Backend } from '../backend/backend.ts'
import { boxBlur } from '../raster/box-blur.ts'
import { edgePyramid, gradientX, gradientY } from '../raster/edges/edge-pyramid.ts'
import { median, quantile, sampleOf } from '../raster/quantile.ts'
import { regionsOf } from '../raster/regions.ts'
import { norm } from '../outline/measure.ts'
import type { EdgeDetector } from '../types.ts'
import { peakOf, type Grey } from './grey.ts'

interface Kernel {
  /** The weights of the rows, or columns, before, at and after a pixel. */
  along: [number, number, number]
  /** Whether the difference across them is between both neighbours, or starts from the pixel itself. */
  back: 0 | 1
}

const KERNELS: Record<Exclude<EdgeDetector, 'canny'>, Kernel> = {
  sobel: { along: [1 / 4, 1 / 2, 1 / 4], back: 1 },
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

/** About a third of the pixels of noise are thin edges, and this share of all has less than the median gradient. */
const THIN_MEDIAN = 0.78

/** The edge pixels, after smoothing by a radius in pixels; 0 leaves the picture as it is. */
export async function detectEdges(
  grey: Grey,
  detector: EdgeDetector,
  smoothing: number,
  backend: Backend,
): Promise<Uint8Array> {
  const { width } = grey
  const values = smoothing ? boxBlur(boxBlur(withoutSalt(grey), width, smoothing), width, smoothing) : grey.values
  const isCanny = detector === 'canny'
  const strength = isCanny ? await thinGradient(values, width, backend) : gradientOf(values, width, KERNELS[detector])
  const typical = isCanny ? quantile(sampleOf(strength), THIN_MEDIAN) : median(sampleOf(strength))
  const noise = Math.max(typical, smoothing ? smoothedNoise(grey, smoothing) : 0)
  const high = Math.max(LEAST_GRADIENT, ABOVE_NOISE * noise, OF_PEAK * peakOf(strength))
  const low = (isCanny ? WEAK_SHARE : SINGLE_SHARE) * high
  const ink = new Uint8Array(values.length)
  for (let i = 0; i < ink.length; i++) ink[i] = Number(strength[i] > low)
  for (const fragment of isCanny ? regionsOf(ink, width, true) : []) {
    if (!fragment.some((i) => strength[i] > high)) for (const i of fragment) ink[i] = 0
  }
  return ink
}

/** The gradient's size on the thin edges of the stage that `locate` uses, and 0 elsewhere. */
async function thinGradient(values: Float32Array, width: number, backend: Backend): Promise<Float32Array> {
  // A place along a colour axis may be negative.
  const least = values.reduce((a, b) => Math.min(a, b))
  const data = new Uint8ClampedArray(4 * values.length)
  for (let i = 0; i < values.length; i++) data[4 * i] = values[i] - least
  const [{ words }] = await edgePyramid({ width, height: values.length / width, data }, 1, backend, 1)
  const strength = new Float32Array(words.length)
  for (let i = 0; i < words.length; i++)
    if (words[i] !== 0) strength[i] = norm(gradientX(words[i]), gradientY(words[i])) / 4
  return strength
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

/** The gradient's size, which is 0 along the border. */
function gradientOf(values: Float32Array, width: number, { along: [before, at, after], back }: Kernel) {
  const strength = new Float32Array(values.length)
  const mean = (i: number, step: number) => before * values[i - step] + at * values[i] + after * values[i + step]
  for (let row = width; row < values.length - width; row += width) {
    for (let i = row + 1; i < row + width - 1; i++) {
      const gx = mean(i + 1, width) - mean(i - back, width)
      const gy = mean(i + width, 1) - mean(i - back * width, 1)
      strength[i] = norm(gx, gy)
    }
  }
  return strength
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
