import { CONTOUR_POINTS, CURVATURE_BINS } from './constants'
import { xOf, yOf } from './feature'

/**
 * The index that ends the longest digital straight segment from `start` (thesis, A.2.1). A 4-connected path is a
 * standard line when it uses two directions only, and the count y of the second against the count x of all steps
 * keeps to μ ≤ a x − b y < μ + b. Leaning points are packed as x | y << 16.
 */
function segmentEnd(pixels: usize, count: i32, start: i32, direction: i32): i32 {
  let first = 0
  let second = 0
  let a = 0
  let b = 1
  let remainder = 0
  let point = 0
  let upperFirst = 0
  let upperLast = 0
  let lowerFirst = 0
  let lowerLast = 0
  let at = start
  while (true) {
    let next = at + direction
    next = next < 0 ? count - 1 : next == count ? 0 : next
    const step = load<i32>(pixels + 4 * next) - load<i32>(pixels + 4 * at)
    if (first == 0) first = step
    if (second == 0 && step != first && step != -first) second = step
    if (step != first && step != second) return at
    point += step == first ? 1 : 0x10001
    remainder += step == first ? a : a - b
    if (remainder < -1 || remainder > b) return at
    if (remainder == -1) {
      lowerFirst = lowerLast
      a = (point - upperFirst) >> 16
      b = (point - upperFirst) & 0xffff
      remainder = 0
    } else if (remainder == b) {
      upperFirst = upperLast
      a = (point - lowerFirst) >> 16
      b = (point - lowerFirst) & 0xffff
      remainder = b - 1
    }
    if (remainder == 0) upperLast = point
    if (remainder == b - 1) lowerLast = point
    at = next
  }
}

/** 64 times the length, rounded down. */
function length(x: i32, y: i32): u32 {
  return u32(sqrt(f64((x * x + y * y) << 12)))
}

/** Equations A.5 to A.7 and 3.4, in integers: κ = 2 sin(v1 v0 v2) / |v1 v2|. */
function curvatureBin(v1: i32, v0: i32, v2: i32, radius: i32, thresholds: usize): i32 {
  const ax = xOf(v0) - xOf(v1)
  const ay = yOf(v0) - yOf(v1)
  const bx = xOf(v2) - xOf(v0)
  const by = yOf(v2) - yOf(v0)
  const cross = ax * by - ay * bx
  if (cross == 0) return ax * bx + ay * by < 0 ? CURVATURE_BINS - 1 : CURVATURE_BINS / 2
  const a = length(ax, ay)
  const b = length(bx, by)
  const sine = (((u32(abs(cross)) << 14) / max(a, b)) << 12) / min(a, b)
  const bend = (sine * u32(radius)) / length(ax + bx, ay + by)
  let level = 0
  while (level < CURVATURE_BINS / 2 - 1 && bend >= load<u32>(thresholds + 4 * level)) level++
  return CURVATURE_BINS / 2 + (cross > 0 ? level : -1 - level)
}

/** See `shaders/methods/sks/curvature.wgsl`. */
export function curvature(
  sizes: usize,
  pixels: usize,
  thresholds: usize,
  segments: usize,
  features: usize,
  queries: i32,
): void {
  for (let q = 0; q < queries; q++) {
    const count = load<i32>(sizes + 8 * q)
    const radius = load<i32>(sizes + 8 * q, 4)
    const row = 4 * q * CONTOUR_POINTS
    const ring = pixels + row
    for (let i = 0; i < count; i++) {
      const back = segmentEnd(ring, count, i, -1)
      const forward = segmentEnd(ring, count, i, 1)
      const v0 = load<i32>(ring + 4 * i)
      const bin = curvatureBin(load<i32>(ring + 4 * back), v0, load<i32>(ring + 4 * forward), radius, thresholds)
      store<i32>(segments + row + 4 * i, back | (forward << 16))
      store<i32>(features + row + 4 * i, load<i32>(features + row + 4 * i) | (bin << 20))
    }
  }
}
