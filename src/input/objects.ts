import type { Figure } from '../outline/figure.ts'
import { BoxGrid } from '../outline/box-grid.ts'
import { distanceTo, encloses, isWithin, type Piece, piecesOf, ringsOf } from './pieces.ts'
import type { Point } from '../types.ts'

/** A part has less than this share of its object's area... */
const PART_AREA = 0.25
/** ...and lies within this share of the object's size from it. */
const PART_GAP = 0.04
/** The pieces of one symbol, such as a pause sign, lie within this share of the larger one's size... */
const SYMBOL_GAP = 0.35
/** ...and within this many times the smaller one's size, which leaves out dust. */
const SYMBOL_GAP_OF_SMALLER = 2

/** Pieces, the largest first, as objects: each a piece followed by its parts. */
export function objectsOf(pieces: readonly Piece[]): Piece[][] {
  const objects = gather(pieces, Infinity)
  // A seed that lies beside a ruler is small enough to be its part, but is as large as the other objects.
  return objects.length === pieces.length ? objects : gather(pieces, PART_AREA * objects[objects.length >> 1][0].area)
}

function gather(pieces: readonly Piece[], largestPart: number): Piece[][] {
  const objects: Piece[][] = []
  const grid = new BoxGrid<Piece[]>(pieces)
  for (const piece of pieces) {
    const owner = grid
      .near(piece.bounds)
      .find(([main]) =>
        piece.area < Math.min(PART_AREA * main.area, largestPart)
          ? isWithin(main, piece, PART_GAP * main.size)
          : encloses(main, piece.rings[0][0], piece.rings[0][1]),
      )
    if (owner) owner.push(piece)
    else grid.add((objects[objects.length] = [piece]), piece.bounds, PART_GAP * piece.size)
  }
  return objects
}

/** Each piece with all that a chain of short gaps joins to it: what the eye takes for one symbol or drawing. */
export function symbolsOf(pieces: readonly Piece[]): Piece[][] {
  const grid = new BoxGrid<Piece>(pieces)
  for (const piece of pieces) grid.add(piece, piece.bounds)
  const apart = new Set(pieces)
  const symbols: Piece[][] = []
  for (const first of apart) {
    const symbol = [first]
    apart.delete(first)
    for (const member of symbol) {
      for (const piece of grid.near(member.bounds, SYMBOL_GAP_OF_SMALLER * member.size)) {
        if (!apart.has(piece)) continue
        const [large, small] = member.area < piece.area ? [piece, member] : [member, piece]
        if (!isWithin(large, small, Math.min(SYMBOL_GAP * large.size, SYMBOL_GAP_OF_SMALLER * small.size))) continue
        symbol.push(piece)
        apart.delete(piece)
      }
    }
    symbols.push(symbol)
  }
  return symbols
}

/** Rows from the top, each from the left. A row ends at the first object that is below all of it, or under one of it. */
export function inReadingOrder(objects: readonly Piece[][]): Piece[][] {
  const rows: Piece[][][] = []
  let foot = -Infinity
  for (const object of objects.toSorted((a, b) => middleOf(a) - middleOf(b))) {
    const { top, bottom } = object[0].bounds
    if (top >= foot || rows.at(-1)!.some((other) => isUnder(object, other))) {
      rows.push([])
      foot = -Infinity
    }
    rows.at(-1)!.push(object)
    foot = Math.max(foot, bottom)
  }
  return rows.flatMap((row) => row.sort(([a], [b]) => a.bounds.left - b.bounds.left))
}

const middleOf = ([{ bounds }]: Piece[]) => (bounds.top + bounds.bottom) / 2

const isUnder = ([{ bounds: lower }]: Piece[], [{ bounds: upper }]: Piece[]) =>
  lower.left < upper.right && lower.right > upper.left && lower.top + lower.bottom > 2 * upper.bottom

export function nearestObject(objects: readonly Piece[][], [x, y]: Point): Piece[] {
  const distances = objects.map((object) =>
    Math.min(...object.map((piece) => (encloses(piece, x, y) ? 0 : distanceTo(piece, x, y)))),
  )
  return objects[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))]
}

/** The objects in geometry. Pen strokes are one drawing. */
export function separateObjects(figure: Figure): Figure[] {
  const objects = figure.kind === 'rings' ? objectsOf(piecesOf(figure.paths)) : []
  if (objects.length <= 1) return [figure]
  return inReadingOrder(objects).map((object) => ({ kind: 'rings', paths: ringsOf(object) }))
}
