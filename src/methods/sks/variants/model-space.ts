import { ANGLE_BINS, DISTANCE_BINS } from '../kernels/constants.ts'
import { cellOf, isMirrored, packPose, posedAngle } from '../packing.ts'
import { curvatureBin, FULL_VOTE, type Increments } from '../parameters.ts'
import type { Variant, Voter } from './voters.ts'

/** A cell is a bin on each of these axes: the angle, which wraps; κ; d; and the κ before and after. */
export const AXES = 5
type Features = Variant['features']

/** The cells in which some voters fall, seen from one accumulator cell. */
export function cellsOf(voters: Voter[], pose: number, features: Features): Uint8Array {
  const cells = new Uint8Array(AXES * voters.length)
  voters.forEach(({ feature, bend, normal, before, after }, i) => {
    const polar = cellOf(feature, pose)
    const theta = polar >> 16
    const d = (polar >> 8) & 255
    // Chapter 6's angle between the position vector and the tangent, counted so that a circle lies mid-range.
    cells[AXES * i] =
      features === 'tangent' ? (posedAngle(normal, pose) - theta + 1.5 * ANGLE_BINS) % ANGLE_BINS : theta
    // Curvature × distance has no unit, and stands for both.
    cells[AXES * i + 1] = features === 'product' ? curvatureBin((bend * (d + 0.5)) / DISTANCE_BINS) : polar & 255
    cells[AXES * i + 2] = features === 'product' ? 0 : d
    cells[AXES * i + 3] = isMirrored(pose) ? after : before
    cells[AXES * i + 4] = isMirrored(pose) ? before : after
  })
  return cells
}

/** One shape's occupied cells (equation 3.5), in any variant's model space. */
export class Model {
  /** `AXES` bytes each, in order of angle. */
  readonly cells: Uint8Array
  /** For each angle, and one past the last, where its cells start. */
  readonly #starts = new Uint16Array(ANGLE_BINS + 1)

  constructor(voters: Voter[], features: Features) {
    const all = cellsOf(voters, packPose(0, 0, 0, false), features)
    const keys = voters.map((_, i) => all.subarray(AXES * i, AXES * (i + 1)).reduce((key, bin) => key * 256 + bin))
    const distinct = Float64Array.from(new Set(keys)).sort()
    this.cells = new Uint8Array(AXES * distinct.length)
    distinct.forEach((key, i) => {
      for (let axis = AXES - 1; axis >= 0; axis--, key = Math.floor(key / 256)) this.cells[AXES * i + axis] = key % 256
      this.#starts[this.cells[AXES * i] + 1] = AXES * (i + 1)
    })
    for (let angle = 1; angle <= ANGLE_BINS; angle++) this.#starts[angle] ||= this.#starts[angle - 1]
  }

  /** Equation 3.6 for one accumulator cell, from 0 to 1. `cells` is what `cellsOf` gives for these voters there. */
  score(voters: Voter[], cells: Uint8Array, { table, reach }: Increments): number {
    let votes = 0
    let total = 0
    for (let i = 0; i < voters.length; i++) {
      votes += voters[i].weight * table[this.#nearest(cells, AXES * i, reach * reach)]
      total += voters[i].weight
    }
    return votes / (FULL_VOTE * total)
  }

  /** The squared distance from a cell to the nearest occupied one (g of equation 3.14), or `least` if that is less. */
  #nearest(targets: Uint8Array, target: number, least: number): number {
    const { cells } = this
    const starts = this.#starts
    const kappa = targets[target + 1]
    const d = targets[target + 2]
    // Outwards from the cell's own angle: 0, −1, 1, −2, ...
    for (let apart = 0; apart * apart < least; apart = apart < 0 ? -apart : -apart - 1) {
      const angle = (targets[target] + apart + ANGLE_BINS) % ANGLE_BINS
      for (let at = starts[angle], end = starts[angle + 1]; at < end; at += AXES) {
        const gap = apart * apart + squared(cells[at + 1] - kappa) + squared(cells[at + 2] - d)
        if (gap >= least) continue
        const context = squared(cells[at + 3] - targets[target + 3]) + squared(cells[at + 4] - targets[target + 4])
        least = Math.min(least, gap + context)
      }
    }
    return least
  }
}

/** Unlike `**`, it stays an integer. */
const squared = (value: number): number => Math.imul(value, value)
