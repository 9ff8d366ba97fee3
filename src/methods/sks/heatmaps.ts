import { holding, type Backend } from '../../backend/backend.ts'
import { ANGLE_BINS, CANDIDATE_WORDS, DISTANCE_BINS, TILE_CELLS, TILE_SIDE, VOTE_TILES } from './kernels/constants.ts'
import type { Accumulator, Explanation, Hit, Settings } from '../../library/method.ts'
import { chain, invert, similarity, transformPoint } from '../../outline/matrix.ts'
import type { Matrix } from '../../types.ts'
import { Ballot } from './ballot.ts'
import { toFrame, type Digitised } from './contour.ts'
import type { Models } from './models.ts'
import { isMirrored, moved, NO_POSE, packPose, turnOf, xOf, yOf } from './packing.ts'
import { FULL_VOTE } from './parameters.ts'
import { repackPose } from './pose.ts'

// A map is 55 cells wide at every 4th cell of the accumulator: it covers the shape, and a peak is wider than a step.
const TILES = 11
const SIZE = TILES * TILE_SIDE
const MIDDLE = SIZE >> 1
const STEP = 4
/** Enough points to draw a smooth map, and few enough to draw it on every frame. */
export const MAP_SAMPLES = 32

/** The middle cell of A1 and of A2. The grid is shifted by up to half a step, so that one of its cells is the peak. */
function middlesOf(peak: number): number[] {
  const [x, y] = [xOf(peak), yOf(peak)].map((at) => at - STEP * Math.round(at / STEP))
  return [0, ANGLE_BINS / 2].map((half) => packPose(x, y, turnOf(peak) + half, isMirrored(peak)))
}

function explanationOf(outline: Digitised, middle: number, [first, second]: Float32Array[]): Explanation {
  const toCells = similarity(0, STEP, xOf(middle) - MIDDLE * STEP, yOf(middle) - MIDDLE * STEP)
  const cellToQuery = chain(toCells, invert(toFrame(outline.frame, DISTANCE_BINS)))
  const accumulators: Explanation['accumulators'] = [withPeak(first, cellToQuery), withPeak(second, cellToQuery)]
  return { accumulators, size: SIZE, cellToQuery, correspondence: null }
}

/** A1 and A2 round a peak, from a function that gives one cell's score. */
export function heatmapsBy(outline: Digitised, peak: number, scoreAt: (pose: number) => number): Explanation {
  const middles = middlesOf(peak)
  const cell = (middle: number, i: number) =>
    moved(middle, STEP * ((i % SIZE) - MIDDLE), STEP * (Math.floor(i / SIZE) - MIDDLE))
  const maps = middles.map((middle) => new Float32Array(SIZE * SIZE).map((_, i) => scoreAt(cell(middle, i))))
  return explanationOf(outline, middles[0], maps)
}

/** A1 and A2 of one hit, over the whole query. */
export async function heatmaps(
  models: Models,
  outline: Digitised,
  hit: Hit,
  settings: Settings,
  backend: Backend,
): Promise<Explanation> {
  const poses = middlesOf(repackPose(outline.frame, models.frames[hit.slot], hit.pose!))
  const listed = TILES * TILES
  const candidates = new Int32Array(listed * CANDIDATE_WORDS).fill(NO_POSE)
  const offset = (tile: number) => (tile - (TILES >> 1)) * TILE_SIDE * STEP
  for (let tile = 0; tile < listed; tile++) {
    const centred = poses.map((pose) => moved(pose, offset(tile % TILES), offset(Math.floor(tile / TILES))))
    candidates.set([hit.slot, ...centred], tile * CANDIDATE_WORDS)
  }
  const chosen = holding(Int32Array.from({ length: listed }, (_, tile) => tile))
  const ballot = new Ballot(models, [outline], settings)
  const field = { candidates: holding(candidates), listed, chosen, keep: listed }
  const block = ballot.vote(field, { samples: MAP_SAMPLES, side: TILE_SIDE, step: STEP, margin: 0 }, VOTE_TILES)
  const [tiles] = await backend.run(ballot.steps, [block])
  const full = FULL_VOTE * Math.min(MAP_SAMPLES, outline.pixels.length / 2)
  return explanationOf(outline, poses[0], [untiled(tiles, 0, full), untiled(tiles, 1, full)])
}

function untiled(tiles: Int32Array, pose: number, full: number): Float32Array {
  return new Float32Array(SIZE * SIZE).map((_, i) => {
    const column = i % SIZE
    const row = Math.floor(i / SIZE)
    const tile = Math.floor(row / TILE_SIDE) * TILES + Math.floor(column / TILE_SIDE)
    return tiles[(4 * tile + pose) * TILE_CELLS + (row % TILE_SIDE) * TILE_SIDE + (column % TILE_SIDE)] / full
  })
}

function withPeak(values: Float32Array, cellToQuery: Matrix): Accumulator {
  const highest = values.reduce((best, value, i) => (value > values[best] ? i : best), values.length >> 1)
  const [x, y] = transformPoint(cellToQuery, highest % SIZE, Math.floor(highest / SIZE))
  return { values, peak: { x, y, value: values[highest] } }
}
