// What a photo is of: a thing whose edge closes and that lies clear of the border, not the table's edge or a shadow.
import { transformPath } from '../../outline/matrix.ts'
import { pathLength, signedArea } from '../../outline/measure.ts'
import { crop, type Region, samplesOf } from '../../raster/samples.ts'
import type { Pixels } from '../../types.ts'
import { areaOf, isWithin, type Piece, piecesOf } from '../pieces.ts'
import { borderContact, isLong, isSurroundings } from './border.ts'
import { maskOf } from './cover.ts'
import { doubtAbout } from './doubt.ts'
import { leastArea } from './specks.ts'
import { ringsIn, type View } from './view.ts'

/** What runs off the picture counts for this share of its area beside what lies clear. */
const CUT_OFF = 0.4
/** A crumb spans less than this share of the picture's diagonal. */
const CRUMB = 0.03
/** Beside a rail, what has less than this share of the largest thing's area is a scratch or a reflection. */
const SCRATCH = 0.05
/** Edges have the say only where one thing has this share of all that they enclose, and not in a tray of seeds. */
const LONE = 0.5
/** Colour has found a thing if it has this share of what its edges enclose, and an outline at most this much longer. */
const WHOLE = 0.8
const SAME_LENGTH = 1.1
/** With this many times the area, it has taken in a shadow. */
const WITH_SHADOW = 1.03
/** An object is alone if nothing else has this share of its area. */
const LESSER = 0.25
/** Rags have an outline this many times as long as the whole. */
const RAGGED = 1.4
/** An object's edge is looked for within this share of its size. */
const MARGIN = 0.3
/** In a picture of fewer pixels across, the edges of fingers and their shadows run together. */
const SMALLEST = 200

const isCrumb = ({ size }: Piece, { width, height }: Pixels) => size < CRUMB * Math.hypot(width, height)

const weightOf = (piece: Piece, pixels: Pixels) => piece.area * (borderContact(piece, pixels) > 0 ? CUT_OFF : 1)

const lengthOf = ({ rings: [ring] }: Piece) => pathLength(ring, true)

/** A photo's view without its surroundings, and with its subject. */
export async function ofSubject(view: View): Promise<View> {
  const { pixels } = view
  const isThing = (piece: Piece) => !isSurroundings(piece, pixels)
  const orAll = (things: Piece[], all: Piece[]) => (things.some((piece) => !isCrumb(piece, pixels)) ? things : all)
  const heaviest = (pieces: Piece[]) =>
    pieces.reduce((best, piece) => (weightOf(piece, pixels) > weightOf(best, pixels) ? piece : best))
  const mayBeRail = (piece: Piece) => isLong(piece, pixels) && borderContact(piece, pixels) > 0

  let pieces = orAll(view.pieces.filter(isThing), view.pieces)
  if (Math.min(pixels.width, pixels.height) >= SMALLEST) {
    // Rails cut the background into strips that colour takes for objects, so there the edges have the say.
    const things = view.pieces.some(mayBeRail) ? (await enclosed(view)).filter(isThing) : []
    const beside = things
      .filter(({ area }) => area > SCRATCH * things[0].area)
      .map((thing) => pieces.find((piece) => isSame(piece, thing)) ?? thing)
    if (things[0]?.area > LONE * areaOf(things)) pieces = orAll(beside, pieces)
    pieces = await mended(heaviest(pieces), pieces, view)
  }
  const subject = heaviest(pieces)
  const chosen = {
    ...view,
    pieces: pieces.toSorted((a, b) => b.area - a.area),
    isByEdges: !view.pieces.includes(subject),
  }
  return { ...chosen, subject, doubt: view.doubt ?? doubtAbout(subject, chosen) }
}

/** What edges close round, without holes: in a region, or else in the whole picture if rails cross it. */
async function enclosed({ pixels, level }: View, region?: Region): Promise<Piece[]> {
  const cover = (await import('./enclosed.ts')).enclosedIn(crop(samplesOf(pixels), region), !region)
  if (!cover) return []
  const rings = ringsIn({ cover, level, mask: maskOf(cover, level) })
    .filter((ring) => signedArea(ring) > 0)
    .map((ring) => transformPath([1, 0, 0, 1, region?.left ?? 0, region?.top ?? 0], ring))
  return piecesOf(rings, leastArea(rings, cover.values.length)).map((piece) => ({
    ...piece,
    rings: piece.rings.slice(0, 1),
  }))
}

/** Where reflections match the background, colour leaves a lone object in rags. Its edge then gives a shorter outline. */
async function mended(subject: Piece, pieces: Piece[], view: View): Promise<Piece[]> {
  const { left, top, right, bottom } = subject.bounds
  const margin = MARGIN * subject.size
  const near = pieces.filter((piece) => piece === subject || isWithin(subject, piece, margin / 2))
  const rags = near.reduce((sum, piece) => sum + lengthOf(piece), 0)
  const isLone = pieces.every((piece) => near.includes(piece) || weightOf(piece, view.pixels) < LESSER * areaOf(near))
  if (!isLone || !view.pieces.includes(subject) || rags < RAGGED * 2 * subject.size) return pieces

  const { width, height } = view.pixels
  const [x, y] = [left, top].map((side) => Math.max(0, Math.floor(side - margin)))
  const region = {
    left: x,
    top: y,
    width: Math.min(width, Math.ceil(right + margin)) - x,
    height: Math.min(height, Math.ceil(bottom + margin)) - y,
  }
  const [whole] = await enclosed(view, region)
  const isClear =
    whole &&
    whole.bounds.left > x &&
    whole.bounds.top > y &&
    whole.bounds.right < x + region.width &&
    whole.bounds.bottom < y + region.height
  if (!isClear || whole.area < subject.area) return pieces
  const parts = pieces.filter((piece) => piece === subject || isWithin(whole, piece, 0))
  const isShorter = parts.reduce((sum, piece) => sum + lengthOf(piece), 0) > RAGGED * lengthOf(whole)
  return isShorter ? [whole, ...pieces.filter((piece) => !parts.includes(piece))] : pieces
}

/** Whether colour, which knows holes and shadows better, has found what the edges enclose. */
function isSame(piece: Piece, thing: Piece): boolean {
  const slack = (1 - WHOLE) * Math.sqrt(thing.area)
  const sides = ['left', 'top', 'right', 'bottom'] as const
  const isNear = sides.every((side) => Math.abs(piece.bounds[side] - thing.bounds[side]) < slack)
  return (
    isNear &&
    piece.area > WHOLE * thing.area &&
    piece.area < WITH_SHADOW * thing.area &&
    lengthOf(piece) < SAME_LENGTH * lengthOf(thing)
  )
}
