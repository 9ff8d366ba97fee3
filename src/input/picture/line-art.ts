import { Bitmap } from '../../outline/bitmap.ts'
import { chain, invert, similarity, transformPath } from '../../outline/matrix.ts'
import { boundsOf, norm, pathLength, signedArea } from '../../outline/measure.ts'
import { smooth } from '../../outline/simplify.ts'
import { type Piece, ringsOf } from '../pieces.ts'
import { skeletonPaths, thin } from './skeleton.ts'

// Widths are shares of the drawing's diagonal.
/** Anything as thin as this is a line: a pen's is about 0.01, a pencil or a snake seen as a solid 0.03 or more. */
const PEN_WIDTH = 0.018
/** Lines that enclose more paper than they cover may be as thick as an outline icon's. A nut or a washer is thicker. */
const OUTLINE_WIDTH = 0.085
/** A line's width in pixels while it is thinned, and the largest picture used for that. */
const WORKING_WIDTH = 4
const WORKING_SIZE = 700
/** Past this share of the ink in blots more than twice as wide as the lines, it is a solid with thin limbs. */
const BLOTS = 0.01

function measure(pieces: readonly Piece[]) {
  const rings = ringsOf(pieces)
  const bounds = boundsOf(rings)
  const ink = rings.reduce((sum, ring) => sum + signedArea(ring), 0)
  const width = (2 * ink) / rings.reduce((sum, ring) => sum + pathLength(ring, true), 0)
  return { rings, bounds, ink, width, size: norm(bounds.right - bounds.left, bounds.bottom - bounds.top) }
}

/** The ink drawn afresh, with lines a few pixels wide and a margin round it. */
function redrawn(pieces: readonly Piece[]) {
  const { rings, bounds, width, size } = measure(pieces)
  const scale = Math.min(Math.max(WORKING_WIDTH / width, 200 / size), WORKING_SIZE / size)
  const lineWidth = Math.max(2, width * scale)
  const margin = Math.ceil(lineWidth) + 2
  const matrix = chain(similarity(0, 1, -bounds.left, -bounds.top), similarity(0, scale, margin, margin))
  const [right, bottom] = transformPath(matrix, Float64Array.of(bounds.right, bounds.bottom))
  const scaled = rings.map((ring) => transformPath(matrix, ring))
  const bitmap = new Bitmap(Math.ceil(right) + margin, Math.ceil(bottom) + margin).fill(scaled)
  // Hairlines would fall between the pixel centres.
  if (width * scale < WORKING_WIDTH / 2) for (const ring of scaled) bitmap.draw(ring, true)
  return { bitmap, matrix, lineWidth }
}

/** Whether pieces are thin lines of even width, which depict a shape rather than being one. */
export function isLineArt(pieces: readonly Piece[]): boolean {
  const { ink, width, size } = measure(pieces)
  const enclosed = pieces.reduce((sum, { area }) => sum + area, 0) - ink
  // A tray of needles is thin beside the whole picture too, but a drawing has lines about as long as itself.
  const reach = Math.min(size, 1.5 * pieces.reduce((most, piece) => Math.max(most, piece.size), 0))
  if (!(width < (enclosed > ink ? OUTLINE_WIDTH : PEN_WIDTH) * reach)) return false
  const { bitmap, lineWidth } = redrawn(pieces)
  const all = bitmap.count()
  return bitmap.erode(lineWidth).count() < BLOTS * all
}

/** The middle of each line, as strokes. */
export function centreLines(pieces: readonly Piece[]): Float64Array[] {
  const { bitmap, matrix, lineWidth } = redrawn(pieces)
  const paths = skeletonPaths(thin(bitmap), bitmap.width, 1.5 * lineWidth)
  return paths.map((path) => transformPath(invert(matrix), smooth(smooth(path, false), false)))
}
