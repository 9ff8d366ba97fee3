// The gaps of a dashed or dotted line are its style, and no damage. Once they are drawn in, it is a line like any other.
import { Bitmap } from '../outline/bitmap.ts'
import { norm } from '../outline/measure.ts'
import { median } from '../raster/quantile.ts'
import { regionsOf } from '../raster/regions.ts'
import { linkCost } from './chains.ts'
import { NO_EDGE, type Edgel, type EdgeMap } from './edge-map.ts'

/** A dashed line has at least so many dashes. More than the second are texture. */
const [FEWEST_DASHES, MOST_DASHES] = [8, 2000]
/** A gap is drawn in if it is at most this many times the usual one, and this many pixels. */
const LONGEST_GAP = 3
const MOST_PIXELS = 80
/** In pixels: a dash's direction is taken over this much of its end, and a shorter mark is a dot, which has none. */
const END_LENGTH = 8

interface End extends Edgel {
  isDot: boolean
}

/** The two pixels of a dash that lie farthest apart. Those of a dot are its centre. */
function endsOf(pixels: Int32Array, width: number): End[] {
  const points = Array.from(pixels, (i) => ({ x: (i % width) + 0.5, y: Math.floor(i / width) + 0.5 }))
  const gap = (p: { x: number; y: number }, q: typeof p) => norm(p.x - q.x, p.y - q.y)
  const farthestFrom = (p: (typeof points)[0]) => points.reduce((a, b) => (gap(b, p) > gap(a, p) ? b : a))
  const first = farthestFrom(points[0])
  const last = farthestFrom(first)
  return [first, last].map((end) => {
    const near = points.filter((point) => gap(point, end) < END_LENGTH)
    const [x, y] = [
      near.reduce((sum, p) => sum + p.x, 0) / near.length,
      near.reduce((sum, p) => sum + p.y, 0) / near.length,
    ]
    const isDot = gap(first, last) < END_LENGTH
    return { ...(isDot ? { x, y } : end), angle: Math.atan2(end.y - y, end.x - x), isDot }
  })
}

function costOf(p: End, q: End): number {
  const angle = Math.atan2(q.y - p.y, q.x - p.x)
  return linkCost(p.isDot ? { ...p, angle } : p, q.isDot ? { ...q, angle } : q)
}

/** The ends of a map's dashes, in pairs, and the longest gap that belongs to their style. Nothing if it has no dashes. */
export function dashesIn({ width, symbols }: EdgeMap) {
  const ink = symbols.map((symbol) => Number(symbol < NO_EDGE))
  const dashes = regionsOf(ink, width, true)
  if (dashes.length < FEWEST_DASHES || dashes.length > MOST_DASHES) return undefined
  const ends = dashes.flatMap((pixels) => endsOf(pixels, width))
  const usual = median(
    ends.map((_, i) => ends.reduce((least, _end, j) => Math.min(least, gapOf(ends, i, j)), Infinity)),
  )
  return { ink, ends, longest: Math.min(MOST_PIXELS, LONGEST_GAP * usual) }
}

const gapOf = (ends: End[], i: number, j: number): number =>
  i >> 1 === j >> 1 ? Infinity : norm(ends[i].x - ends[j].x, ends[i].y - ends[j].y)

/** The map's lines with the gaps between their dashes drawn in, the cheapest first. */
export function withDashesJoined(map: EdgeMap): Uint8Array | undefined {
  const dashes = dashesIn(map)
  if (!dashes) return undefined
  const [{ width, height }, { ink, ends, longest }] = [map, dashes]
  const links: { i: number; j: number; cost: number }[] = []
  for (let i = 0; i < ends.length; i++) {
    for (let j = 0; j < i; j++) if (gapOf(ends, i, j) < longest) links.push({ i, j, cost: costOf(ends[i], ends[j]) })
  }
  links.sort((a, b) => a.cost - b.cost)

  // For each free end: the one at the far end of its line so far.
  const far = new Map(ends.map((_, i) => [i, i ^ 1]))
  const drawn = new Bitmap(width, height)
  // A line closes on itself only when nothing else is left to join, or a narrow limb would.
  for (const mayClose of [false, true]) {
    for (const { i, j } of links) {
      const [beyondI, beyondJ] = [far.get(i), far.get(j)]
      if (beyondI === undefined || beyondJ === undefined || (beyondI === j && !mayClose)) continue
      far.set(beyondI, beyondJ).set(beyondJ, beyondI)
      for (const end of [i, j]) far.delete(end)
      drawn.draw(Float64Array.of(ends[i].x, ends[i].y, ends[j].x, ends[j].y), false)
    }
  }
  return ink.map((set, i) => set | Number(drawn.has(i % width, Math.floor(i / width))))
}
