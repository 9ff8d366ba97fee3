// The second pair of layers: from edges to bends, and from bends to the model space (thesis, section 5.3.1).
import { norm } from '../../outline/measure.ts'
import { SHOWN_RADIUS } from './retina.ts'
import { DIRECTIONS, directionOf, POOL, type Sheet } from './v1.ts'

/** An S2 cell's two afferents lie this many C1 hypercolumns before and after it along the edge. */
const ARM = 3
/** They differ in direction by up to this many steps of 45°. A turn right round would be neither convex nor concave. */
const SHARPEST = 3
/** A hypercolumn is silent below this drive, about a tenth of what an edge through its middle gives. */
const THRESHOLD = 0.5

/** An S2 cell that fires. Few do, so they are listed. */
export interface Bend {
  /** Its hypercolumn. */
  at: number
  /** In steps of 45°; positive where the outline is convex. */
  turn: number
  /** Midway between its afferents' directions. */
  direction: number
  response: number
}

/** S2: each cell multiplies two C1 cells that meet at its place. A hypercolumn shares its drive among its cells. */
export function s2({ side, cells }: Sheet): Bend[] {
  const arms = Array.from({ length: DIRECTIONS }, (_, tuning) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => Math.round(ARM * part(directionOf(tuning))))
    return y * side + x
  })
  const bends: Bend[] = []
  for (let at = 0; at < side * side; at++) {
    let drive = 0
    for (let tuning = 0; tuning < DIRECTIONS; tuning++) drive += cells[at * DIRECTIONS + tuning]
    if (drive < THRESHOLD) continue
    const before = arms.map((arm, tuning) => cells[(at - arm) * DIRECTIONS + tuning])
    const after = arms.map((arm, tuning) => cells[(at + arm) * DIRECTIONS + tuning])
    const first = bends.length
    let total = 0
    for (let incoming = 0; incoming < DIRECTIONS; incoming++) {
      for (let turn = -SHARPEST; before[incoming] > 0 && turn <= SHARPEST; turn++) {
        const outgoing = (incoming + turn + DIRECTIONS) % DIRECTIONS
        const response = before[incoming] * after[outgoing]
        if (response < THRESHOLD ** 2) continue
        total += response
        const direction = directionOf(incoming + turn / 2)
        // A straight edge between two tunings excites a convex and a concave cell alike. They inhibit each other.
        const straight = Math.min(response, before[outgoing] * after[incoming])
        if (straight > 0) bends.push({ at, turn: 0, direction, response: straight })
        if (straight < response) bends.push({ at, turn, direction, response: response - straight })
      }
    }
    for (let i = first; i < bends.length; i++) bends[i].response *= drive / total
  }
  return bends
}

// A C2 cell is tuned to an angular position, a curvature, a distance from the centre and, like the V4 cells of section
// 5.1.2, a normal. The normal is taken against the radius, so turning a shape changes the angular position alone.
// Finer tunings than these gain nothing on Kimia's sets or on MPEG-7.
export const ANGLES = 16
export const CURVATURES = 5
export const DISTANCES = 4
export const NORMALS = 8
/** The cells that share one angular position. */
export const SECTOR = CURVATURES * DISTANCES * NORMALS
/** The width of a ring of cells, in receptors. The last takes in all that lies farther out. */
const RING = 0.45 * SHOWN_RADIUS

/** The share of a stimulus at `value` that goes to the cell below it (0) or above it (1). */
const share = (value: number, above: number): number => (above ? value % 1 : 1 - (value % 1))
const clamped = (value: number, cells: number): number => Math.max(0, Math.min(value, cells - 1))

/** C2, sector by sector in the viewer's coordinates. Tuning is graded: a bend excites the two nearest cells each way. */
export function c2(bends: Bend[], side: number): Float32Array {
  const cells = new Float32Array(ANGLES * SECTOR)
  for (const { at, turn, direction, response } of bends) {
    const x = POOL * ((at % side) + 0.5 - side / 2)
    const y = POOL * (Math.floor(at / side) + 0.5 - side / 2)
    const theta = Math.atan2(y, x) / (2 * Math.PI)
    const angle = (theta + 1) * ANGLES
    const curvature = clamped(turn + (CURVATURES >> 1), CURVATURES)
    const distance = clamped(norm(x, y) / RING - 0.5, DISTANCES)
    const normal = (direction / (2 * Math.PI) - theta + 2) * NORMALS
    for (let corner = 0; corner < 8; corner++) {
      const [a, d, n] = [corner & 1, (corner >> 1) & 1, corner >> 2]
      const weight = share(angle, a) * share(distance, d) * share(normal, n)
      if (weight === 0) continue
      const ring = curvature * DISTANCES + Math.floor(distance) + d
      cells[(Math.floor(angle + a) % ANGLES) * SECTOR + ring * NORMALS + (Math.floor(normal + n) % NORMALS)] +=
        weight * response
    }
  }
  return cells
}
