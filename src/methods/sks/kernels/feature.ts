// The packed words of `src/methods/sks/packing.ts`.
import { ANGLE_BINS, PLANE_ORIGIN } from './constants'

export function xOf(word: i32): i32 {
  return (word & 1023) - PLANE_ORIGIN
}

export function yOf(word: i32): i32 {
  return ((word >> 10) & 1023) - PLANE_ORIGIN
}

export function turnOf(pose: i32): i32 {
  return (pose >> 20) & 255
}

export function isMirrored(pose: i32): bool {
  return (pose & (1 << 28)) != 0
}

/** The pose, moved to another cell of a grid that is centred on it. */
export function movedTo(pose: i32, cell: i32, side: i32, step: i32): i32 {
  return pose + step * ((cell % side) - (side >> 1) + ((cell / side - (side >> 1)) << 10))
}

/** The `i`th of `samples` features at equal steps round a contour. */
export function sampleOf(features: usize, count: i32, i: i32, samples: i32): i32 {
  return load<i32>(features + 4 * ((i * count) / samples))
}

/** d << 8 | θ of an offset from an accumulator cell. */
export function polarOf(polar: usize, x: i32, y: i32): i32 {
  const column = u32(x + PLANE_ORIGIN)
  const row = u32(y + PLANE_ORIGIN)
  return (column | row) < u32(2 * PLANE_ORIGIN) ? load<u16>(polar + 2 * (row * 2 * PLANE_ORIGIN + column)) : 0xff00
}

/** A query's θ as the posed model sees it. */
export function posedAngle(theta: i32, pose: i32): i32 {
  const turned = (isMirrored(pose) ? ANGLE_BINS - 1 - theta : theta) + turnOf(pose)
  return select(turned - ANGLE_BINS, turned, turned >= ANGLE_BINS)
}

/** Drops the poses whose peaks (four i32) trail the best by more than `margin`. Returns the index of the best. */
export function prune(poses: usize, peaks: usize, margin: i32): i32 {
  let best = 0
  for (let p = 1; p < 4; p++) if (load<i32>(peaks + 4 * p) > load<i32>(peaks + 4 * best)) best = p
  for (let p = 0; p < 4; p++) {
    if (load<i32>(peaks + 4 * p) < load<i32>(peaks + 4 * best) - margin) store<i32>(poses + 4 * p, -1)
  }
  return best
}
