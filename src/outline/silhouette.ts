import { closing } from './closing.ts'
import type { Figure } from './figure.ts'
import { frameOf } from './frame.ts'
import { norm, pathLength, ringContains } from './measure.ts'
import { resample } from './resample.ts'

// Lengths are shares of the figure's radius.
/** An end that crosses a line by less than this overshot it. */
const OVERSHOOT = 0.2
/** An end that stops this near a line meant to reach it. */
const GAP = 0.3
/** Two ends meet if the gap is at most this share of all the ink: a hand open at the wrist closes, a C does not. */
const WIDE_GAP = 0.16
/** Lines that pass this near each other touch. */
const TOUCH = 0.03
const SAMPLE_STEP = 0.03
const MOST_SAMPLES = 1024
const PIXELS = 160

/** One clockwise ring round the whole figure. Separate parts are joined by the shortest bridges. */
export function silhouette({ kind, paths }: Figure): Float64Array {
  const closed = kind === 'rings'
  const outer = closed ? paths.filter((ring, i) => i === 0 || !ringContains(paths[0], ring[0], ring[1])) : paths
  if (closed && outer.length === 1) return outer[0]

  const { radius } = frameOf(outer, closed)
  const lengths = outer.map((path) => pathLength(path, closed))
  const ink = lengths.reduce((a, b) => a + b)
  const step = Math.max(SAMPLE_STEP * radius, ink / MOST_SAMPLES)
  const sampled = outer.map((path, i) => resample(path, closed, Math.ceil(lengths[i] / step) + 1))
  if (closed) return closing({ rings: outer, lines: bridges(sampled) }, TOUCH * radius, PIXELS)

  const strokes = sampled.map((_, s) => trimmed(sampled, s, step, radius))
  const lines = [...strokes, ...gaps(strokes, step, radius, ink), ...bridges(strokes)]
  return closing({ rings: [], lines: lines.filter((line) => line.length > 2) }, TOUCH * radius, PIXELS)
}

interface Reach {
  distance: number
  line: Float64Array
}

/** The shortest line from point `i` of stroke `s` to other ink. A stroke's own points count only after a detour. */
function reach(strokes: Float64Array[], s: number, i: number, step: number): Reach {
  const x = strokes[s][i]
  const y = strokes[s][i + 1]
  let distance = Infinity
  let toX = x
  let toY = y
  strokes.forEach((stroke, t) => {
    for (let j = 0; j < stroke.length; j += 2) {
      const gap = norm(stroke[j] - x, stroke[j + 1] - y)
      if (gap >= distance || (t === s && (Math.abs(j - i) / 2) * step < 4 * (gap + 2 * step))) continue
      distance = gap
      toX = stroke[j]
      toY = stroke[j + 1]
    }
  })
  return { distance, line: Float64Array.of(x, y, toX, toY) }
}

function trimmed(strokes: Float64Array[], s: number, step: number, radius: number): Float64Array {
  const last = strokes[s].length - 2
  const longest = Math.min((2 * OVERSHOOT * radius) / step, last / 4)
  const tail = (end: number, inwards: number): number => {
    for (let i = 0; i <= longest; i += 2)
      if (reach(strokes, s, end + inwards * i, step).distance < 0.75 * step) return i
    return 0
  }
  return strokes[s].subarray(tail(0, 1), last + 2 - tail(last, -1))
}

function gaps(strokes: Float64Array[], step: number, radius: number, ink: number): Float64Array[] {
  const reaches = strokes.flatMap((stroke, s) => [0, stroke.length - 2].map((end) => reach(strokes, s, end, step)))
  const loose = reaches.filter(({ distance }) => distance > 2 * step).map(({ line }) => line)
  const wide = loose.flatMap(([x, y], i) => {
    const others = loose.filter((_, j) => j !== i).map(([toX, toY]) => Float64Array.of(x, y, toX, toY))
    const [shortest] = others.sort((a, b) => pathLength(a, false) - pathLength(b, false))
    return shortest && pathLength(shortest, false) < WIDE_GAP * ink ? [shortest] : []
  })
  return [...reaches.filter(({ distance }) => distance < GAP * radius).map(({ line }) => line), ...wide]
}

/** The shortest set of lines that joins all paths (Prim). */
function bridges(paths: Float64Array[]): Float64Array[] {
  const waiting = paths.slice(1).map((path) => ({ path, squared: Infinity, line: new Float64Array(4) }))
  const lines: Float64Array[] = []
  for (let joined = paths[0]; waiting.length > 0;) {
    for (const other of waiting) {
      const { path } = other
      for (let i = 0; i < path.length; i += 2) {
        for (let j = 0; j < joined.length; j += 2) {
          const squared = (path[i] - joined[j]) ** 2 + (path[i + 1] - joined[j + 1]) ** 2
          if (squared >= other.squared) continue
          other.squared = squared
          other.line.set([path[i], path[i + 1], joined[j], joined[j + 1]])
        }
      }
    }
    const nearest = waiting.sort((a, b) => b.squared - a.squared).pop()!
    lines.push(nearest.line)
    joined = nearest.path
  }
  return lines
}
