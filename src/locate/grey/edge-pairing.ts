import { norm } from '../../outline/measure.ts'
import { gradientX, gradientY } from '../../raster/edges/edge-pyramid.ts'
import type { Pairs } from '../pairing.ts'
import { matrixOf, type Placement } from '../placement.ts'
import type { Level } from './level.ts'
import type { Marks } from './model.ts'

/** Pairs each mark with the nearest edge along its normal that runs the same way, whichever side is the lighter. */
export class EdgePairing implements Pairs {
  readonly count: number
  readonly placed: Float32Array
  readonly partners: Int32Array
  readonly edges: { values: Float32Array }
  readonly gaps: Float32Array
  readonly level: Level
  readonly marks: Marks

  constructor(level: Level, marks: Marks) {
    this.level = level
    this.marks = marks
    const count = (this.count = marks.bends.length)
    this.placed = new Float32Array(4 * count)
    this.edges = { values: new Float32Array(4 * count) }
    this.gaps = new Float32Array(count)
    this.partners = new Int32Array(count)
  }

  /** Looks up to `reach` pixels away. */
  pair(placement: Placement, reach: number): this {
    const { level, placed, gaps } = this
    const { values, leastRadii } = this.marks
    const feet = this.edges.values
    const [a, b, c, d, e, f] = matrixOf(placement)
    const { swell, radius } = placement
    const unit = (placement.mirrored ? -1 : 1) / radius
    for (let i = 0, at = 0; at < values.length; i++, at += 4) {
      const tx = (placed[at + 2] = unit * (a * values[at + 2] + c * values[at + 3]))
      const ty = (placed[at + 3] = unit * (b * values[at + 2] + d * values[at + 3]))
      const x = (placed[at] = a * values[at] + c * values[at + 1] + e + swell * ty)
      const y = (placed[at + 1] = b * values[at] + d * values[at + 1] + f - swell * tx)
      const offset = leastRadii[i] <= radius && level.contains(x, y) ? level.across(x, y, ty, -tx, reach) : Infinity
      gaps[i] = Math.abs(offset)
      this.partners[i] = offset < Infinity ? i : -1
      if (offset === Infinity) continue
      const gx = gradientX(level.found)
      const gy = gradientY(level.found)
      const signed = Math.sign(gx * ty - gy * tx) / norm(gx, gy)
      feet[at] = x + offset * ty
      feet[at + 1] = y - offset * tx
      feet[at + 2] = -signed * gy
      feet[at + 3] = signed * gx
    }
    return this
  }
}
