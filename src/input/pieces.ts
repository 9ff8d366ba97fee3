import { type Bounds, boundsOf, norm, ringContains, signedArea } from '../outline/measure.ts'
import { SPECK_AREA } from '../outline/tidy.ts'

/** One connected region. */
export interface Piece {
  /** Its outer ring, then its holes. */
  rings: Float64Array[]
  /** Inside the outer ring, holes included. */
  area: number
  bounds: Bounds
  /** The diagonal of the bounds. */
  size: number
}

/** More than the seeds in a tray; it bounds the work of comparing every pair. */
const MOST_RINGS = 4096

/** Sorts even-odd rings into pieces, the largest first, leaving out specks and pinholes. */
export function piecesOf(rings: readonly Float64Array[], speck = SPECK_AREA): Piece[] {
  const sized = rings.map((ring) => ({ ring, area: Math.abs(signedArea(ring)) })).sort((a, b) => b.area - a.area)
  const seen: { piece: Piece; isHole: boolean }[] = []
  for (const { ring, area } of sized.slice(0, MOST_RINGS)) {
    if (area < speck * sized[0].area) break
    const bounds = boundsOf([ring])
    const piece = { rings: [ring], area, bounds, size: norm(bounds.right - bounds.left, bounds.bottom - bounds.top) }
    const parent = seen.findLast((larger) => encloses(larger.piece, ring[0], ring[1]))
    const isHole = parent !== undefined && !parent.isHole
    if (isHole) parent.piece.rings.push(ring)
    seen.push({ piece, isHole })
  }
  return seen.filter(({ isHole }) => !isHole).map(({ piece }) => piece)
}

export function encloses({ bounds, rings }: Piece, x: number, y: number): boolean {
  return x > bounds.left && x < bounds.right && y > bounds.top && y < bounds.bottom && ringContains(rings[0], x, y)
}

/** Points compared on each ring: gaps come out within about 1 % of a piece's size. */
const GAP_SAMPLES = 192

/** How far a position is from a piece's outer ring. */
export function distanceTo({ rings: [ring] }: Piece, x: number, y: number): number {
  const step = 2 * Math.ceil(ring.length / 2 / GAP_SAMPLES)
  let least = Infinity
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += step) {
    const dx = ring[i] - ring[j]
    const dy = ring[i + 1] - ring[j + 1]
    const along = ((x - ring[j]) * dx + (y - ring[j + 1]) * dy) / (dx * dx + dy * dy || 1)
    const t = Math.max(0, Math.min(1, along))
    least = Math.min(least, (ring[j] + t * dx - x) ** 2 + (ring[j + 1] + t * dy - y) ** 2)
  }
  return Math.sqrt(least)
}

/** Whether the smaller piece lies inside the larger, or within `reach` of it. */
export function isWithin(large: Piece, small: Piece, reach: number): boolean {
  const [a, b] = [large.bounds, small.bounds]
  if (Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) > reach) return false
  const [ring] = small.rings
  const step = 2 * Math.ceil(ring.length / 2 / GAP_SAMPLES)
  for (let i = 0; i < ring.length; i += step) if (distanceTo(large, ring[i], ring[i + 1]) <= reach) return true
  return encloses(large, ring[0], ring[1])
}

export const ringsOf = (pieces: readonly Piece[]): Float64Array[] => pieces.flatMap(({ rings }) => rings)
