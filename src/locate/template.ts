import type { Figure } from '../outline/figure.ts'
import { frameOf, type Frame } from '../outline/frame.ts'
import { chain, similarity, transformPath } from '../outline/matrix.ts'
import { boundsOf, crossingsAt, filledArea, norm, pathLength, signedArea } from '../outline/measure.ts'
import { resample } from '../outline/resample.ts'
import { silhouette } from '../outline/silhouette.ts'
import type { Matrix } from '../types.ts'
import { innerInkOf, type Ink } from './ink.ts'

/** Points along an outline at about equal steps. */
export interface Samples {
  /** x, y and the unit tangent's x, y for each. */
  values: Float32Array
  /** How much the outline turns at each, in circles, not counting ripples. */
  bends: Float32Array
  /** Where each ring's points end. */
  ends: number[]
}

export const ROUGH_SAMPLES = 48
/** A tangent is taken over this share of the radius each way, which is about the scene's on a shape of middling size. */
const TANGENT_REACH = 0.02
/** A bend is the angle between chords of this share of the radius. */
const BEND_REACH = 0.08
const INNER_POINTS = 96

/** A library shape as it is looked for: rings about the origin with a radius of 1. A drawing is its silhouette. */
export class Template {
  readonly rings: Float64Array[]
  readonly frame: Frame
  /** From the shape's own coordinates. */
  readonly toUnit: Matrix
  readonly isDrawn: boolean
  readonly length: number
  readonly #samples = new Map<number, Samples>()
  readonly #strokes: Float64Array[]
  #inside?: Float64Array
  #ink?: Ink
  #girth?: number

  constructor(figure: Figure) {
    this.isDrawn = figure.kind === 'strokes'
    this.frame = frameOf(figure.paths, !this.isDrawn)
    this.toUnit = chain(similarity(0, 1, -this.frame.x, -this.frame.y), similarity(0, 1 / this.frame.radius))
    this.rings = (this.isDrawn ? [silhouette(figure)] : figure.paths).map((ring) => transformPath(this.toUnit, ring))
    this.#strokes = this.isDrawn ? figure.paths : []
    this.length = this.rings.reduce((sum, ring) => sum + pathLength(ring, true), 0)
  }

  /** The radius of a disc with the same area. */
  get girth(): number {
    return (this.#girth ??= Math.sqrt(filledArea(this.rings) / Math.PI))
  }

  /** About `count` points. `ROUGH_SAMPLES` leave out the holes, whose fine lines would mislead a rough pose. */
  samples(count: number): Samples {
    let samples = this.#samples.get(count)
    if (!samples) {
      const rings = count > ROUGH_SAMPLES ? this.rings : this.rings.filter((ring, i) => i === 0 || signedArea(ring) > 0)
      this.#samples.set(count, (samples = sampled(rings, count)))
    }
    return samples
  }

  /** Nothing for a solid shape. */
  get ink(): Ink {
    return (this.#ink ??= innerInkOf(
      this.#strokes.map((stroke) => transformPath(this.toUnit, stroke)),
      this.rings[0],
    ))
  }

  /** A grid of points in the shape, as x, y. */
  get inside(): Float64Array {
    if (this.#inside) return this.#inside
    const { top, bottom } = boundsOf(this.rings)
    const step = Math.max(this.girth * Math.sqrt(Math.PI / INNER_POINTS), 1 / INNER_POINTS)
    const points: number[] = []
    for (let y = top + Math.min(step, bottom - top) / 2; y < bottom; y += step) {
      const crossings = this.rings.flatMap((ring) => crossingsAt(ring, y)).sort((a, b) => a - b)
      for (let i = 1; i < crossings.length; i += 2) {
        const span = crossings[i] - crossings[i - 1]
        const count = Math.round(span / step)
        for (let j = 0; j < count; j++) points.push(crossings[i - 1] + ((j + 0.5) * span) / count, y)
      }
    }
    return (this.#inside = Float64Array.from(points))
  }
}

function sampled(rings: Float64Array[], count: number): Samples {
  const lengths = rings.map((ring) => pathLength(ring, true))
  const step = lengths.reduce((a, b) => a + b) / count
  const split = Math.ceil(step / TANGENT_REACH)
  const reach = 2 * Math.max(1, Math.round(TANGENT_REACH / step))
  const values: number[] = []
  const ends = rings.map((ring, r) => {
    const dense = resample(ring, true, split * Math.round(lengths[r] / step))
    for (let i = 0, n = dense.length; i < n && n > 2 * reach; i += 2 * split) {
      const [before, after] = [(i + n - reach) % n, (i + reach) % n]
      const dx = dense[after] - dense[before]
      const dy = dense[after + 1] - dense[before + 1]
      const length = norm(dx, dy) || 1
      values.push(dense[i], dense[i + 1], dx / length, dy / length)
    }
    return values.length / 4
  })
  return { values: new Float32Array(values), bends: bendsOf(values, ends, Math.ceil(BEND_REACH / step)), ends }
}

function bendsOf(values: number[], ends: number[], reach: number): Float32Array {
  const bends = new Float32Array(values.length / 4)
  ends.forEach((end, r) => {
    const first = ends[r - 1] ?? 0
    const length = end - first
    for (let i = 0; i < length && length > 2 * reach; i++) {
      const a = 4 * (first + ((i + length - reach) % length))
      const b = 4 * (first + i)
      const c = 4 * (first + ((i + reach) % length))
      bends[first + i] = Math.abs(turnAt(values, a, b, c)) / (2 * Math.PI * reach)
    }
  })
  return bends
}

/** The clockwise turn, in radians, of the way through three points, given by the indices of their x. */
export function turnAt(values: ArrayLike<number>, a: number, b: number, c: number): number {
  const ux = values[b] - values[a]
  const uy = values[b + 1] - values[a + 1]
  const vx = values[c] - values[b]
  const vy = values[c + 1] - values[b + 1]
  return Math.atan2(ux * vy - uy * vx, ux * vx + uy * vy)
}
