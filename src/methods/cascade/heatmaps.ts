import { holding, words, type Backend, type Step } from '../../backend/backend.ts'
import { INK_POINTS } from './kernels/constants.ts'
import { WORKGROUP_SIZE } from '../../backend/kernels/constants.ts'
import type { Accumulator, Explanation } from '../../library/method.ts'
import { chain, invert, similarity, transformPoint } from '../../outline/matrix.ts'
import type { Matrix, Pose } from '../../types.ts'
import { agreement, nearness, PLACE_SIGMAS } from './gaussians.ts'
import { moveInk, TX, TY, X, Y, type UnitInk } from './ink.ts'

/** Cells a side; the kernels need a multiple of 8. The query's centre is the middle of cell (SIZE / 2, SIZE / 2). */
const SIZE = 56
/** The heatmaps reach this many of the query's radii each way. */
const EXTENT = 1.15
const REACH_SIGMAS = 2.5
/** The kernel takes places in sixteenths of a cell, and tangents in 32nds of half a circle. */
const FINE = 16
const TANGENT_STEPS = 32

/** The vote for where a shape's centre lies: as `posed` on the query (A1), and turned by half a circle (A2). */
export async function heatmaps(query: UnitInk, posed: Float32Array, pose: Pose, backend: Backend) {
  const cell = (2 * EXTENT * query.frame.radius) / query.frame.rmsRadius / SIZE
  const reach = Math.ceil((REACH_SIGMAS * Math.max(...PLACE_SIGMAS)) / cell)
  const width = 2 * reach + 1
  const side = SIZE + 2 * reach
  const stamp = new Int32Array(width * width).map((_, i) =>
    Math.round(255 * nearness(cell ** 2 * (((i % width) - reach) ** 2 + (Math.floor(i / width) - reach) ** 2))),
  )
  const agreements = new Int32Array(TANGENT_STEPS).map((_, i) =>
    Math.round(63 * agreement((Math.PI * i) / TANGENT_STEPS)),
  )

  const [x, y] = transformPoint(query.toUnit, pose.x, pose.y)
  const voters = inCells(query.ink, similarity(0, 1 / cell, side / 2 + 0.5, side / 2 + 0.5))
  const [first, second] = [0, Math.PI].map((turn) =>
    inCells(posed, chain(similarity(0, 1, -x, -y), similarity(turn, 1 / cell))),
  )
  const ballots = words(2 * side * side)
  const cells = words(2 * SIZE * SIZE)
  const steps: Step[] = [
    {
      kernel: 'centreVote',
      stage: 'heatmaps',
      blocks: [holding(voters), holding(Int32Array.of(...first, ...second)), holding(agreements), ballots],
      parameters: [side],
      groups: (2 * INK_POINTS * INK_POINTS) / WORKGROUP_SIZE,
    },
    {
      kernel: 'blur',
      stage: 'heatmaps',
      blocks: [ballots, holding(stamp), cells],
      parameters: [SIZE, width],
      groups: (2 * SIZE * SIZE) / WORKGROUP_SIZE,
    },
  ]
  const [votes] = await backend.run(steps, [cells])

  const full = (selfVote(voters, stamp, reach, agreements) + selfVote(first, stamp, reach, agreements)) / 2
  const cellToQuery = chain(similarity(0, 1, -SIZE / 2, -SIZE / 2), similarity(0, cell), invert(query.toUnit))
  const accumulator = (a: number) =>
    accumulatorOf(votes.subarray(a * SIZE ** 2, (a + 1) * SIZE ** 2), full, cellToQuery)
  return { accumulators: [accumulator(0), accumulator(1)], size: SIZE, cellToQuery } satisfies Partial<Explanation>
}

/** Four words for each point, as the kernel takes them. */
function inCells(ink: Float32Array, toCells: Matrix): Int32Array {
  const moved = moveInk(ink, toCells)
  const points = new Int32Array(4 * INK_POINTS)
  for (let i = 0; i < INK_POINTS; i++) {
    points[4 * i] = Math.round(FINE * moved[X + i])
    points[4 * i + 1] = Math.round(FINE * moved[Y + i])
    points[4 * i + 2] = Math.round((Math.atan2(moved[TY + i], moved[TX + i]) / Math.PI) * TANGENT_STEPS)
  }
  return points
}

/** The peak that these points would give themselves. */
function selfVote(points: Int32Array, stamp: Int32Array, reach: number, agreements: Int32Array): number {
  let sum = 0
  for (let i = 0; i < points.length; i += 4) {
    for (let j = 0; j < points.length; j += 4) {
      const x = Math.round((points[i] - points[j]) / FINE)
      const y = Math.round((points[i + 1] - points[j + 1]) / FINE)
      if (Math.abs(x) > reach || Math.abs(y) > reach) continue
      const turn = (points[i + 2] - points[j + 2]) & (TANGENT_STEPS - 1)
      sum += stamp[(y + reach) * (2 * reach + 1) + x + reach] * agreements[turn]
    }
  }
  return sum
}

function accumulatorOf(votes: Int32Array, full: number, cellToQuery: Matrix): Accumulator {
  const values = new Float32Array(votes).map((count) => Math.min(1, count / full))
  const highest = votes.indexOf(Math.max(...votes))
  const [x, y] = transformPoint(cellToQuery, highest % SIZE, Math.floor(highest / SIZE))
  return { values, peak: { x, y, value: values[highest] } }
}
