// The network of the thesis's chapter 5. This file holds its last layer, the view-tuned units: one for each shape.
import { chain, invert, similarity } from '../../outline/matrix.ts'
import type { Matrix } from '../../types.ts'
import { allowed } from '../classical/common/turns.ts'
import type { Descriptor } from '../described/descriptor.ts'
import type { TuningOf } from '../tuning.ts'
import { axisOf, SECTOR_ANGLE } from './gating.ts'
import { layersOf } from './layers.ts'
import { picturesOf } from './pictures.ts'
import { ANGLES, SECTOR } from './v4.ts'

/** A view-tuned unit. Its weights are the M layer's activity when it was shown its shape. */
interface Unit {
  weights: Uint8Array
  /** The sum of their squares. */
  energy: number
  axis: number
  fixation: Matrix
}

/** In sectors. Like a complex cell, a unit takes the best of nearby inputs, which forgives the F layer a small error. */
const NEARBY = [0, -1, 1]

/** Firing saturates, as a square root, so that one long edge does not outweigh the rest. */
function firing(drives: Float32Array): Uint8Array {
  const most = drives.reduce((a, b) => Math.max(a, b), Number.MIN_VALUE)
  return new Uint8Array(drives.map((drive) => Math.round(255 * Math.sqrt(drive / most))))
}

/** Section 5.3.2: the correlation of the query's M layer with a unit's weights, turned by whole sectors. */
function correlator({ weights, energy }: Unit): (unit: Unit, sectors: number) => number {
  const active = Int32Array.from(weights.keys()).filter((cell) => weights[cell] > 0)
  const rates = active.map((cell) => weights[cell])
  const synapses = Array.from({ length: ANGLES }, (_, sectors) =>
    active.map((cell) => (cell + (ANGLES - sectors) * SECTOR) % weights.length),
  )
  return (unit, sectors) => {
    const cells = synapses[((sectors % ANGLES) + ANGLES) % ANGLES]
    let sum = 0
    for (let i = 0; i < cells.length; i++) sum += rates[i] * unit.weights[cells[i]]
    return sum / (Math.sqrt(energy * unit.energy) || 1)
  }
}

export default function network({ gating }: TuningOf<'network'>): Descriptor<Unit> {
  // The axis has two directions, as SKS has two accumulators.
  const offsets = gating ? NEARBY.flatMap((near) => [near, near + ANGLES / 2]) : NEARBY

  /** A unit's best response, and the turn of its shape that gives it. */
  function responder(query: Unit, limit: number) {
    const correlate = correlator(query)
    return (unit: Unit) => {
      const aligned = query.axis - unit.axis
      let best = { response: -1, angle: 0 }
      for (const offset of offsets) {
        const angle = allowed(aligned + offset * SECTOR_ANGLE, limit)
        const response = correlate(unit, Math.round((angle - aligned) / SECTOR_ANGLE))
        if (response > best.response) best = { response, angle }
      }
      return best
    }
  }

  return {
    describe(figure) {
      const { M, F, fixation } = layersOf(figure, gating)
      const weights = firing(M)
      return { weights, energy: weights.reduce((sum, weight) => sum + weight * weight, 0), axis: axisOf(F), fixation }
    },
    distanceFrom(query, turn) {
      const respond = responder(query, turn)
      return (unit) => 1 - respond(unit).response
    },
    fit: (query, unit, turn) =>
      chain(unit.fixation, similarity(responder(query, turn)(unit).angle, 1), invert(query.fixation)),
    pictures: (figure) => picturesOf(layersOf(figure, gating)),
  }
}
