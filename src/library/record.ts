import { ShapevoteError } from '../errors.ts'
import type { Figure } from '../outline/figure.ts'
import { boundsOf } from '../outline/measure.ts'
import { isResolvable, MOST_PATHS, MOST_POINTS } from '../outline/pare-down.ts'

// A record, little-endian: f64 origin x, origin y and step; u16 kind (0 rings, 1 strokes) and path count;
// a u16 point count for each path; then i16 x, y for each point, in steps from the origin.
const HEADER_BYTES = 28
const STEPS = 32767
/** Coordinates stay within ±1e15. */
const LARGEST_STEP = 1e15 / STEPS
/** A pared-down figure has a line far longer than this, and one this long outlasts rounding however far out it lies. */
const LEAST_LINE_STEPS = 16

/** A pared-down figure as the bytes that a library keeps. */
export function packFigure({ kind, paths }: Figure): Uint8Array<ArrayBuffer> {
  const { left, top, right, bottom } = boundsOf(paths)
  const origin = [(left + right) / 2, (top + bottom) / 2]
  const step = Math.max(right - left, bottom - top) / 2 / STEPS
  const view = new DataView(new ArrayBuffer(paths.reduce((sum, path) => sum + 2 + 2 * path.length, HEADER_BYTES)))
  view.setFloat64(0, origin[0], true)
  view.setFloat64(8, origin[1], true)
  view.setFloat64(16, step, true)
  view.setUint16(24, kind === 'rings' ? 0 : 1, true)
  view.setUint16(26, paths.length, true)
  let at = HEADER_BYTES + 2 * paths.length
  paths.forEach((path, p) => {
    view.setUint16(HEADER_BYTES + 2 * p, path.length / 2, true)
    for (let i = 0; i < path.length; i++, at += 2) view.setInt16(at, Math.round((path[i] - origin[i & 1]) / step), true)
  })
  return new Uint8Array(view.buffer)
}

/** The same figure in a unit that is `divisor` of its own. */
export function dividedRecord(record: Uint8Array, divisor: number): Uint8Array<ArrayBuffer> {
  const copy = new Uint8Array(record)
  const view = new DataView(copy.buffer)
  for (const at of [0, 8, 16]) view.setFloat64(at, view.getFloat64(at, true) / divisor, true)
  if (isSoundRecord(view, 0, copy.length)) return copy
  throw new ShapevoteError('invalid-shape', `At ${divisor} units a millimetre the shape's size is out of range.`)
}

/** Whether the bytes from `start` to `end` are a record that every method can work with. */
export function isSoundRecord(view: DataView, start: number, end: number): boolean {
  if (end > view.byteLength || start + HEADER_BYTES > end) return false
  const step = view.getFloat64(start + 16, true)
  const count = view.getUint16(start + 26, true)
  const first = start + HEADER_BYTES + 2 * count
  if (view.getUint16(start + 24, true) > 1 || count > MOST_PATHS || first > end) return false
  if (end - first > 4 * MOST_POINTS || step > LARGEST_STEP) return false
  // Twice the width is more than the radius that `pareDown` saw.
  if (!isResolvable(4 * STEPS * step, view.getFloat64(start, true), view.getFloat64(start + 8, true))) return false
  let at = first
  let hasLine = false
  for (let p = 0; p < count; p++) {
    const next = at + 4 * view.getUint16(start + HEADER_BYTES + 2 * p, true)
    if (next === at || next > end) return false
    for (let i = at + 4; i < next && !hasLine; i += 2) {
      hasLine = Math.abs(view.getInt16(i, true) - view.getInt16(at + ((i - at) & 2), true)) >= LEAST_LINE_STEPS
    }
    at = next
  }
  return hasLine && at === end
}

export function unpackFigure(record: Uint8Array): Figure {
  const view = new DataView(record.buffer, record.byteOffset, record.byteLength)
  const origin = [view.getFloat64(0, true), view.getFloat64(8, true)]
  const step = view.getFloat64(16, true)
  const count = view.getUint16(26, true)
  let at = HEADER_BYTES + 2 * count
  const paths = Array.from({ length: count }, (_, p) => {
    const path = new Float64Array(2 * view.getUint16(HEADER_BYTES + 2 * p, true))
    unpackPoints(view, at, origin, step, path)
    at += 2 * path.length
    return path
  })
  return { kind: view.getUint16(24, true) === 0 ? 'rings' : 'strokes', paths }
}

function unpackPoints(view: DataView, at: number, origin: number[], step: number, path: Float64Array): void {
  for (let i = 0; i < path.length; i++) path[i] = origin[i & 1] + step * view.getInt16(at + 2 * i, true)
}
