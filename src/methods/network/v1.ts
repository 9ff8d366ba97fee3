// The first pair of simple and complex layers (thesis, sections 5.1.1 and 5.2.2).
import { RETINA } from './retina.ts'

/** Cells are tuned to four orientations, 45° apart, and to either side being the bright one. */
export const ORIENTATIONS = 4
export const DIRECTIONS = 2 * ORIENTATIONS
/** The direction in which an edge runs, in radians clockwise on screen, with the shape on its right. */
export const directionOf = (tuning: number): number => (2 * Math.PI * tuning) / DIRECTIONS

/** A square of hypercolumns, row by row, each with the same number of cells. */
export interface Sheet {
  side: number
  cells: Float32Array
}

/** The Gabor filter, in receptors. Its envelope is longer than wide, which narrows the tuning to about 45°. */
const GABOR = { reach: 3, wavelength: 6, across: 1.2, along: 1.8 }

/** An odd Gabor filter for each orientation, side by side. Each is antisymmetric, so half of it says all. */
function gaborTaps(): { offsets: Int32Array; weights: Float32Array } {
  const { reach, wavelength, across, along } = GABOR
  const taps: [x: number, y: number][] = []
  for (let y = 0; y <= reach; y++) {
    for (let x = y === 0 ? 1 : -reach; x <= reach; x++) if (x * x + y * y <= (reach + 0.5) ** 2) taps.push([x, y])
  }
  const weights = taps.flatMap(([x, y]) =>
    Array.from({ length: ORIENTATIONS }, (_, tuning) => {
      const [cos, sin] = [Math.cos(directionOf(tuning)), Math.sin(directionOf(tuning))]
      const [u, v] = [x * cos + y * sin, y * cos - x * sin]
      return Math.exp(-((u / along) ** 2 + (v / across) ** 2) / 2) * Math.sin((2 * Math.PI * v) / wavelength)
    }),
  )
  return { offsets: Int32Array.from(taps, ([x, y]) => y * RETINA + x), weights: Float32Array.from(weights) }
}

let gabor: ReturnType<typeof gaborTaps> | undefined

/** S1, a cell for each direction: the Gabor responses, rectified. Divisive inhibition within a hypercolumn favours the best tuned cell. */
export function s1(image: Float32Array): Sheet {
  const { offsets, weights } = (gabor ??= gaborTaps())
  const cells = new Float32Array(image.length * DIRECTIONS)
  const responses = new Float32Array(ORIENTATIONS)
  const margin = GABOR.reach * (RETINA + 1)
  for (let at = margin; at < image.length - margin; at++) {
    let seen = false
    for (let tap = 0; tap < offsets.length; tap++) {
      const contrast = image[at + offsets[tap]] - image[at - offsets[tap]]
      if (contrast === 0) continue
      seen = true
      for (let o = 0; o < ORIENTATIONS; o++) responses[o] += contrast * weights[tap * ORIENTATIONS + o]
    }
    if (!seen) continue
    const energy = Math.sqrt(responses.reduce((sum, response) => sum + response * response, 1e-9))
    for (let o = 0; o < ORIENTATIONS; o++) {
      cells[at * DIRECTIONS + o + (responses[o] < 0 ? ORIENTATIONS : 0)] = responses[o] ** 2 / energy
    }
    responses.fill(0)
  }
  return { side: RETINA, cells }
}

/** Complex cells lie this many simple cells apart. Each pools twice as many each way, so their fields overlap. */
export const POOL = 2

/** C1: the strongest of the nearby S1 cells with the same tuning. */
export function c1(simple: Sheet): Sheet {
  const side = simple.side / POOL
  const cells = new Float32Array(side * side * DIRECTIONS)
  for (let from = 0; from < simple.cells.length; from++) {
    const response = simple.cells[from]
    if (response === 0) continue
    const at = Math.floor(from / DIRECTIONS)
    const x = Math.floor((at % simple.side) / POOL - 0.5)
    const y = Math.floor(Math.floor(at / simple.side) / POOL - 0.5)
    for (let field = 0; field < 4; field++) {
      const to = ((y + (field >> 1)) * side + x + (field & 1)) * DIRECTIONS + (from % DIRECTIONS)
      cells[to] = Math.max(cells[to], response)
    }
  }
  return { side, cells }
}
