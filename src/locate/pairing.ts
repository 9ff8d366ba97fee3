import { LARGE_RADIUS, type Edges } from './edges.ts'
import { matrixOf, type Placement } from './placement.ts'
import type { Samples } from './samples.ts'

/** Tangents of partners differ by less than the angle with this cosine. */
const ALIGNED = 0.5
/** A partner within this many pixels is followed along its curve: the maps are too coarse to tell close lines apart. */
const FOLLOWED = 3

/** A placed template's samples, each with a point of the scene. */
export interface Pairs {
  count: number
  /** x, y and the unit tangent's x, y for each sample, in the scene. */
  placed: Float32Array
  /** Indices into the edges' values, which are laid out in the same way; −1 where there is none. */
  partners: Int32Array
  edges: { values: Float32Array }
  /** In pixels; infinite where there is no partner. */
  gaps: Float32Array
}

/** Pairs each sample with the nearest point of a boundary that runs the same way. */
export class Pairing implements Pairs {
  count = 0
  placed = new Float32Array()
  partners = new Int32Array()
  gaps = new Float32Array()
  readonly edges: Edges

  constructor(edges: Edges) {
    this.edges = edges
  }

  pair({ values }: Samples, placement: Placement): this {
    this.count = values.length / 4
    if (this.count > this.gaps.length) {
      this.placed = new Float32Array(4 * this.count)
      this.partners = new Int32Array(this.count)
      this.gaps = new Float32Array(this.count)
    }
    const { edges, placed, partners, gaps } = this
    const [a, b, c, d, e, f] = matrixOf(placement)
    const { swell } = placement
    // A mirror image runs the other way round.
    const unit = (placement.mirrored ? -1 : 1) / placement.radius
    for (let i = 0, at = 0; at < values.length; i++, at += 4) {
      const tx = (placed[at + 2] = unit * (a * values[at + 2] + c * values[at + 3]))
      const ty = (placed[at + 3] = unit * (b * values[at + 2] + d * values[at + 3]))
      const x = (placed[at] = a * values[at] + c * values[at + 1] + e + swell * ty)
      const y = (placed[at + 1] = b * values[at] + d * values[at + 1] + f - swell * tx)
      let partner = i > 0 && gaps[i - 1] < FOLLOWED ? edges.slide(partners[i - 1], x, y) : -1
      let squared = this.#squaredGap(partner, x, y, tx, ty)
      if (squared > 1) {
        const mapped = edges.nearest(x, y, tx, ty, placement.radius > LARGE_RADIUS)
        const other = this.#squaredGap(mapped, x, y, tx, ty)
        if (other < squared) {
          partner = mapped
          squared = other
        }
      }
      partners[i] = squared < Infinity ? partner : -1
      gaps[i] = Math.sqrt(squared)
    }
    return this
  }

  /** To the pixel-long piece of edge round a point. */
  #squaredGap(point: number, x: number, y: number, tx: number, ty: number): number {
    if (point < 0) return Infinity
    const { values } = this.edges
    const ux = values[4 * point + 2]
    const uy = values[4 * point + 3]
    if (ux * tx + uy * ty < ALIGNED) return Infinity
    const dx = values[4 * point] - x
    const dy = values[4 * point + 1] - y
    const across = dx * uy - dy * ux
    const along = Math.max(0, Math.abs(dx * ux + dy * uy) - 0.5)
    return across * across + along * along
  }
}
