import { norm } from './measure.ts'

/**
 * Averages each point 1:2:1 with its neighbours where both are within `reach`. That takes the steps out of a pixel
 * outline and the shake out of a pen stroke, and leaves a polygon's corners alone.
 */
export function smooth(path: Float64Array, closed: boolean, reach = Infinity): Float64Array {
  const n = path.length
  const smoothed = path.slice()
  const limit = reach * reach
  for (let i = closed ? 0 : 2; i < (closed ? n : n - 2); i += 2) {
    const before = i === 0 ? n - 2 : i - 2
    const after = i === n - 2 ? 0 : i + 2
    const ax = path[before] - path[i]
    const ay = path[before + 1] - path[i + 1]
    const bx = path[after] - path[i]
    const by = path[after + 1] - path[i + 1]
    if (ax * ax + ay * ay > limit || bx * bx + by * by > limit) continue
    smoothed[i] += (ax + bx) / 4
    smoothed[i + 1] += (ay + by) / 4
  }
  return smoothed
}

/** Drops points nearer than `gap` to the last one kept, but keeps both ends. */
function thin(path: Float64Array, gap: number): Float64Array {
  const kept = new Float64Array(path.length)
  let n = 0
  for (let i = 0; i < path.length; i += 2) {
    if (i > 0 && i < path.length - 2 && norm(path[i] - kept[n - 2], path[i + 1] - kept[n - 1]) < gap) continue
    kept[n++] = path[i]
    kept[n++] = path[i + 1]
  }
  return kept.subarray(0, n)
}

/** Douglas–Peucker on an open path: keeps both ends, and strays from the path by about `tolerance` at most. */
export function simplify(dense: Float64Array, tolerance: number): Float64Array {
  const path = thin(dense, tolerance / 2)
  const kept = [path[0], path[1]]
  const pending = [path.length - 2]
  let start = 0
  let patience = FREE_VISITS + VISITS_A_POINT * path.length
  while (pending.length > 0) {
    const end = pending[pending.length - 1]
    const split = farthestFromChord(path, start, end, tolerance)
    if (split > 0) {
      patience -= end - start
      pending.push(patience > 0 ? split : middleOf(start, end))
    } else {
      kept.push(path[end], path[end + 1])
      start = pending.pop()!
    }
  }
  return new Float64Array(kept)
}

// On a long spiral or zigzag the farthest point is always near one end, which would take quadratic time.
const LONGEST_SPAN = 2 * 8192
/** Once the search has made this many visits, several times what a real outline takes, spans are halved instead. */
const FREE_VISITS = 2 ** 21
const VISITS_A_POINT = 4

const middleOf = (start: number, end: number): number => start + (((end - start) >> 2) << 1)

/** The point between `start` and `end` that lies farthest from their chord, or 0 if all are within `tolerance`. */
function farthestFromChord(path: Float64Array, start: number, end: number, tolerance: number): number {
  if (end - start > LONGEST_SPAN) return middleOf(start, end)
  const x = path[start]
  const y = path[start + 1]
  const dx = path[end] - x
  const dy = path[end + 1] - y
  const inverse = 1 / (dx * dx + dy * dy || 1)
  let most = tolerance * tolerance
  let farthest = 0
  for (let i = start + 2; i < end; i += 2) {
    const px = path[i] - x
    const py = path[i + 1] - y
    const along = (px * dx + py * dy) * inverse
    const t = along < 0 ? 0 : along > 1 ? 1 : along
    const ex = px - t * dx
    const ey = py - t * dy
    const squared = ex * ex + ey * ey
    if (squared > most) {
      most = squared
      farthest = i
    }
  }
  return farthest
}
