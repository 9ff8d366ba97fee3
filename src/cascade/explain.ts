import { holding, words, type Backend } from '../backend/backend.ts'
import { INK_POINTS, WORKGROUP_SIZE } from '../backend/constants.ts'
import type { Heap } from '../backend/heap.ts'
import type { Accumulator, Explanation } from '../library/method.ts'
import type { Figure } from '../outline/figure.ts'
import { chain, invert, similarity, transformPoint } from '../outline/matrix.ts'
import type { Matrix, Pose } from '../types.ts'
import { moveInk, unitInk } from './fit.ts'
import { agreement, gaussian, PLACE_SIGMA } from './gaussians.ts'
import { TX, TY, X, Y } from './ink.ts'

const SIZE = 49
/** The heatmaps reach this many of the query's radii each way. */
const EXTENT = 1.15
/** The kernel takes places in eighths of a cell, and tangents in 32nds of half a circle. */
const FINE = 8
const TANGENT_STEPS = 32
const REACH_SIGMAS = 2.5
const CORRESPONDENCES = 48

/** The vote for where the model's centre lies, as posed (A1) and turned by half a circle (A2), and which points pair up. */
export async function explain(
  heap: Heap,
  figure: Figure,
  shape: Figure,
  pose: Pose,
  backend: Backend,
): Promise<Explanation> {
  const query = unitInk(figure)
  const model = unitInk(shape)
  const posed = moveInk(model.ink, chain(invert(model.toUnit), pose.matrix, query.toUnit), model.ink.slice())
  const [x, y] = transformPoint(query.toUnit, pose.x, pose.y)
  const cell = (2 * EXTENT * query.frame.radius) / query.frame.rmsRadius / (SIZE - 1)
  const unitToCell = similarity(0, 1 / cell, (SIZE - 1) / 2, (SIZE - 1) / 2)
  const cellToQuery = invert(chain(query.toUnit, unitToCell))

  const sigma = (PLACE_SIGMA * FINE) / cell
  const reach = Math.ceil(REACH_SIGMAS * sigma)
  const gaussians = holding(
    Int32Array.from({ length: reach + 1 + TANGENT_STEPS }, (_, i) =>
      Math.round(255 * (i <= reach ? gaussian(i * i, sigma) : agreement((Math.PI * (i - reach - 1)) / TANGENT_STEPS))),
    ),
  )
  const fromCentre = (turn: number) => fixed(posed, chain(similarity(0, 1, -x, -y), similarity(turn, 1 / cell)))
  const voters = fixed(query.ink, unitToCell)
  const offsets = [...fromCentre(0), ...fromCentre(Math.PI)]
  const cells = words(2 * SIZE * SIZE)
  const [votes] = await backend.run(
    [
      {
        kernel: 'heatmap',
        stage: 'heatmaps',
        blocks: [holding(Int32Array.from(voters)), holding(Int32Array.from(offsets)), gaussians, cells],
        parameters: [INK_POINTS, SIZE, reach],
        groups: (2 * INK_POINTS * INK_POINTS) / WORKGROUP_SIZE,
      },
    ],
    [cells],
  )
  const full = ((selfVote(query.ink) + selfVote(posed)) / 2) * (255 ** 3 / 2 ** 12)
  const accumulator = (a: number) =>
    accumulatorOf(votes.subarray(a * SIZE * SIZE, (a + 1) * SIZE * SIZE), full, cellToQuery)
  const correspondence = paired(heap, query.ink, posed, invert(query.toUnit))
  return { accumulators: [accumulator(0), accumulator(1)], size: SIZE, cellToQuery, correspondence }
}

/** x, y and tangent of each point, as the kernel takes them. */
function fixed(ink: Float32Array, toCells: Matrix): number[] {
  return Array.from({ length: INK_POINTS }, (_, i) => [
    ...transformPoint(toCells, ink[X + i], ink[Y + i]).map((value) => Math.round(FINE * value)),
    Math.round((Math.atan2(ink[TY + i], ink[TX + i]) / Math.PI) * TANGENT_STEPS),
  ]).flat()
}

function selfVote(ink: Float32Array): number {
  let sum = 0
  for (let i = 0; i < INK_POINTS; i++) {
    for (let j = 0; j < i; j++) {
      const squared = (ink[X + i] - ink[X + j]) ** 2 + (ink[Y + i] - ink[Y + j]) ** 2
      if (squared > (REACH_SIGMAS * PLACE_SIGMA) ** 2) continue
      sum +=
        gaussian(squared, PLACE_SIGMA) *
        agreement(Math.atan2(ink[TY + i], ink[TX + i]) - Math.atan2(ink[TY + j], ink[TX + j]))
    }
  }
  return INK_POINTS + 2 * sum
}

function accumulatorOf(votes: Int32Array, full: number, cellToQuery: Matrix): Accumulator {
  const values = Float32Array.from(votes, (count) => Math.min(1, count / full))
  const highest = votes.indexOf(Math.max(...votes))
  const [x, y] = transformPoint(cellToQuery, highest % SIZE, Math.floor(highest / SIZE))
  return { values, peak: { x, y, value: values[highest] } }
}

function paired(heap: Heap, query: Float32Array, posed: Float32Array, toQuery: Matrix): Float32Array {
  const partners = heap.temporarily(() => {
    const out = heap.reserve(8 * INK_POINTS)
    heap.routines.pairUp(heap.put(query), heap.put(posed), out, 0.1)
    return new Int32Array(heap.buffer, out, INK_POINTS).map((pair) => pair & 255)
  })
  const pairs = Array.from({ length: CORRESPONDENCES }, (_, i) => {
    const q = Math.floor((i * INK_POINTS) / CORRESPONDENCES)
    const m = partners[q]
    return [
      ...transformPoint(toQuery, query[X + q], query[Y + q]),
      ...transformPoint(toQuery, posed[X + m], posed[Y + m]),
    ]
  })
  return Float32Array.from(pairs.flat())
}
