/** The Fourier coefficients of a periodic complex function: real and imaginary parts, from −`highest` to `highest`. */
export interface Spectrum {
  highest: number
  terms: Float64Array
}

const circles = new Map<number, Float64Array>()

/** The cosine and sine of `count` equal steps round a circle. */
export function unitCircle(count: number): Float64Array {
  const at = (i: number) => (i & 1 ? Math.sin : Math.cos)((2 * Math.PI * (i >> 1)) / count)
  if (!circles.has(count))
    circles.set(
      count,
      new Float64Array(2 * count).map((_, i) => at(i)),
    )
  return circles.get(count)!
}

/** How far wave `k` moves through `unitCircle(count)` from one point to the next. */
const strideOf = (k: number, count: number): number => 2 * (((k % count) + count) % count)

/** The discrete transform of `z`, real and imaginary parts in turn. */
export function spectrumOf(z: Float64Array, highest: number): Spectrum {
  const count = z.length / 2
  const circle = unitCircle(count)
  const terms = new Float64Array(4 * highest + 2)
  for (let k = -highest; k <= highest; k++) {
    let re = 0
    let im = 0
    const stride = strideOf(k, count)
    for (let t = 0, at = 0; t < z.length; t += 2, at += stride) {
      if (at >= z.length) at -= z.length
      re += z[t] * circle[at] + z[t + 1] * circle[at + 1]
      im += z[t + 1] * circle[at] - z[t] * circle[at + 1]
    }
    terms[2 * (k + highest)] = re / count
    terms[2 * (k + highest) + 1] = im / count
  }
  return { highest, terms }
}

export const termOf = ({ highest, terms }: Spectrum, k: number): [re: number, im: number] => [
  terms[2 * (k + highest)],
  terms[2 * (k + highest) + 1],
]

/** A wave weaker than this share of its strength is left out. */
const LEAST_GAIN = 1e-5

/** The inverse transform, at `count` points, with each wave's strength multiplied by `gain`. */
export function synthesised({ highest, terms }: Spectrum, count: number, gain = (_k: number) => 1): Float64Array {
  const circle = unitCircle(count)
  const z = new Float64Array(2 * count)
  for (let k = -highest; k <= highest; k++) {
    const share = gain(k)
    if (share < LEAST_GAIN) continue
    const re = share * terms[2 * (k + highest)]
    const im = share * terms[2 * (k + highest) + 1]
    const stride = strideOf(k, count)
    for (let t = 0, at = 0; t < z.length; t += 2, at += stride) {
      if (at >= z.length) at -= z.length
      z[t] += re * circle[at] - im * circle[at + 1]
      z[t + 1] += re * circle[at + 1] + im * circle[at]
    }
  }
  return z
}
