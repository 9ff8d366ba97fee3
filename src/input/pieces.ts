import { ShapevoteError } from '../errors.ts'
import { type Bounds, boundsOf, norm, ringContains, signedArea } from '../outline/measure.ts'
import { SPECK_AREA } from '../outline/pare-down.ts'
import { BoxGrid } from '../outline/box-grid.ts'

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

/** Far more than the seeds in a tray. */
const MOST_RINGS = 100_000

/**
 * Sorts even-odd rings into pieces, the largest first, leaving out pinholes and specks. For traced rings, whose holes
 * run anticlockwise, `least` is the area of the smallest piece to keep.
 */
export function piecesOf(rings: readonly Float64Array[], least?: number): Piece[] {
  const sized = rings
    .map((ring) => ({ ring, area: signedArea(ring) }))
    .map(({ ring, area }) => ({ ring, area: Math.abs(area), mustBeHole: least !== undefined && area < 0 }))
    .sort((a, b) => b.area - a.area)
  const speck = least ?? SPECK_AREA * sized[0]?.area
  const pinhole =
    SPECK_AREA * (sized.findLast(({ area, mustBeHole }) => !mustBeHole && area >= speck)?.area ?? Infinity)
  const all = sized.filter(({ area, mustBeHole }) => area >= (mustBeHole ? pinhole : speck))
  if (all.length > MOST_RINGS) {
    throw new ShapevoteError(
      'too-large',
      `There are ${all.length} outlines; the limit is ${MOST_RINGS}. Split them up.`,
    )
  }
  const pieces = all.map(({ ring, area }): Piece => {
    const bounds = boundsOf([ring])
    return { rings: [ring], area, bounds, size: norm(bounds.right - bounds.left, bounds.bottom - bounds.top) }
  })
  const seen = new BoxGrid<{ piece: Piece; isHole: boolean }>(pieces)
  return pieces.filter((piece, i) => {
    const [[x, y]] = piece.rings
    const parent = seen
      .near({ left: x, top: y, right: x, bottom: y })
      .findLast((larger) => encloses(larger.piece, x, y))
    const isHole = parent !== undefined && !parent.isHole
    if (isHole ? piece.area < SPECK_AREA * parent.piece.area : all[i].mustBeHole) return false
    if (isHole) parent.piece.rings.push(piece.rings[0])
    seen.add({ piece, isHole }, piece.bounds)
    return !isHole
  })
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

export const areaOf = (pieces: readonly Piece[]): number => pieces.reduce((sum, { area }) => sum + area, 0)
