import { ShapevoteError } from '../errors.ts'
import type { Figure } from './figure.ts'
import { frameOf } from './frame.ts'
import { boundsOf, farthestFrom, filledArea, pathLength, ringContains, signedArea } from './measure.ts'
import { looped, reversed, startingAt } from './resample.ts'
import { simplify, smooth } from './simplify.ts'

/** A ring with less than this share of the largest ring's area is a speck or a pinhole. */
export const SPECK_AREA = 0.002
/** How far a stored outline may stray from the given one, as a share of its radius: 0.3 px on a 300 px shape. */
const TOLERANCE = 0.002
/** An outline that needs too many points even at this tolerance has no shape left to keep. */
const MOST_TOLERANCE = 0.6
/** Points nearer to each other than this share of the radius are samples of a curve, not corners. */
const SAMPLE_SPACING = 0.04
export const MOST_PATHS = 512
export const MOST_POINTS = 4096
/** Below this radius, or this share of the distance from the origin, powers of lengths are lost to rounding. */
const LEAST_RADIUS = 1e-15
const LEAST_RELATIVE_RADIUS = 1e-12

export const isResolvable = (radius: number, x: number, y: number): boolean =>
  radius > Math.max(LEAST_RADIUS, LEAST_RELATIVE_RADIUS * (Math.abs(x) + Math.abs(y)))

/**
 * The figure that is stored and matched: without specks, pixel steps and needless points, and with each ring starting
 * at its outermost point, clockwise round a part and anticlockwise round a hole. The coordinates must be finite.
 */
export function pareDown({ kind, paths }: Figure): Figure {
  const closed = kind === 'rings'
  const kept = (closed ? withoutSpecks(paths) : longestFirstIfMany(paths)).slice(0, MOST_PATHS)
  const { x, y, radius } = frameOf(kept, closed)
  if (Number.isNaN(radius)) throw onlyDots()
  if (!isResolvable(radius, x, y)) {
    const found = `The shape has no extent to speak of: its radius is ${radius.toPrecision(2)}`
    throw new ShapevoteError('empty-shape', `${found}. Scale it up, or move it nearer to the origin.`)
  }

  const reach = SAMPLE_SPACING * radius
  const smoothed = kept.map((path) => smooth(smooth(path, closed, reach), closed, reach))
  let open = closed ? smoothed.map((ring) => looped(startingAt(ring, farthestFrom(ring, x, y)))) : smoothed
  for (let tolerance = TOLERANCE * radius, points = Infinity; points > MOST_POINTS; tolerance *= 2) {
    if (tolerance > MOST_TOLERANCE * radius) throw tangled()
    open = open.map((path) => simplify(path, tolerance))
    points = open.reduce((sum, path) => sum + path.length / 2, 0)
  }
  if (open.every((path) => pathLength(path, false) < TOLERANCE * radius)) throw onlyDots()
  // Rings too thin to keep an area are the lines that they look like. As rings, they could not be read again.
  if (!closed || fullnessOf(largestFirst(open, areaOf)) <= HAIRLINE_AREA) return { kind: 'strokes', paths: open }
  return { kind, paths: oriented(open.map((path) => path.subarray(0, -2))) }
}

/** Says so if a figure has more paths than `pareDown` keeps. */
export function surplusIn({ kind, paths }: Figure): string | undefined {
  const { length } = kind === 'rings' && paths.length > MOST_PATHS ? withoutSpecks(paths) : paths
  if (length > MOST_PATHS) return `The shape has ${length} ${kind}, and only the ${MOST_PATHS} largest are matched.`
}

const tangled = () => new ShapevoteError('too-large', 'The outline is too tangled to keep. Give its points in order.')

const onlyDots = () => new ShapevoteError('empty-shape', 'The shape is nothing but dots. Draw a longer line.')

function longestFirstIfMany(strokes: Float64Array[]): Float64Array[] {
  if (strokes.length <= MOST_PATHS) return strokes
  return largestFirst(strokes, (stroke) => pathLength(stroke, false)).map(({ path }) => path)
}

function largestFirst(paths: Float64Array[], sizeOf: (path: Float64Array) => number) {
  return paths.map((path) => ({ path, size: sizeOf(path) })).sort((a, b) => b.size - a.size)
}

/** Less area than this share of the bounding square is rounding error. */
const NO_AREA = 1e-7
/** With less than this share, a shape is only a few stored steps wide. */
const HAIRLINE_AREA = 1e-4

function areaOf(ring: Float64Array): number {
  const area = Math.abs(signedArea(ring))
  // The lobes of a figure of eight cancel.
  return area > 0.01 * boundingSquare(ring) ? area : filledArea([ring])
}

/** The share of the largest ring's bounding square that is filled. A ring of the same size may cancel it. */
function fullnessOf(sized: ReturnType<typeof largestFirst>): number {
  const [{ path, size }, second] = sized
  const area = second?.size > 0.999 * size ? filledArea(sized.map((ring) => ring.path)) : size
  return area / boundingSquare(path) || 0
}

export function withoutSpecks(rings: Float64Array[]): Float64Array[] {
  const sized = largestFirst(rings, areaOf)
  const kept = sized.filter((ring) => ring.size >= SPECK_AREA * sized[0].size)
  if (fullnessOf(kept) <= NO_AREA) {
    const remedy = 'Give at least three points that are not in one line, or pass a line as { strokes }.'
    throw new ShapevoteError('empty-shape', `The outline encloses no area. ${remedy}`)
  }
  return kept.map(({ path }) => path)
}

function boundingSquare(ring: Float64Array): number {
  const { left, top, right, bottom } = boundsOf([ring])
  return Math.max(right - left, bottom - top) ** 2
}

export function oriented(rings: Float64Array[]): Float64Array[] {
  return rings.map((ring, i) => {
    const isHole = rings.slice(0, i).filter((larger) => ringContains(larger, ring[0], ring[1])).length % 2 === 1
    return signedArea(ring) < 0 === isHole ? ring : reversed(ring)
  })
}
