import { frameOf } from '../outline/frame.ts'
import { similarity, transformPath } from '../outline/matrix.ts'
import { norm } from '../outline/measure.ts'
import { PoseStep } from '../outline/pose-step.ts'
import { seededRandom } from '../outline/random-shape.ts'
import { resample, reversed } from '../outline/resample.ts'
import type { Edgel } from './edge-map.ts'
import type { Nearest } from './nearest.ts'

/** A ring about the origin with a radius of 1, some points on it, and their pairs by `keyOf`. */
interface Template {
  ring: Float64Array
  marks: Edgel[]
  pairs: [Edgel, Edgel][][]
}

/** Takes (u, v) of the template to (x + a u − b v, y + b u + a v). */
interface Placing {
  template: Template
  a: number
  b: number
  x: number
  y: number
  merit: number
}

const MARKS = 64
/** Shares no factor with `MARKS`, so the first few marks visited are spread round the ring. */
const MARK_STRIDE = 27
/** Bins in half a turn: an edgel's direction is good to about 10°. */
const BINS = 16
/** Pairs of edgels to try: a few for each edgel, and at most enough for a shape with a twentieth of the edges. */
const PAIRS_AN_EDGEL = 2
const MOST_PAIRS = 6000
/** Straight sides give one key thousands of pairs; a sample of them does as well. */
const MOST_PAIRS_A_KEY = 12
const FINALISTS = 12
/** A mark this far from an edge does not fit: pixels, and a share of the radius. */
const MISS = 2.5
const MISS_SHARE = 0.05
/** Pixels. Anything fits a smaller radius. */
const LEAST_RADIUS = 6
const REFINEMENTS = 12

/** The angles of two edgels to the chord between them, which no turn, shift or change of size alters. */
function keyOf(p: Edgel, q: Edgel): number {
  const chord = Math.atan2(q.y - p.y, q.x - p.x)
  const bin = ({ angle }: Edgel) => Math.round(((angle - chord) * BINS) / Math.PI) & (BINS - 1)
  return bin(p) * BINS + bin(q)
}

function templateOf(ring: Float64Array): Template {
  const dense = resample(ring, true, 3 * MARKS)
  const marks = Array.from({ length: MARKS }, (_, n): Edgel => {
    const i = 6 * ((n * MARK_STRIDE) % MARKS)
    return { x: dense[i + 2], y: dense[i + 3], angle: Math.atan2(dense[i + 5] - dense[i + 1], dense[i + 4] - dense[i]) }
  })
  const pairs: Template['pairs'] = Array.from({ length: BINS * BINS }, () => [])
  // A short chord would give a poor angle and size.
  for (const p of marks) for (const q of marks) if (norm(q.x - p.x, q.y - p.y) > 0.5) pairs[keyOf(p, q)].push([p, q])
  return { ring, marks, pairs }
}

/** The clockwise ring, moved, turned, sized and perhaps mirrored to lie best on the edges. */
export function register(like: Float64Array, edgels: Edgel[], nearest: Nearest): Float64Array | undefined {
  const { x, y, radius } = frameOf([like], true)
  const unit = transformPath(similarity(0, 1 / radius, -x / radius, -y / radius), like)
  const templates = [unit, reversed(transformPath(similarity(0, 1, 0, 0, true), unit))].map(templateOf)
  const random = seededRandom(0)
  const pick = <T>(list: T[]): T => list[Math.floor(random() * list.length)]
  const finalists: Placing[] = []
  for (let n = Math.min(MOST_PAIRS, PAIRS_AN_EDGEL * edgels.length + MARKS); n > 0; n--) {
    const [p, q] = [pick(edgels), pick(edgels)]
    for (const template of templates) {
      const pairs = template.pairs[keyOf(p, q)]
      for (let i = 0; i < Math.min(pairs.length, MOST_PAIRS_A_KEY); i++) {
        const [from, to] = pairs.length > MOST_PAIRS_A_KEY ? pick(pairs) : pairs[i]
        const placing = placingOf(template, from, to, p, q)
        const least = finalists[FINALISTS - 1]?.merit ?? 0
        placing.merit = meritOf(placing, nearest, least)
        if (placing.merit <= least) continue
        finalists[Math.min(finalists.length, FINALISTS - 1)] = placing
        finalists.sort((a, b) => b.merit - a.merit)
      }
    }
  }
  const [best] = finalists.map((placing) => refined(placing, nearest)).sort((a, b) => b.merit - a.merit)
  return best && transformPath([best.a, best.b, -best.b, best.a, best.x, best.y], best.template.ring)
}

/** The placing that takes the marks `from` and `to` to `p` and `q`. */
function placingOf(template: Template, from: Edgel, to: Edgel, p: Edgel, q: Edgel): Placing {
  const [u, v, dx, dy] = [to.x - from.x, to.y - from.y, q.x - p.x, q.y - p.y]
  const a = (u * dx + v * dy) / (u * u + v * v)
  const b = (u * dy - v * dx) / (u * u + v * v)
  return { template, a, b, x: p.x - a * from.x + b * from.y, y: p.y - b * from.x - a * from.y, merit: 0 }
}

/**
 * The square of the share of marks that lie on an edge and along it, times the root of the radius, since a small
 * shape fits by chance more easily. 0 as soon as it is unlikely to reach `least`. Each fit pulls on `step`.
 */
function meritOf({ template, a, b, x, y }: Placing, nearest: Nearest, least = 0, step?: PoseStep): number {
  const radius = norm(a, b)
  if (!(radius > LEAST_RADIUS)) return 0
  const turn = Math.atan2(b, a)
  const needed = Math.sqrt(least / Math.sqrt(radius))
  const miss = (MISS + MISS_SHARE * radius) ** 2
  let sum = 0
  for (let n = 0; n < MARKS; n++) {
    if (sum < needed * n - 0.6 * Math.sqrt(n) - 1) return 0
    const mark = template.marks[n]
    const [atX, atY] = [x + a * mark.x - b * mark.y, y + b * mark.x + a * mark.y]
    const edgel = nearest(atX, atY)
    const closeness = 1 - ((edgel.x - atX) ** 2 + (edgel.y - atY) ** 2) / miss
    if (closeness <= 0) continue
    const fit = closeness * Math.cos(mark.angle + turn - edgel.angle) ** 4
    sum += fit
    if (!step) continue
    // The nearest point of the edgel's line, so that the ring may slide along the edges.
    const [normalX, normalY] = [-Math.sin(edgel.angle), Math.cos(edgel.angle)]
    const off = (edgel.x - atX) * normalX + (edgel.y - atY) * normalY
    step.pull(fit, atX - x, atY - y, 1, 0, off * normalX)
    step.pull(fit, atX - x, atY - y, 0, 1, off * normalY)
  }
  return (sum / MARKS) ** 2 * Math.sqrt(radius)
}

/** Iterated closest points. */
function refined(start: Placing, nearest: Nearest): Placing {
  const step = new PoseStep()
  let best = start
  for (let round = 0, placing = start; round < REFINEMENTS; round++) {
    placing.merit = meritOf(placing, nearest, 0, step)
    if (placing.merit > best.merit) best = placing
    const [dx, dy, growth, turn] = step.solve(0)
    const { template, a, b, x, y } = placing
    placing = { template, a: a + a * growth - b * turn, b: b + b * growth + a * turn, x: x + dx, y: y + dy, merit: 0 }
  }
  return best
}
