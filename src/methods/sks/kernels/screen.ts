import { ANGLE_BINS, CANDIDATE_WORDS, COARSE_BYTES, COARSE_DISTANCE, CONTOUR_POINTS, CURVATURE_BINS } from './constants'
import { isMirrored, movedTo, polarOf, prune, sampleOf, turnOf, xOf, yOf } from './feature'

const PEAKS = memory.data(16, 16)

/** For each cell of the grid, as u16: how many points are in range, and where each falls in a coarse table. */
function listProbes(
  probes: usize,
  features: usize,
  count: i32,
  polar: usize,
  samples: i32,
  side: i32,
  step: i32,
): void {
  for (let cell = 0; cell < side * side; cell++, probes += 2 * (samples + 1)) {
    const x = step * ((cell % side) - (side >> 1))
    const y = step * (cell / side - (side >> 1))
    let listed = 0
    for (let i = 0; i < samples; i++) {
      const feature = sampleOf(features, count, i, samples)
      const place = polarOf(polar, xOf(feature) - x, yOf(feature) - y)
      if (place >> 8 >= COARSE_DISTANCE) continue
      const row = (((feature >> 20) * 16) / CURVATURE_BINS) * 16 + ((place >> 8) * 16) / COARSE_DISTANCE
      store<u16>(probes + 2 * ++listed, row * 32 + ((place & 255) * 32 + 16) / ANGLE_BINS)
    }
    store<u16>(probes, listed)
  }
}

function sumOf(table: usize, probes: usize, increments: usize, pose: i32): i32 {
  const flip = isMirrored(pose) ? 31 : 0
  const turn = (turnOf(pose) * 32 + ANGLE_BINS / 2) / ANGLE_BINS
  let sum = 0
  for (let at = probes + 2 * load<u16>(probes); at > probes; at -= 2) {
    const probe = i32(load<u16>(at))
    sum += load<i32>(increments + 4 * i32(load<u8>(table + (probe & ~31) + (((probe ^ flip) + turn) & 31))))
  }
  return sum
}

/** See `shaders/methods/sks/screen.wgsl`. */
export function screen(
  tables: usize,
  polar: usize,
  sizes: usize,
  features: usize,
  increments: usize,
  candidates: usize,
  keys: usize,
  probes: usize,
  first: i32,
  rows: i32,
  queries: i32,
  slots: i32,
  samples: i32,
  side: i32,
  step: i32,
  margin: i32,
): void {
  for (let q = 0; q < queries; q++) {
    listProbes(probes, features + 4 * q * CONTOUR_POINTS, load<i32>(sizes + 8 * q), polar, samples, side, step)
    for (let row = 0; row < rows; row++) {
      const index = q * slots + first + row
      const poses = candidates + 4 * (index * CANDIDATE_WORDS + 1)
      for (let p = 0; p < 4; p++) {
        const pose = load<i32>(poses + 4 * p)
        let peak = -1
        let peakCell = 0
        for (let cell = 0; pose >= 0 && cell < side * side; cell++) {
          const sum = sumOf(tables + row * COARSE_BYTES, probes + 2 * cell * (samples + 1), increments, pose)
          if (sum <= peak) continue
          peak = sum
          peakCell = cell
        }
        store<i32>(PEAKS + 4 * p, peak)
        if (pose >= 0 && side > 1) store<i32>(poses + 4 * p, movedTo(pose, peakCell, side, step))
      }
      store<i32>(keys + 4 * index, 1 + load<i32>(PEAKS + 4 * prune(poses, PEAKS, margin * samples)))
    }
  }
}
