// The Hausdorff distance, and Dubuisson and Jain's modified one, between outlines of one centre and size, at every turn.
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { transformPath } from '../../../outline/matrix.ts'
import { norm } from '../../../outline/measure.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import type { Picture } from '../../picture.ts'
import { boundaryPoints } from '../common/signatures.ts'
import { unitCircle } from '../../../outline/spectrum.ts'
import type { TuningOf } from '../../tuning.ts'
import { allowed, excess, overlay, toUnit, type Placing } from '../common/turns.ts'

const POINTS = 96
// Distances to the outline are looked up on a polar grid, where a turn only shifts the columns.
const ANGLES = 64
const RINGS = 32
/** In RMS radii: the width of a ring, and the unit of a stored distance. */
const RING_WIDTH = 2.24 / RINGS
const UNIT = 1 / 100
/** Points are visited in steps of this many, so that the first few already sample the whole outline. */
const STRIDE = 37

let gaps: Uint8Array | undefined

/** The distance from a cell at angle 0 on each ring to every cell. */
function gapTable(): Uint8Array {
  const circle = unitCircle(ANGLES)
  return (gaps ??= new Uint8Array(RINGS * RINGS * ANGLES).map((_, i) => {
    const [from, to, angle] = [Math.floor(i / ANGLES / RINGS) + 0.5, (Math.floor(i / ANGLES) % RINGS) + 0.5, i % ANGLES]
    return Math.min(
      255,
      Math.round((RING_WIDTH / UNIT) * norm(to * circle[2 * angle] - from, to * circle[2 * angle + 1])),
    )
  }))
}

interface Field {
  /** ring × ANGLES + angle, for each point. */
  cells: Uint16Array
  /** For each cell, the distance to the nearest point. */
  nearest: Uint8Array
  frame: Placing
}

const turned = (cell: number, by: number): number => (cell & -ANGLES) | ((cell + by) & (ANGLES - 1))

function describe(figure: Figure): Field {
  const ring = boundaryPoints(figure, POINTS)
  const frame = frameOf([ring], true)
  const points = transformPath(toUnit(frame), ring)
  const cells = new Uint16Array(POINTS).map((_, i) => {
    const [x, y] = points.subarray(2 * ((i * STRIDE) % POINTS))
    const angle = Math.round((Math.atan2(y, x) * ANGLES) / (2 * Math.PI)) & (ANGLES - 1)
    return Math.min(RINGS - 1, Math.floor(norm(x, y) / RING_WIDTH)) * ANGLES + angle
  })
  const table = gapTable()
  const nearest = new Uint8Array(RINGS * ANGLES).fill(255)
  for (const cell of new Set(cells)) {
    const from = (cell & -ANGLES) * RINGS
    for (let to = 0; to < nearest.length; to++) {
      const gap = table[from + turned(to, -cell)]
      if (gap < nearest[to]) nearest[to] = gap
    }
  }
  return { cells, nearest, frame }
}

export default function hausdorff({ measure }: TuningOf<'hausdorff'>): Descriptor<Field> {
  const isMean = measure === 'mean'
  const unit = isMean ? UNIT / POINTS : UNIT

  /** The directed distance: the sum or the largest of the gaps from one's points to the other's. */
  function directed({ cells }: Field, { nearest }: Field, by: number, limit: number): number {
    let total = 0
    for (let i = 0; i < POINTS && total <= limit; i++) {
      const gap = nearest[turned(cells[i], by)]
      total = isMean ? total + gap : Math.max(total, gap)
    }
    return total
  }

  function align(query: Field, model: Field, turn: number, limit: number) {
    let [least, angle] = [Infinity, 0]
    for (let by = 0; by < ANGLES; by++) {
      const tried = query.frame.axis - model.frame.axis + (2 * Math.PI * by) / ANGLES
      if (turn < Math.PI && excess(tried, turn) > Math.PI / ANGLES + 1e-9) continue
      const within = Math.min(least, Math.ceil(limit / unit))
      const there = directed(model, query, by, within)
      const both = there > within ? there : Math.max(there, directed(query, model, -by, within))
      if (both < least && both <= within) [least, angle] = [both, tried]
    }
    return { distance: least * unit, angle: allowed(angle, turn) }
  }

  return {
    describe,
    distanceFrom: (query, turn) => (model, limit) => align(query, model, turn, limit).distance,
    fit: (query, model, turn) => overlay(query.frame, model.frame, align(query, model, turn, Infinity).angle),
    pictures,
  }
}

const TILE = 96

function pictures(figure: Figure): Picture[] {
  const points = boundaryPoints(figure, POINTS)
  const { x, y, radius } = frameOf([points], true)
  const values = new Float32Array(TILE * TILE).map((_, i) => {
    const [atX, atY] = [i % TILE, Math.floor(i / TILE)].map((cell) => ((cell + 0.5) / TILE - 0.5) * 2.6 * radius)
    let least = Infinity
    for (let p = 0; p < points.length; p += 2)
      least = Math.min(least, norm(points[p] - x - atX, points[p + 1] - y - atY))
    return Math.max(0, 1 - least / (0.4 * radius)) ** 2
  })
  return [
    { title: `${POINTS} points, in no order`, kind: 'plane', marks: [{ points, as: 'dots' }] },
    { title: 'How near each place is to the outline', kind: 'images', tiles: [{ width: TILE, height: TILE, values }] },
  ]
}
