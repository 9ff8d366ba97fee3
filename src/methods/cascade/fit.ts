import { INK_POINTS } from './kernels/constants.ts'
import type { Heap } from '../../backend/heap.ts'
import { chain, invert, poseOf, similarity, stretchAlong, stretchOf, transformPoint } from '../../outline/matrix.ts'
import { norm } from '../../outline/measure.ts'
import { PoseStep } from '../../outline/pose-step.ts'
import type { Matrix, Pose } from '../../types.ts'
import type { Freedom, Guess } from './comparison.ts'
import { moveInk, TX, TY, X, Y, type UnitInk } from './ink.ts'

// Lengths are in RMS radii.
/** What tangents at right angles add to a squared distance when points are paired. */
const TWIST = 0.1
/** A pair this far apart pulls half as hard, so a part that only one shape has does not drag the pose. */
const SOFTNESS = 0.15
const MOST_ROUNDS = 12
const SETTLED = 0.002
/** Guesses this near each other, in radians, lead to the same pose. */
const SAME_TURN = 0.2
/** A later guess must fit this much better to win, so that a symmetric shape keeps the least turn and no mirror. */
const CLEARLY_BETTER = 0.95
/** The gap between one line's own samples and those of a copy that starts elsewhere. */
const SAMPLING_GAP = 3e-4
/** A ring whose radius is within this of its RMS radius is nearly round, and its turn is searched all the way round. */
const ROUND = 1.1
const ROUND_GUESSES = 8
/** It keeps still what the points leave open, such as a circle's turn. */
const DAMPING = 0.01

/** What a fit may change. */
export interface Unknowns {
  step: PoseStep
  /** The weight of a gap along the line, beside one across it. It is mostly sampling, but it holds a straight stroke's length. */
  sliding: number
  /** Adds pulls of its own to the step. */
  pull?(matrix: Matrix): void
}

const SIMILAR: Unknowns = { step: new PoseStep(), sliding: 0.003 }

/** The pose that lays the model closest over the query: iterated closest points from each guess, and the best of those. */
export function fitPose(heap: Heap, query: UnitInk, model: UnitInk, guesses: Guess[], freedom: Freedom): Pose {
  const isRound = [query, model].every(({ frame }) => frame.radius < ROUND * frame.rmsRadius)
  const starts = [...guesses, ...(isRound ? allRound(freedom.mirror) : [])].filter(
    (guess, i, all) => !all.slice(0, i).some((earlier) => isSame(guess, earlier)),
  )
  const fits = starts.map(({ turn, mirrored }) =>
    descend(heap, query.ink, model.ink, similarity(turn, 1, 0, 0, mirrored), SIMILAR, freedom),
  )
  const { matrix } = fits.reduce((best, fit) => (fit.gap < CLEARLY_BETTER * best.gap - SAMPLING_GAP ? fit : best))
  return poseOf(chain(model.toUnit, matrix, invert(query.toUnit)), model.frame)
}

/** For every other point of the query, in its own coordinates: x, y, and then x, y of its partner in `posed`. */
export function correspondence(heap: Heap, query: UnitInk, posed: Float32Array): Float32Array {
  const toQuery = invert(query.toUnit)
  const place = (ink: Float32Array, i: number) => transformPoint(toQuery, ink[X + i], ink[Y + i])
  return heap.temporarily(() => {
    const out = heap.reserve(8 * INK_POINTS)
    heap.routines.pairUp(heap.put(query.ink), heap.put(posed), out, TWIST)
    const pairs = [...new Int32Array(heap.buffer, out, INK_POINTS)]
    return Float32Array.from(
      pairs.flatMap((pair, q) => (q % 2 ? [] : [...place(query.ink, q), ...place(posed, pair & 255)])),
    )
  })
}

const isSame = (a: Guess, b: Guess): boolean =>
  a.mirrored === b.mirrored && Math.cos(a.turn - b.turn) > Math.cos(SAME_TURN)

const allRound = (mirror: boolean): Guess[] =>
  Array.from({ length: ROUND_GUESSES * (mirror ? 2 : 1) }, (_, i) => ({
    turn: (2 * Math.PI * i) / ROUND_GUESSES,
    mirrored: i >= ROUND_GUESSES,
  }))

/** The matrix, turned back about its origin if it turns further than allowed. */
function withinRotation(matrix: Matrix, { rotation }: Freedom): Matrix {
  const { turn } = stretchOf(matrix)
  const excess = Math.max(0, Math.abs(turn) - (rotation * Math.PI) / 180)
  return excess === 0 ? matrix : movedBy(matrix, similarity(-Math.sign(turn) * excess, 1))
}

/** Follows a matrix by a change that is measured from where the matrix puts its origin. */
function movedBy([a, b, c, d, x, y]: Matrix, change: Matrix): Matrix {
  return chain([a, b, c, d, 0, 0], change, similarity(0, 1, x, y))
}

/** Iterated closest points from `start`, for a model that is centred. */
export function descend(
  heap: Heap,
  query: Float32Array,
  model: Float32Array,
  start: Matrix,
  unknowns: Unknowns,
  freedom: Freedom,
) {
  return heap.temporarily(() => {
    const [queryAt, movedAt, pairsAt] = [heap.put(query), heap.reserve(model.byteLength), heap.reserve(8 * INK_POINTS)]
    const moved = new Float32Array(heap.buffer, movedAt, model.length)
    const pairs = new Int32Array(heap.buffer, pairsAt, 2 * INK_POINTS)
    let matrix = withinRotation(start, freedom)
    for (let round = 1; ; round++) {
      moveInk(model, matrix, moved)
      heap.routines.pairUp(movedAt, queryAt, pairsAt, TWIST)
      const { gap, change } = bestChange(moved, query, pairs, matrix, unknowns)
      const [x, y, growth, turn, along = 0, aslant = 0] = change
      const stretch = stretchAlong(Math.atan2(aslant, along) / 2, Math.exp(2 * norm(along, aslant)))
      matrix = withinRotation(movedBy(matrix, chain(stretch, similarity(turn, Math.exp(growth), x, y))), freedom)
      // The nearer the fit, the finer the steps that still matter.
      const isSettled = Math.max(...change.map(Math.abs)) < Math.max(SETTLED / 10, gap / 4)
      if (isSettled || round === MOST_ROUNDS) return { matrix, gap }
    }
  })
}

/** One Gauss–Newton step about the model's centre, and the mean gap before it. */
function bestChange(
  moved: Float32Array,
  query: Float32Array,
  pairs: Int32Array,
  matrix: Matrix,
  { step, sliding, pull }: Unknowns,
) {
  const [x0, y0] = matrix.slice(4)
  pull?.(matrix)
  let gap = 0
  for (let k = 0; k < 2 * INK_POINTS; k++) {
    const m = k < INK_POINTS ? k : pairs[k] & 255
    const q = k < INK_POINTS ? pairs[k] & 255 : k - INK_POINTS
    const dx = query[X + q] - moved[X + m]
    const dy = query[Y + q] - moved[Y + m]
    // Across the mean of the two tangents, two points of one arc have no gap wherever they were sampled.
    const sign = moved[TX + m] * query[TX + q] + moved[TY + m] * query[TY + q] < 0 ? -0.5 : 0.5
    const tx = moved[TX + m] / 2 + sign * query[TX + q]
    const ty = moved[TY + m] / 2 + sign * query[TY + q]
    const x = moved[X + m] + dx / 2 - x0
    const y = moved[Y + m] + dy / 2 - y0
    const across = dy * tx - dx * ty
    const squared = dx * dx + dy * dy
    const weight = 1 / (1 + squared / SOFTNESS ** 2)
    gap += Math.abs(across) + Math.sqrt(squared) * (1 - weight)
    pullAffine(step, weight, x, y, -ty, tx, across)
    pullAffine(step, weight * sliding * Math.min(1, Math.abs(across) / 0.01), x, y, tx, ty, dx * tx + dy * ty)
  }
  return { gap: gap / (2 * INK_POINTS), change: step.solve(DAMPING) }
}

/** `step.pull`, where any extra unknowns are a stretch along x and one along the diagonal. */
export function pullAffine(step: PoseStep, weight: number, x: number, y: number, nx: number, ny: number, gap: number) {
  step.pull(weight, x, y, nx, ny, gap, nx * x - ny * y, nx * y + ny * x)
}
