// The thesis's own two layers: F, which finds the shape's axis (figure 5.4), and M, which F gates (figure 5.3).
import { directionOf, ORIENTATIONS, type Sheet } from './v1.ts'
import { ANGLES, SECTOR } from './v4.ts'

/** In radians. */
export const SECTOR_ANGLE = (2 * Math.PI) / ANGLES
/** An axis has no direction, so the F layer has an output cell for each sector of half a circle. */
const AXES = ANGLES / 2

/** The F layer's hidden cells. Each pools one orientation over all of C1, and inhibits the one at right angles to it. */
export function hiddenF({ cells }: Sheet): Float64Array {
  const pooled = new Float64Array(ORIENTATIONS)
  for (let i = 0; i < cells.length; i++) pooled[i % ORIENTATIONS] += cells[i]
  return pooled.map((drive, o) => Math.max(0, drive - pooled[(o + ORIENTATIONS / 2) % ORIENTATIONS]))
}

/** How far each gate is open; they add up to 1. The first is for an axis along x, and so for turning nothing. */
export type Gates = Float64Array
export const ungated = (): Gates => new Float64Array(AXES).fill(1, 0, 1)

/** The F layer's output cells. Inhibition rises until only the two nearest to the axis are left, and they are normalised. */
export function outputF(hidden: Float64Array): Gates {
  const drives = new Float64Array(AXES).map((_, gate) =>
    hidden.reduce((sum, drive, o) => sum + drive * Math.cos(2 * (gate * SECTOR_ANGLE - directionOf(o))), 0),
  )
  const inhibition = drives.toSorted().at(-3)!
  const left = drives.map((drive) => Math.max(0, drive - inhibition))
  const total = left.reduce((a, b) => a + b)
  return total > 0 ? left.map((drive) => drive / total) : ungated()
}

/** Each open gate with the sectors that it turns by. Beside the last gate, the first stands for half a circle. */
function openGates(gates: Gates): [sectors: number, opening: number][] {
  const wraps = gates[AXES - 1] > 0
  return [...gates.entries()]
    .filter(([, opening]) => opening > 0)
    .map(([gate, opening]) => [gate === 0 && wraps ? AXES : gate, opening])
}

/** The axis that the gates stand for, in radians clockwise on screen, from 0 to π. */
export const axisOf = (gates: Gates): number =>
  openGates(gates).reduce((axis, [sectors, opening]) => axis + opening * sectors * SECTOR_ANGLE, 0)

/** The sigma-pi connections: an M cell sums, over the gates, the gate times the C2 cell that many sectors farther round. */
export function mLayer(c2: Float32Array, gates: Gates): Float32Array {
  const cells = new Float32Array(c2.length)
  for (const [sectors, opening] of openGates(gates)) {
    for (let i = 0; i < cells.length; i++) cells[i] += opening * c2[(i + sectors * SECTOR) % cells.length]
  }
  return cells
}
