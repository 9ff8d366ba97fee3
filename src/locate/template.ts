import type { Figure } from '../outline/figure.ts'
import { frameOf } from '../outline/frame.ts'
import { chain, similarity, transformPath } from '../outline/matrix.ts'
import { boundsOf, crossingsAt, filledArea, norm, pathLength, signedArea } from '../outline/measure.ts'
import { silhouette } from '../outline/silhouette.ts'
import type { Matrix } from '../types.ts'
import type { Curve } from './edges.ts'
import { innerInkOf, type Ink } from './ink.ts'
import { sampled, type Samples } from './samples.ts'

/** The edges of a grey picture, inner ones included, and that picture's size. */
export interface Pattern {
  kind: 'pattern'
  lines: Curve[]
  width: number
  height: number
  /** Its colours in a coarse grid. */
  tones: Float32Array
}

export const ROUGH_SAMPLES = 48
const INNER_POINTS = 96

const closedCurve = (points: Float64Array): Curve => ({ points, closed: true })

const circleRound = ({ width, height }: Pattern) => ({ x: width / 2, y: height / 2, radius: norm(width, height) / 2 })

/** A shape as it is looked for: about the origin, with a radius of 1. */
export class Template {
  readonly kind: Figure['kind'] | Pattern['kind']
  /** What it covers: for a drawing its silhouette, and for a pattern its picture. */
  readonly rings: Float64Array[]
  /** Where a photo of it has edges. */
  readonly lines: Curve[]
  readonly frame: { x: number; y: number; radius: number }
  /** From the shape's own coordinates. */
  readonly toUnit: Matrix
  readonly pattern?: Pattern
  readonly isDrawn: boolean
  /** Of its rings. */
  readonly length: number
  readonly #samples = new Map<number, Samples>()
  #inside?: Float64Array
  #ink?: Ink
  #girth?: number

  constructor(shape: Figure | Pattern) {
    this.kind = shape.kind
    this.isDrawn = shape.kind === 'strokes'
    this.frame = shape.kind === 'pattern' ? circleRound(shape) : frameOf(shape.paths, !this.isDrawn)
    this.toUnit = chain(similarity(0, 1, -this.frame.x, -this.frame.y), similarity(0, 1 / this.frame.radius))
    const inUnits = (path: Float64Array) => transformPath(this.toUnit, path)
    if (shape.kind === 'pattern') {
      const { lines, width, height } = (this.pattern = shape)
      this.lines = lines.map(({ points, closed }) => ({ points: inUnits(points), closed }))
      this.rings = [inUnits(Float64Array.of(0, 0, width, 0, width, height, 0, height))]
    } else {
      this.lines = shape.paths.map((path) => ({ points: inUnits(path), closed: !this.isDrawn }))
      this.rings = this.isDrawn ? [inUnits(silhouette(shape))] : this.lines.map(({ points }) => points)
    }
    this.length = this.rings.reduce((sum, ring) => sum + pathLength(ring, true), 0)
  }

  /** The curves whose fragments are indexed. */
  get outline(): Curve[] {
    return this.isDrawn ? this.rings.map(closedCurve) : this.lines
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
      this.#samples.set(count, (samples = sampled(rings.map(closedCurve), count)))
    }
    return samples
  }

  /** Nothing for a solid shape. */
  get ink(): Ink {
    return (this.#ink ??= innerInkOf(this.isDrawn ? this.lines.map(({ points }) => points) : [], this.rings[0]))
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
