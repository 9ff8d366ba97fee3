import { ShapevoteError } from '../../errors.ts'
import { pathLength, signedArea } from '../../outline/measure.ts'
import { MOST_PATHS } from '../../outline/pare-down.ts'
import { type Raster, shrinkFactor } from '../../raster/raster.ts'
import type { Instances } from '../../raster/values.ts'
import type { Matrix, Pixels, SegmentOptions } from '../../types.ts'
import { objectsOf, symbolsOf } from '../objects.ts'
import { type Piece, piecesOf } from '../pieces.ts'
import { onCard } from './card.ts'
import { isGrainy } from './grain.ts'
import { isLineArt } from './line-art.ts'
import { leastArea } from './specks.ts'
import { levelOf, type View, viewOf } from './view.ts'

/** What was traced in a picture, and the way from there to its own coordinates. */
export interface Tracing {
  main(): Piece[]
  objects(): Piece[][]
  matrix: Matrix
  /** Whether even the thinnest piece is a thing, and no line. */
  isSolid?: boolean
}

/** A frame on a card on a table. */
const MOST_CARDS = 2
/** A piece that is on average narrower than this, in working pixels, has lost its form to the shrinking. */
const NARROW = 4
/** A camera's blur leaves little more to see in a subject whose diagonal has this many working pixels. */
const AMPLE_SIZE = 350
/** With this many times more pieces than its main symbol has, a picture is a scene. */
const SCENE = 8
const OWN_PIXELS: Matrix = [1, 0, 0, 1, 0, 0]

function blank(): ShapevoteError {
  const remedy = 'Use a picture of an object on a plain background of another colour.'
  return new ShapevoteError('blank-picture', `The picture is blank: nothing stands out from its background. ${remedy}`)
}

export async function traceValues(instances: Instances): Promise<Tracing> {
  const objects = (await import('./instances.ts')).instancesIn(instances)
  if (objects.length === 0) throw blank()
  return { main: () => objects[0], objects: () => objects, matrix: OWN_PIXELS, isSolid: true }
}

/** The pieces in the working copy: on the card if there is one, and without a photo's surroundings. */
export async function lookAt(raster: Raster, options: SegmentOptions): Promise<View> {
  const fineness = raster.original ? raster.source.matrix[0] ** 2 : 1
  const look = (shown: Pixels) => viewOf(shown, options, fineness)
  // Rasters come in many forms, and the loops over pixels are compiled for one.
  let view = await look({ width: raster.width, height: raster.height, data: raster.data })
  if (!view) throw blank()
  for (let cards = 0; cards < MOST_CARDS && !options.invert; cards++) {
    const shown: View | undefined = await onCard(view, look)
    if (!shown) break
    view = shown
  }
  return view.photo ? (await import('./subject.ts')).ofSubject(view) : view
}

export const hasAmpleSubject = ({ subject }: View): boolean => subject !== undefined && subject.size >= AMPLE_SIZE

/** A view's pieces as they are. */
export const asSeen = (view: View, raster: Raster): Tracing =>
  tracingOf(view.pieces, view, raster, raster.source.matrix)

/** A view's pieces from the picture's own pixels, unless all are so large that they would be shrunk if cut out. */
export async function inDetail(view: View, raster: Raster, options: SegmentOptions): Promise<Tracing> {
  const { width, height, matrix } = raster.source
  const isCoarse = ({ bounds: { left, top, right, bottom }, rings }: Piece) =>
    shrinkFactor((right - left - 1) * matrix[0], (bottom - top - 1) * matrix[3]) === 1 ||
    rings.reduce((sum, ring) => sum + 2 * signedArea(ring) - NARROW * pathLength(ring, true), 0) < 0
  // Detail is traced by colour, which cannot follow what only its edges gave away.
  if (!raster.original || view.isByEdges || !view.pieces.some(isCoarse)) return asSeen(view, raster)
  const level = options.invert ? 255 - levelOf(options) : levelOf(options)
  const rings = await (await import('./detail.ts')).ringsAtFullSize(view, raster, level)
  const pieces = piecesOf(rings, leastArea(rings, width * height))
  if (pieces.length === 0) throw blank()
  return tracingOf(pieces, view, raster, OWN_PIXELS)
}

function tracingOf(pieces: Piece[], view: View, { isVector, source }: Raster, matrix: Matrix): Tracing {
  const { pixels, mask, subject } = view
  // The lines of one drawing need not touch, while the things in a photo are separate however close they lie.
  const objects = () => (isLineArt(pieces) ? symbolsOf(pieces) : objectsOf(pieces))
  function main(): Piece[] {
    if (pieces.length === 1) return pieces
    if (subject) return objectAt(objects(), subject, source.matrix[0] / matrix[0], source.matrix[3] / matrix[3])
    if (isVector) return pieces
    const symbol = isGrainy(pixels, mask) ? [] : symbolsOf(pieces)[0]
    // Among hundreds of seeds, some lie close by chance.
    return symbol.length >= pieces.length / SCENE && symbol.length <= MOST_PATHS ? symbol : objects()[0]
  }
  return { main, objects, matrix, isSolid: view.isByEdges }
}

/** The object whose box is most like that of a piece in the working copy, once that is enlarged. */
function objectAt(objects: Piece[][], { bounds }: Piece, across: number, down: number): Piece[] {
  const misfit = ({ bounds: { left, top, right, bottom } }: Piece) =>
    Math.hypot(
      left - across * bounds.left,
      top - down * bounds.top,
      right - across * bounds.right,
      bottom - down * bounds.bottom,
    )
  const misfits = objects.map((object) => Math.min(...object.map(misfit)))
  return objects[misfits.indexOf(misfits.reduce((a, b) => Math.min(a, b)))]
}
