import { norm, pathLength } from '../../outline/measure.ts'
import { sampled, type Samples } from '../samples.ts'
import type { Template } from '../template.ts'

/** Samples are put in order once for each cell of a grid this many across. */
const ORDER_CELLS = 12
/** In pixels: the two sides of anything thinner blur into one, or into nothing. */
const THINNEST = 2.2
const FEWEST_MARKS = 24

/** A template's lines as oriented edge points, at one spacing. */
export class Marks implements Samples {
  readonly values: Float32Array
  readonly bends: Float32Array
  readonly ends: number[]
  readonly step: number
  /** For each: the least radius, in pixels, at which it shows as an edge of its own. */
  readonly leastRadii: Float32Array
  readonly #orders: Uint16Array[] = []

  constructor(template: Template, count: number) {
    ;({ values: this.values, bends: this.bends, ends: this.ends, step: this.step } = sampled(template.lines, count))
    this.leastRadii = this.bends.map((_, i) => THINNEST / clearanceOf(template, this.values.subarray(4 * i)))
  }

  /** Their indices, those nearest to about (x, y) first. */
  outwardsFrom(x: number, y: number): Uint16Array {
    return (this.#orders[cellOf(y) * ORDER_CELLS + cellOf(x)] ??= this.#orderFrom(cellOf(x), cellOf(y)))
  }

  #orderFrom(column: number, row: number): Uint16Array {
    const { values } = this
    const [x, y] = [column, row].map((cell) => (2 * cell + 1) / ORDER_CELLS - 1)
    // A distance and an index share a word, since numbers sort several times as fast without a callback.
    const keys = new Uint32Array(values.length / 4)
    for (let i = 0; i < keys.length; i++)
      keys[i] = ((norm(values[4 * i] - x, values[4 * i + 1] - y) * 2 ** 12) << 16) | i
    return new Uint16Array(keys.sort())
  }
}

const cellOf = (value: number): number => Math.max(0, Math.min(ORDER_CELLS - 1, ((value + 1) * ORDER_CELLS) / 2)) | 0

/** How far along its normal, either way, a sample is from the next line. */
function clearanceOf({ lines }: Template, [x, y, tx, ty]: Float32Array): number {
  let least = Infinity
  for (const { points, closed } of lines) {
    const last = closed ? points.length - 2 : 0
    let before = (points[last] - x) * tx + (points[last + 1] - y) * ty
    for (let i = closed ? 0 : 2, j = last; i < points.length; j = i, i += 2) {
      const along = (points[i] - x) * tx + (points[i + 1] - y) * ty
      if (along < 0 !== before < 0) {
        const share = before / (before - along)
        const dx = points[j] + share * (points[i] - points[j]) - x
        const across = Math.abs(dx * ty - (points[j + 1] + share * (points[i + 1] - points[j + 1]) - y) * tx)
        // The sample's own line is no neighbour.
        if (across > 1e-4) least = Math.min(least, across)
      }
      before = along
    }
  }
  return least
}

/** What the edges of a photo are compared with. */
export class Model {
  static readonly #made = new WeakMap<Template, Model>()
  readonly template: Template
  /** Of its lines, for a radius of 1. */
  readonly length: number
  readonly #marks: Marks[] = []

  static of(template: Template): Model {
    if (!Model.#made.has(template)) Model.#made.set(template, new Model(template))
    return Model.#made.get(template)!
  }

  private constructor(template: Template) {
    this.template = template
    this.length = template.lines.reduce((sum, { points, closed }) => sum + pathLength(points, closed), 0)
  }

  /** Marks that lie about `spacing` pixels apart at this radius, unless that would take more than `most`. */
  marks(radius: number, spacing: number, most: number): Marks {
    const wanted = Math.min(most, (Math.SQRT2 * this.length * radius) / spacing)
    const doublings = Math.max(0, 31 - Math.clz32(wanted / FEWEST_MARKS))
    return (this.#marks[doublings] ??= new Marks(this.template, FEWEST_MARKS << doublings))
  }
}
