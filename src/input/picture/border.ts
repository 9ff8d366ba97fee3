import type { Pixels } from '../../types.ts'
import type { Piece } from '../pieces.ts'

/** Surroundings have this share of their outline on the border: a wrist or a stalk has a tenth. */
const LONG_CONTACT = 0.3
/** A small piece may be an object that the border cuts, unless it has as much there as a corner's triangle. */
const CORNER_CONTACT = 0.48

/** The share of a piece's outer ring that is the picture's border. */
export function borderContact({ rings: [ring] }: Piece, { width, height }: Pixels): number {
  let count = 0
  for (let i = 0; i < ring.length; i += 2) {
    count += +(ring[i] < 1 || ring[i + 1] < 1 || ring[i] > width - 1 || ring[i + 1] > height - 1)
  }
  return (2 * count) / ring.length
}

export const isLong = ({ size }: Piece, { width, height }: Pixels): boolean => size > Math.min(width, height) / 2

/** Whether a piece in a photo is the table beside the sheet, or a shadow that falls in from outside. */
export const isSurroundings = (piece: Piece, pixels: Pixels): boolean =>
  borderContact(piece, pixels) >= (isLong(piece, pixels) ? LONG_CONTACT : CORNER_CONTACT)
