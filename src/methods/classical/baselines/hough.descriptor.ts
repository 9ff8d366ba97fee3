// The generalised Hough transform (thesis, section 2.3): an accumulator for each angle and scale.
import { chain, invert, similarity, transformPath } from '../../../outline/matrix.ts'
import { norm } from '../../../outline/measure.ts'
import type { Matrix } from '../../../types.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import { POINTS, ROWS, rTableOf, rTablePictures, type RTable } from './r-table.ts'
import { allowed, excess, toUnit } from '../common/turns.ts'

/** Beside the ratio of the two shapes' sizes. There is an angle for each row of the table. */
const SCALES = [1, 1 / 1.12, 1.12]
/** An accumulator has 5 × 5 cells round the query's centre, so that any set of them fits in one word. */
const SIDE = 5
/** In RMS radii: the distance between cells, and how far a vote reaches. */
const CELL = 0.07
const REACH = 0.14
/** Votes are placed on a grid this many steps across, which covers all that reach a cell. */
const STEPS = 32
const STEP = ((SIDE - 1) * CELL + 2 * REACH) / STEPS
/** What it adds to the misses if no vote falls near the very centre. Without it, all close matches would tie. */
const MOST_SPREAD = 4
/** Points vote in steps of this many, so that the first few already come from all over the outline. */
const STRIDE = 13

const CELLS = Array.from({ length: SIDE * SIDE }, (_, cell) =>
  [cell % SIDE, Math.floor(cell / SIDE)].map((place) => (place - (SIDE >> 1)) * CELL),
)
/** The cells that a vote at each step reaches. */
const REACHED = new Int32Array(STEPS * STEPS).map((_, i) => {
  const [x, y] = [i % STEPS, Math.floor(i / STEPS)].map((step) => (step + 0.5 - STEPS / 2) * STEP)
  return CELLS.reduce((set, [atX, atY], cell) => set | (Number(norm(x - atX, y - atY) <= REACH) << cell), 0)
})

const OFF_CENTRE = new Uint8Array(STEPS).map((_, step) => Math.abs(step + 0.5 - STEPS / 2))

/** The query as a model sees it at one angle and scale. */
interface Trial {
  by: number
  angle: number
  scale: number
  points: Float64Array
  rows: Uint8Array
}

const trialsOf = ({ points, rows }: RTable): Trial[] =>
  SCALES.flatMap((scale) =>
    Array.from({ length: ROWS }, (_, by) => {
      const angle = (2 * Math.PI * by) / ROWS
      return { by, angle, scale, rows, points: transformPath(similarity(-angle, 1 / scale), points) }
    }),
  )

const votes = new Uint8Array(SIDE * SIDE)

/** Fills `votes`, with one at most from each point to each cell. Returns the misses at the peak, and the spread. */
function accumulate({ by, points, rows }: Trial, { spans, points: ways }: RTable, limit: number): number {
  for (let cell = 0; cell < votes.length; cell++) votes[cell] = 0
  let peak = 0
  let spread = 0
  for (let i = 0; i < POINTS; i++) {
    const point = (i * STRIDE) & (POINTS - 1)
    const row = (rows[point] - by) & (ROWS - 1)
    let cells = 0
    let nearest = STEPS / 2
    for (let entry = spans[2 * row], end = entry + spans[2 * row + 1]; entry < end; entry++) {
      const way = 2 * (entry & (POINTS - 1))
      const x = Math.floor((points[2 * point] - ways[way]) * (1 / STEP) + STEPS / 2)
      const y = Math.floor((points[2 * point + 1] - ways[way + 1]) * (1 / STEP) + STEPS / 2)
      if ((x | y) >>> 0 >= STEPS) continue
      cells |= REACHED[y * STEPS + x]
      nearest = Math.min(nearest, OFF_CENTRE[x] + OFF_CENTRE[y])
    }
    for (; cells !== 0; cells &= cells - 1) peak = Math.max(peak, ++votes[31 - Math.clz32(cells & -cells)])
    spread += (nearest * MOST_SPREAD) / (POINTS * (STEPS / 2))
    if (i + 1 - peak + spread > limit) return Infinity
  }
  return POINTS - peak + spread
}

/** `between` is the turn from the model's frame to the query's. */
function search(trials: Trial[], model: RTable, between: number, turn: number, limit: number) {
  let [misses, best] = [Infinity, trials[0]]
  for (const trial of trials) {
    if (turn < Math.PI && excess(between + trial.angle, turn) > Math.PI / ROWS + 1e-9) continue
    const found = accumulate(trial, model, Math.min(misses, limit))
    if (found < misses) [misses, best] = [found, trial]
  }
  return { misses, best }
}

function fit(query: RTable, model: RTable, turn: number): Matrix {
  const between = query.frame.axis - model.frame.axis
  const { best } = search(trialsOf(query), model, between, turn, Infinity)
  accumulate(best, model, Infinity)
  const peak = CELLS.filter((_, cell) => votes[cell] === Math.max(...votes))
  const [x, y] = [0, 1].map((part) => peak.reduce((sum, cell) => sum + cell[part], 0) / peak.length)
  const placed = similarity(allowed(between + best.angle, turn) - between, best.scale)
  return chain(toUnit(model.frame), similarity(0, 1, x, y), placed, invert(toUnit(query.frame)))
}

export default (): Descriptor<RTable> => ({
  describe: rTableOf,
  distanceFrom(query, turn) {
    const trials = trialsOf(query)
    return (model, limit) =>
      search(trials, model, query.frame.axis - model.frame.axis, turn, limit * POINTS).misses / POINTS
  },
  fit,
  pictures: rTablePictures,
})
