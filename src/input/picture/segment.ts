import { ShapevoteError } from '../../errors.ts'
import type { Figure } from '../../outline/figure.ts'
import { invert, transformPath, transformPoint } from '../../outline/matrix.ts'
import { pathLength, signedArea } from '../../outline/measure.ts'
import { MOST_PATHS } from '../../outline/tidy.ts'
import { type Raster, shrinkFactor } from '../../raster/raster.ts'
import type { Instances } from '../../raster/values.ts'
import type { Matrix, Pixels, SegmentOptions } from '../../types.ts'
import { inReadingOrder, nearestObject, objectsOf, symbolsOf } from '../objects.ts'
import { type Piece, piecesOf, ringsOf } from '../pieces.ts'
import type { Found } from '../read-shape.ts'
import { onCard } from './card.ts'
import { isGrainy } from './grain.ts'
import { centreLines, isLineArt } from './line-art.ts'
import { borderShare } from './polarity.ts'
import { separate } from './separate.ts'
import { leastArea } from './specks.ts'
import { inverted, levelOf, ringsIn, type View, viewOf } from './view.ts'

/** In a scene of several objects, the tone that holds this share of the border is the background. */
const BACKGROUND_BORDER = 0.6
/** A frame on a card on a table. */
const MOST_CARDS = 2
/** A piece that is on average narrower than this, in working pixels, has lost its form to the shrinking. */
const NARROW = 4
/** With this many times more pieces than its main symbol has, a picture is a scene. */
const SCENE = 8
const OWN_PIXELS: Matrix = [1, 0, 0, 1, 0, 0]

/** What was traced in a picture, and the way from there to its own coordinates. */
interface Tracing {
  main(): Piece[]
  objects(): Piece[][]
  matrix: Matrix
  /** Whether even the thinnest piece is a thing, and no line. */
  isSolid?: boolean
  doubt?: string
}

/** The outlines in a picture, in its own coordinates. */
export async function segment(raster: Raster, options: SegmentOptions, keepsRings: boolean): Promise<Found> {
  const { threshold = 0.5, at } = options
  const { instances, perMm, source } = raster
  const ofValues = instances && !options.invert ? await traceValues(instances) : undefined
  const whole = ofValues && instances!.areNumbers ? ofValues : await tracePixels(raster, options)
  const apart = ofValues ?? whole

  function figureOf(object: readonly Piece[], { matrix, isSolid }: Tracing): Figure {
    const strokes = !keepsRings && !isSolid && isLineArt(object) ? centreLines(object) : []
    const paths = (strokes.length > 0 ? strokes : ringsOf(object)).map((path) => transformPath(matrix, path))
    return { kind: strokes.length > 0 ? 'strokes' : 'rings', paths }
  }
  const [x, y] = source.matrix.slice(4)
  const { width, height } = source
  return {
    figure: at
      ? figureOf(nearestObject(apart.objects(), transformPoint(invert(apart.matrix), at[0], at[1])), apart)
      : figureOf(whole.main(), whole),
    objects: () => inReadingOrder(apart.objects()).map((object) => figureOf(object, apart)),
    picture: { x, y, width, height, threshold, pixel: apart.matrix[0], ...(perMm && { perMm }) },
    doubt: raster.doubt ?? (at ? undefined : whole.doubt),
  }
}

async function traceValues(instances: Instances): Promise<Tracing> {
  const objects = (await import('./instances.ts')).instancesIn(instances)
  if (objects.length === 0) throw blank()
  return { main: () => objects[0], objects: () => objects, matrix: OWN_PIXELS, isSolid: true }
}

async function tracePixels(raster: Raster, options: SegmentOptions): Promise<Tracing> {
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
  if (view.photo) view = await (await import('./subject.ts')).ofSubject(view)
  const { pieces, matrix } = await inDetail(view, raster, options)
  if (pieces.length === 0) throw blank()

  const { pixels, photo, mask, subject, doubt } = view
  // The lines of one drawing need not touch, while the things in a photo are separate however close they lie.
  const objects = () => (isLineArt(pieces) ? symbolsOf(pieces) : objectsOf(pieces))
  function main(): Piece[] {
    if (pieces.length === 1 || (raster.isVector && !photo)) return pieces
    if (subject) return objectAt(objects(), subject, matrix === OWN_PIXELS ? raster.source.matrix : OWN_PIXELS)
    const symbol = isGrainy(pixels, mask) ? [] : symbolsOf(pieces)[0]
    // Among hundreds of seeds, some lie close by chance.
    return symbol.length >= pieces.length / SCENE && symbol.length <= MOST_PATHS ? symbol : objects()[0]
  }
  return { main, objects, matrix, doubt, isSolid: view.isByEdges }
}

/** The object whose box is most like that of a piece in the working copy, which `scale` takes to the objects' pixels. */
function objectAt(objects: Piece[][], { bounds }: Piece, [across, , , down]: Matrix): Piece[] {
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

function blank(): ShapevoteError {
  const remedy = 'Use a picture of an object on a plain background of another colour.'
  return new ShapevoteError('blank-picture', `The picture is blank: nothing stands out from its background. ${remedy}`)
}

/** The view's pieces from the picture's own pixels, unless they are so large that they would be shrunk if cut out. */
async function inDetail(view: View, raster: Raster, options: SegmentOptions) {
  const { width, height, matrix } = raster.source
  const isCoarse = ({ bounds: { left, top, right, bottom }, rings }: Piece) =>
    shrinkFactor((right - left - 1) * matrix[0], (bottom - top - 1) * matrix[3]) === 1 ||
    rings.reduce((sum, ring) => sum + 2 * signedArea(ring) - NARROW * pathLength(ring, true), 0) < 0
  if (!raster.original || !view.pieces.some(isCoarse)) return { pieces: view.pieces, matrix }
  const level = options.invert ? 255 - levelOf(options) : levelOf(options)
  const rings = await (await import('./detail.ts')).ringsAtFullSize(view, raster, level)
  return { pieces: piecesOf(rings, leastArea(rings, width * height)), matrix: OWN_PIXELS }
}

/** Every boundary in a picture, in the raster's pixels, with the object on its right. None if it is blank or noise. */
export async function allRings(raster: Raster, options: SegmentOptions): Promise<Float64Array[]> {
  let separation = await separate(raster, levelOf(options))
  if (!separation) return []
  // Objects that run off a scene's edges can look like the background round one tightly cropped object.
  const holdsBorder = !separation.photo && borderShare(separation.mask) > BACKGROUND_BORDER
  if (holdsBorder !== Boolean(options.invert)) separation = inverted(separation)
  const rings = ringsIn(separation)
  const { photo } = separation
  return photo ? ringsOf(photo.piecesOf(rings, leastArea(rings, raster.width * raster.height))) : rings
}
