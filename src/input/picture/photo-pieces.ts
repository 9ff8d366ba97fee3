import { boundsOf, crossingsAt, ringContains, signedArea } from '../../outline/measure.ts'
import { BoxGrid } from '../../outline/box-grid.ts'
import { encloses, type Piece, piecesOf } from '../pieces.ts'
import type { Backdrop } from './backdrop.ts'

/** At least this share of a hole looks like the background. */
const HOLE_PLAIN = 0.25
/** At least this share of an object's outline is a sharp edge. */
const SHARP = 0.4

/** The pieces in a photo, without patches of coloured light, and without highlights and markings, which are no holes. */
export function photoPieces(
  rings: Float64Array[],
  least: number,
  backdrop: Backdrop,
  looksPlain: (cell: number) => boolean,
): Piece[] {
  const { grid, side, smooth } = backdrop

  function isSharp(ring: Float64Array): boolean {
    let sharp = 0
    for (let i = 0; i < ring.length; i += 2) {
      sharp += +(smooth[Math.floor(ring[i + 1] / side) * grid.width + Math.floor(ring[i] / side)] === 0)
    }
    return sharp >= (SHARP * ring.length) / 2
  }

  function showsBackground(ring: Float64Array): boolean {
    const { top, bottom } = boundsOf([ring])
    let plain = 0
    for (let row = Math.floor(top / side); row * side < bottom; row++) {
      const crossings = crossingsAt(ring, (row + 0.5) * side).sort((a, b) => a - b)
      for (let i = 1; i < crossings.length; i += 2) {
        for (let column = Math.round(crossings[i - 1] / side); column < Math.round(crossings[i] / side); column++) {
          plain += +looksPlain(row * grid.width + column)
        }
      }
    }
    return plain > 1 + (HOLE_PLAIN * Math.abs(signedArea(ring))) / side ** 2
  }

  const kept: Piece[] = []
  const pieces = piecesOf(
    rings.filter((ring) => signedArea(ring) < 0 || isSharp(ring)),
    least,
  )
  const placed = new BoxGrid<Piece>(pieces)
  for (const piece of pieces) {
    const [outer, ...holes] = piece.rings
    const around = placed.near(piece.bounds).findLast((larger) => encloses(larger, outer[0], outer[1]))
    // Inside an object, a piece must stand in a true hole, and be more than the shadow that falls there.
    const isLoose =
      around?.rings.slice(1).some((hole) => ringContains(hole, outer[0], outer[1])) && !showsBackground(outer)
    if (signedArea(outer) <= 0 || (around && !isLoose)) continue
    kept.push({ ...piece, rings: [outer, ...holes.filter(showsBackground)] })
    placed.add(kept.at(-1)!, piece.bounds)
  }
  return kept
}
