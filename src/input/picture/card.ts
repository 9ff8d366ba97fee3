import { Bitmap } from '../../outline/bitmap.ts'
import { pathLength, signedArea } from '../../outline/measure.ts'
import { median, sampleOf } from '../../raster/quantile.ts'
import type { Pixels } from '../../types.ts'
import { symbolsOf } from '../objects.ts'
import { areaOf, encloses, type Piece } from '../pieces.ts'
import { boundariesOf } from './cover.ts'
import { inpaint } from './inpaint.ts'
import { isLineArt } from './line-art.ts'
import { isRectangle } from './rectangle.ts'
import type { View } from './view.ts'

/** A card takes this share of the picture at least, and a sheet of paper this. A smaller rectangle is a thing. */
const LEAST_CARD = 0.15
const LEAST_PAPER = 0.03
/** A frame's opening is this share of it. The boxes of outline icons have 0.6 to 0.77, and are part of the icon. */
const OPENING = 0.8
/** A card's own edge reaches this share of its diagonal into it, and at least two pixels. */
const RIM = 0.006
/** "One object" holds this share of all that is there. */
const MOST = 0.8
/** Paper is at least this light, in levels of 255. */
const PAPER = 170
/** What a card shows spans this share of it at least. Lines in a frame span more, or they are a part drawn in plan. */
const LEAST_SPAN = 0.05
const LEAST_DRAWING_SPAN = 0.4
/** 4π area / perimeter² of a drilled hole, as traced. */
const ROUND = 0.8

/** What is shown on a card, in a window or in a frame, if the view is of one. `look` finds the pieces in pixels. */
export async function onCard(
  view: View,
  look: (pixels: Pixels) => Promise<View | undefined>,
): Promise<View | undefined> {
  const { pixels, pieces } = view
  const [card] = pieces
  const [outer, hole] = card.rings
  const share = card.area / (pixels.width * pixels.height)
  if (share < LEAST_PAPER || !isRectangle(outer)) return undefined
  const beside = pieces.slice(1).filter(({ rings: [[x, y]] }) => !encloses(card, x, y))
  if (areaOf(beside) > (1 - MOST) * card.area) return undefined

  const holeArea = hole ? -signedArea(hole) : 0
  const isFrame = holeArea > OPENING * card.area
  const face = faceOf(isFrame ? hole : outer, Math.max(2, RIM * card.size), pixels)
  const ground = groundOf(pixels, face)
  const isPaper = Math.min(...ground) >= PAPER
  if (share < LEAST_CARD && !isPaper && !isFrame) return undefined
  const inner = await look(withoutSurround(pixels, face, view.photo && !isFrame ? undefined : ground))
  // A window's bars reach its edge.
  const content = inner?.pieces.filter((piece) => !(reachesEdge(piece, face) && isRectangle(piece.rings[0]))) ?? []
  if (content.length === 0 || !isOn(content[0], card)) return undefined

  const [symbol] = symbolsOf(content)
  const isOne = areaOf(isFrame ? symbol : [content[0]]) > MOST * areaOf(content)
  const span = content[0].size / card.size
  const isShown = isFrame
    ? isOne && span > (isLineArt(symbol) ? LEAST_DRAWING_SPAN : LEAST_SPAN)
    : holeArea > content[0].area / 2
      ? isPaper && !isDrilled(hole) // What has the colour of the card's surroundings may be a hole in a plate.
      : span > LEAST_SPAN && (isOne || (isPaper && share >= LEAST_CARD))
  const isSure = isPaper || isFrame || !view.photo
  const doubt = isSure ? undefined : 'A rectangle was taken for a card, and the outline is of what lies on it.'
  return isShown ? { ...inner!, pieces: content, doubt } : undefined
}

const isOn = ({ bounds: piece }: Piece, { bounds: card }: Piece): boolean =>
  piece.left > card.left && piece.top > card.top && piece.right < card.right && piece.bottom < card.bottom

const isDrilled = (hole: Float64Array): boolean =>
  isRectangle(hole) || 4 * Math.PI * Math.abs(signedArea(hole)) > ROUND * pathLength(hole, true) ** 2

/** The pixels within a ring and clear of its rim. */
function faceOf(ring: Float64Array, rim: number, { width, height }: Pixels): Bitmap {
  const within = ring.map((value, i) => Math.max(1, Math.min((i & 1 ? height : width) - 1, value)))
  return new Bitmap(width, height).fill([within]).erode(rim)
}

function reachesEdge({ rings: [ring] }: Piece, face: Bitmap): boolean {
  for (let i = 0; i < ring.length; i += 2) {
    const [x, y] = [Math.floor(ring[i]), Math.floor(ring[i + 1])]
    if (!face.has(x - 1, y - 1) || !face.has(x + 1, y + 1)) return true
  }
  return false
}

/** The RGBA along the edge of a face. */
function groundOf({ width, data }: Pixels, face: Bitmap): number[] {
  const [corners = []] = boundariesOf(face)
  const edge = sampleOf(corners.flatMap((x, i) => (i & 1 ? [] : 4 * (corners[i + 1] * width + x))))
  return [0, 1, 2, 3].map((c) => median(edge.map((i) => data[i + c])))
}

/** The picture with `ground` all round the face, or else with the face's own shading carried on to the border. */
function withoutSurround({ width, height, data }: Pixels, face: Bitmap, ground?: number[]): Pixels {
  const isFace = new Uint8Array(width * height)
  for (let y = 0, i = 0; y < height; y++) for (let x = 0; x < width; x++) isFace[i++] = +face.has(x, y)
  const shown = new Uint8ClampedArray(ground ? data : inpaint(new Float32Array(data), isFace, width, 4))
  if (ground) for (let i = 0; i < shown.length; i++) if (!isFace[i >> 2]) shown[i] = ground[i & 3]
  return { width, height, data: shown }
}
