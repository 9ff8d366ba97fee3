// Generalised Procrustes analysis of closed outlines, on their spectra: there a turn and a new start are each a phase.
import { norm, pathLength } from '../../outline/measure.ts'
import { resample } from '../../outline/resample.ts'
import { spectrumOf, synthesised, type Spectrum } from '../../outline/spectrum.ts'

/** The waves that are aligned, the points that they are found from, and the starts that are tried. */
const HIGHEST = 24
const SAMPLES = 128
const STARTS = 48
/** A mirror image must fit this much better, so that a symmetric shape is left as it is. */
const CLEARLY_BETTER = 1.0002
/** A guess at a mean is made from at most so many rings. */
const GUESSED_FROM = 15

/** A clockwise ring's waves, about its centre and at an RMS radius of 1. */
export interface Waves extends Spectrum {
  x: number
  y: number
  size: number
}

/** How a ring is laid over another: mirrored (y to −y) or not, started at a share of its length, and then turned. */
export interface Fit {
  mirrored: boolean
  start: number
  turn: number
  /** The cosine of the Procrustes distance. */
  likeness: number
}

export const AS_IT_IS: Fit = { mirrored: false, start: 0, turn: 0, likeness: 1 }

function normalised(terms: Float64Array): number {
  const size = Math.sqrt(terms.reduce((sum, term) => sum + term * term, 0))
  for (let i = 0; i < terms.length; i++) terms[i] /= size
  return size
}

export function wavesOf(ring: Float64Array): Waves {
  const { terms } = spectrumOf(resample(ring, true, SAMPLES), HIGHEST)
  const [x, y] = terms.subarray(2 * HIGHEST)
  terms.fill(0, 2 * HIGHEST, 2 * HIGHEST + 2)
  return { highest: HIGHEST, terms, x, y, size: normalised(terms) }
}

export function fitTo(target: Spectrum, waves: Spectrum, mirror: boolean): Fit {
  const plain = fitOneWay(target, waves, false)
  const other = mirror && fitOneWay(target, waves, true)
  return other && other.likeness > CLEARLY_BETTER * plain.likeness ? other : plain
}

function fitOneWay(target: Spectrum, waves: Spectrum, mirrored: boolean): Fit {
  const [a, b] = [target.terms, waves.terms]
  const sign = mirrored ? -1 : 1
  const terms = new Float64Array(a.length)
  for (let i = 0; i < a.length; i += 2) {
    terms[i] = a[i] * b[i] + sign * a[i + 1] * b[i + 1]
    terms[i + 1] = sign * a[i] * b[i + 1] - a[i + 1] * b[i]
  }
  const products = { highest: HIGHEST, terms }
  const overlaps = synthesised(products, STARTS)
  const at = (start: number) => norm(overlaps[2 * (start % STARTS)], overlaps[2 * (start % STARTS) + 1])
  let best = 0
  for (let start = 1; start < STARTS; start++) if (at(start) > at(best)) best = start
  const [before, peak, after] = [at(best + STARTS - 1), at(best), at(best + 1)]
  const start = (best + ((after - before) / (4 * peak - 2 * (before + after)) || 0)) / STARTS
  const [re, im] = synthesised(moved(products, { ...AS_IT_IS, start }), 1)
  return { mirrored, start, turn: -Math.atan2(im, re), likeness: Math.min(1, norm(re, im)) }
}

export function moved({ highest, terms }: Spectrum, { mirrored, start, turn }: Fit): Spectrum {
  const out = new Float64Array(terms.length)
  const step = 2 * Math.PI * start
  const [stepCos, stepSin] = [Math.cos(step), Math.sin(step)]
  let cos = Math.cos(turn - highest * step)
  let sin = Math.sin(turn - highest * step)
  for (let i = 0; i < terms.length; i += 2) {
    const im = mirrored ? -terms[i + 1] : terms[i + 1]
    out[i] = terms[i] * cos - im * sin
    out[i + 1] = terms[i] * sin + im * cos
    const next = cos * stepCos - sin * stepSin
    sin = cos * stepSin + sin * stepCos
    cos = next
  }
  return { highest, terms: out }
}

/** The mean of the rings as each lies on the target, with their fits, whose likeness is to that mean. */
export function averageOn(target: Spectrum, all: Spectrum[], mirror: boolean): { mean: Spectrum; fits: Fit[] } {
  const fits = all.map((waves) => fitTo(target, waves, mirror))
  const laid = all.map((waves, i) => moved(waves, fits[i]).terms)
  const terms = new Float64Array(target.terms.length)
  for (const each of laid) for (let t = 0; t < terms.length; t++) terms[t] += each[t]
  normalised(terms)
  fits.forEach(
    (fit, i) =>
      (fit.likeness = Math.min(
        1,
        terms.reduce((sum, term, t) => sum + term * laid[i][t], 0),
      )),
  )
  return { mean: { highest: HIGHEST, terms }, fits }
}

/** A guess at the mean from some of the rings, posed like the first and handed like most. */
export function roughMean(all: Spectrum[], mirror: boolean): Spectrum {
  const sample = all.filter((_, i) => i % Math.ceil(all.length / GUESSED_FROM) === 0)
  const { mean, fits } = averageOn(averageOn(all[0], sample, mirror).mean, sample, mirror)
  const mirrored = 2 * fits.filter((fit) => fit.mirrored).length > fits.length
  return mirrored ? moved(mean, { ...AS_IT_IS, mirrored, turn: Math.PI }) : mean
}

/** So many points of the ring itself, in full detail, as its fit lays them. */
export function fittedPoints(ring: Float64Array, { x, y, size }: Waves, fit: Fit, count: number): Float64Array {
  const sign = fit.mirrored ? -1 : 1
  const points = resample(startedAt(ring, sign * fit.start), true, count)
  const [cos, sin] = [Math.cos(fit.turn) / size, Math.sin(fit.turn) / size]
  const out = new Float64Array(2 * count)
  for (let i = 0; i < count; i++) {
    const from = 2 * ((count + sign * i) % count)
    const dx = points[from] - x
    const dy = sign * (points[from + 1] - y)
    out[2 * i] = dx * cos - dy * sin
    out[2 * i + 1] = dx * sin + dy * cos
  }
  return out
}

/** The same ring, from a new point at this share of its length. */
function startedAt(ring: Float64Array, share: number): Float64Array {
  let left = (share - Math.floor(share)) * pathLength(ring, true)
  for (let i = 0; ; i += 2) {
    const next = (i + 2) % ring.length
    const [dx, dy] = [ring[next] - ring[i], ring[next + 1] - ring[i + 1]]
    const length = norm(dx, dy)
    if (left < length || next === 0) {
      const started = new Float64Array(ring.length + 2)
      started.set([ring[i] + (dx * left) / (length || 1), ring[i + 1] + (dy * left) / (length || 1)])
      started.set(ring.subarray(i + 2), 2)
      started.set(ring.subarray(0, i + 2), ring.length - i)
      return started
    }
    left -= length
  }
}
