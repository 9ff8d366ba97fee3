// A faint or broken thing has no chain long enough to give a fragment. One shape can afford to be tried in every place
// and at every angle, by gradient direction alone, though only near the size that it was given in.
import { holding, words, type Backend } from '../../backend/backend.ts'
import { WORKGROUP_SIZE } from '../../backend/kernels/constants.ts'
import { gradientX, gradientY } from '../../raster/edges/edge-pyramid.ts'
import { DENSE_MARKS, MOST_RESPONSE } from '../kernels/constants.ts'
import { confine, type Limits } from '../limits.ts'
import type { Peak } from '../peaks.ts'
import { matrixOf, type Placement } from '../placement.ts'
import { sampled, type Samples } from '../samples.ts'
import type { Template } from '../template.ts'
import type { Level } from './level.ts'

/** A level tries radii within this octave, in its pixels. */
const [LEAST_RADIUS, MOST_RADIUS] = [16, 32]
const ANGLES = 72
/** Over the shape's own size. That size is by far the likeliest, so it has a vote of its own, where no other can win. */
const SCALE_GROUPS = [[1], [0.68, 0.77, 0.88, 1.14, 1.3, 1.48]]
/** The side of a cell in pixels, and the cells of padding that the largest pose needs. */
const CELL = 2
const MARGIN = MOST_RADIUS / CELL + 1
/** Directions in half a turn, and how much an edge gives to each of the three nearest, in its cell and in the next. */
const DIRECTIONS = 8
const IN_CELL = [3, MOST_RESPONSE, 3]
const BESIDE = [1, 3, 1]
/** A peak has this share of a full vote, and no better one within so many cells. */
const LEAST_VOTE = 0.5
const APART = 3
/** At most one peak is kept for so many cells, which is about the area of the smallest pose. */
const CELLS_A_PEAK = 200

const directionOf = (x: number, y: number): number =>
  Math.round((Math.atan2(y, x) * DIRECTIONS) / Math.PI) & (DIRECTIONS - 1)

function responsesOf({ width, words: edges, salient }: Level, stride: number, plane: number): Uint8Array {
  const responses = new Uint8Array((DIRECTIONS + 1) * plane)
  const raise = (at: number, value: number) => (responses[at] = Math.max(responses[at], value))
  for (const i of salient) {
    const [x, y] = [i % width, Math.floor(i / width)]
    const cell = (Math.floor(y / CELL) + MARGIN) * stride + Math.floor(x / CELL) + MARGIN
    const direction = directionOf(gradientX(edges[i]), gradientY(edges[i]))
    for (let turn = 0; turn < 3; turn++) {
      const at = ((direction + turn - 1) & (DIRECTIONS - 1)) * plane + cell
      raise(at, IN_CELL[turn])
      raise(at + (x % CELL ? 1 : -1), BESIDE[turn])
      raise(at + (y % CELL ? stride : -stride), BESIDE[turn])
    }
  }
  return responses
}

function posesOf(own: number, scales: number[], limits: Limits, mirror: boolean): Placement[] {
  const [least, most] = limits.radius
  const middle = Math.max(least, Math.min(most, own))
  const radii = scales
    .map((scale) => scale * middle)
    .filter((radius) => radius >= Math.max(least, LEAST_RADIUS) && radius <= most && radius < MOST_RADIUS)
  return radii.flatMap((radius) =>
    Array.from({ length: (mirror ? 2 : 1) * ANGLES }, (_, i) => {
      const pose = { x: 0, y: 0, angle: (2 * Math.PI * i) / ANGLES, radius, mirrored: i >= ANGLES, swell: 0 }
      const allowed = { ...pose }
      confine(allowed, limits)
      return Math.cos(allowed.angle - pose.angle) >= Math.cos(Math.PI / ANGLES) ? [pose] : []
    }).flat(),
  )
}

/** For each pose: where each of its marks lies among the responses, from the cell that its centre is in. */
function offsetsOf({ values }: Samples, poses: Placement[], stride: number, plane: number): Int32Array {
  const offsets = new Int32Array(poses.length * DENSE_MARKS)
  poses.forEach((pose, p) => {
    const [a, b, c, d] = matrixOf({ ...pose, radius: pose.radius / CELL })
    for (let i = 0; i < DENSE_MARKS; i++) {
      const at = 4 * Math.floor((i * values.length) / 4 / DENSE_MARKS)
      const [x, y, tx, ty] = [values[at], values[at + 1], values[at + 2], values[at + 3]]
      const cell = (Math.round(b * x + d * y) + MARGIN) * stride + Math.round(a * x + c * y) + MARGIN
      offsets[p * DENSE_MARKS + i] = directionOf(b * tx + d * ty, -a * tx - c * ty) * plane + cell
    }
  })
  return offsets
}

interface Sought {
  slot: number
  template: Template
  /** Its given radius, in the level's pixels. */
  own: number
  limits: Limits
  mirror: boolean
}

/** The best pose of a template in each place where it does well. */
export async function densePeaks(
  level: Level,
  { slot, template, own, limits, mirror }: Sought,
  backend: Backend,
): Promise<Peak[]> {
  const groups = SCALE_GROUPS.map((scales) => posesOf(own, scales, limits, mirror)).filter((poses) => poses.length > 0)
  const marks = sampled(template.lines, DENSE_MARKS)
  if (groups.length === 0 || marks.values.length === 0) return []
  const [columns, rows] = [level.width, level.height].map((side) => Math.ceil(side / CELL))
  const stride = columns + 2 * MARGIN
  const plane = stride * (rows + 2 * MARGIN)
  const cells = 16 * Math.ceil((stride * rows) / 16)
  const responses = holding(responsesOf(level, stride, plane))
  const best = groups.map(() => words(cells))
  const steps = groups.map((poses, i) => ({
    kernel: 'denseVote',
    stage: 'vote',
    blocks: [responses, holding(offsetsOf(marks, poses, stride, plane)), best[i]],
    parameters: [cells, poses.length],
    groups: Math.ceil(cells / WORKGROUP_SIZE),
  }))
  const read = await backend.run(steps, best)
  const most = Math.ceil((columns * rows) / CELLS_A_PEAK)
  return read.flatMap((votes, i) => peaksIn(votes, groups[i], slot, stride).slice(0, most))
}

function peaksIn(votes: Int32Array, poses: Placement[], slot: number, stride: number): Peak[] {
  const peaks: Peak[] = []
  for (let cell = 0; cell < votes.length; cell++) {
    const support = (votes[cell] >> 16) / (DENSE_MARKS * MOST_RESPONSE)
    if (support < LEAST_VOTE || cell % stride >= stride - 2 * MARGIN || !isHighest(votes, cell, stride)) continue
    const [x, y] = [cell % stride, Math.floor(cell / stride)].map((index) => (index + 0.5) * CELL)
    peaks.push({ ...poses[votes[cell] & 0xffff], x, y, slot, support, voters: [] })
  }
  return peaks.sort((p, q) => q.support - p.support)
}

function isHighest(votes: Int32Array, cell: number, stride: number): boolean {
  for (let row = cell - APART * stride; row <= cell + APART * stride; row += stride) {
    for (let other = row - APART; other <= row + APART; other++) if (votes[other] > votes[cell]) return false
  }
  return true
}
