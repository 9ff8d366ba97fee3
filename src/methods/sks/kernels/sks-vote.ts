import {
  CANDIDATE_WORDS,
  CONTOUR_POINTS,
  DISTANCE_BINS,
  MODEL_BYTES,
  TILE_CELLS,
  TILE_SIDE,
  VOTE_KEYS,
  VOTE_PEAKS,
  VOTE_TILES,
} from './constants'
import { movedTo, polarOf, posedAngle, prune, sampleOf, xOf, yOf } from './feature'
import { nearest } from './nearest'
import { GAPS, nearestForTile } from './window'

const PEAKS = memory.data(16, 16)
const TILE = memory.data(4 * 32, 16)

/** Adds one contour point's increments to each cell of the tile (equation 3.6). */
function castVotes(
  model: usize,
  polar: usize,
  increments: usize,
  feature: i32,
  pose: i32,
  side: i32,
  step: i32,
  reach: i32,
): void {
  const left = xOf(feature) - xOf(pose) + step * (side >> 1)
  const top = yOf(feature) - yOf(pose) + step * (side >> 1)
  if (side == TILE_SIDE && step == 1 && nearestForTile(model, polar, feature >> 20, left, top, pose, reach)) {
    for (let cell = 0; cell < TILE_CELLS; cell++) {
      store<i32>(
        TILE + 4 * cell,
        load<i32>(TILE + 4 * cell) + load<i32>(increments + 4 * i32(load<u16>(GAPS + 2 * cell))),
      )
    }
    return
  }
  for (let row = 0, cell = TILE; row < side; row++) {
    for (let column = 0; column < side; column++, cell += 4) {
      const place = inline.always(polarOf(polar, left - step * column, top - step * row))
      if (place >> 8 >= DISTANCE_BINS + reach) continue
      const gap = nearest(model, feature >> 20, place >> 8, inline.always(posedAngle(place & 255, pose)), reach)
      store<i32>(cell, load<i32>(cell) + load<i32>(increments + 4 * gap))
    }
  }
}

/** Of equals, the centre; or else the first. */
function highestCell(cells: i32): i32 {
  let highest = cells >> 1
  for (let cell = 0; cell < cells; cell++) {
    if (load<i32>(TILE + 4 * cell) > load<i32>(TILE + 4 * highest)) highest = cell
  }
  return highest
}

/** See `shaders/methods/sks/sks-vote.wgsl`. */
export function sksVote(
  models: usize,
  polar: usize,
  sizes: usize,
  features: usize,
  increments: usize,
  candidates: usize,
  chosen: usize,
  results: usize,
  first: i32,
  rows: i32,
  queries: i32,
  listed: i32,
  keep: i32,
  mostSamples: i32,
  side: i32,
  step: i32,
  margin: i32,
  reach: i32,
  output: i32,
): void {
  for (let job = 0; job < queries * keep; job++) {
    const q = job / keep
    const choice = load<i32>(chosen + 4 * job)
    if (choice < 0) continue
    const index = q * listed + choice
    const poses = candidates + 4 * (index * CANDIDATE_WORDS + 1)
    const row = load<i32>(poses - 4) - first
    if (row < 0 || row >= rows) continue
    const count = load<i32>(sizes + 8 * q)
    const samples = min(count, mostSamples)
    for (let p = 0; p < 4; p++) {
      const pose = load<i32>(poses + 4 * p)
      store<i32>(PEAKS + 4 * p, -1)
      if (pose < 0) continue
      memory.fill(TILE, 0, 4 * TILE_CELLS)
      for (let i = 0; i < samples; i++) {
        const feature = sampleOf(features + 4 * q * CONTOUR_POINTS, count, i, samples)
        castVotes(models + row * MODEL_BYTES, polar, increments, feature, pose, side, step, reach)
      }
      const cell = highestCell(side * side)
      store<i32>(PEAKS + 4 * p, load<i32>(TILE + 4 * cell))
      store<i32>(poses + 4 * p, movedTo(pose, cell, side, step))
      if (output == VOTE_TILES) memory.copy(results + 4 * (4 * job + p) * TILE_CELLS, TILE, 4 * TILE_CELLS)
    }
    const best = prune(poses, PEAKS, margin * samples)
    const key = 1 + load<i32>(PEAKS + 4 * best)
    if (output == VOTE_KEYS) store<i32>(results + 4 * index, key)
    if (output != VOTE_PEAKS) continue
    store<i32>(results + 8 * job, key)
    store<i32>(results + 8 * job, load<i32>(poses + 4 * best), 4)
  }
}
