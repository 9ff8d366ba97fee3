import { boxBlur } from '../input/picture/box-blur.ts'
import { median, sampleOf } from '../input/picture/quantile.ts'
import { norm } from '../outline/measure.ts'
import type { EdgeDetector } from '../types.ts'
import { fragmentsOf } from './edge-map.ts'
import { peakOf, type Grey } from './grey.ts'

/** Each detector's weights for the x gradient, 3 × 3; transposed, they give y. Roberts's cross is turned upright. */
const SOBEL = [-1, 0, 1, -2, 0, 2, -1, 0, 1].map((weight) => weight / 4)
const KERNELS: Record<EdgeDetector, number[]> = {
  canny: SOBEL,
  sobel: SOBEL,
  prewitt: [-1, 0, 1, -1, 0, 1, -1, 0, 1].map((weight) => weight / 3),
  roberts: [0, 0, 0, 0, -1, 1, 0, -1, 1].map((weight) => weight / 2),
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
  const high = Math.max(LEAST_GRADIENT, ABOVE_NOISE * median(sampleOf(strength)), OF_PEAK * peakOf(strength))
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

/** The gradient's size, and the offset of the neighbour that lies across the edge. Both are 0 along the border. */
function gradientOf(values: Float32Array, width: number, kernel: number[]) {
  const strength = new Float32Array(values.length)
  const across = new Int32Array(values.length)
  for (let row = width; row < values.length - width; row += width) {
    for (let i = row + 1; i < row + width - 1; i++) {
      let gx = 0
      let gy = 0
      for (let a = -1, k = 0; a <= 1; a++) {
        for (let b = -1; b <= 1; b++, k++) {
          gx += kernel[k] * values[i + a * width + b]
          gy += kernel[k] * values[i + b * width + a]
        }
      }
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
