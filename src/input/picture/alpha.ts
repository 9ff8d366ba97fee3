import type { Pixels } from '../../types.ts'
import type { Cover } from './cover.ts'

/** Alpha that varies by less than this, of 255, is rounding. */
const LEAST_RANGE = 24
/** A picture with less transparency than this is a card with rounded corners, if anything is drawn on it. */
const CARD_CORNERS = 0.1

export interface Transparency {
  cover: Cover
  /** Where nearly all is opaque: the picture with its corners filled in. */
  card?: Pixels
}

/** Undefined for a picture that is equally opaque everywhere. */
export function transparencyOf({ width, height, data }: Pixels): Transparency | undefined {
  let differences = 0
  for (let i = 3, first = data[3]; i < data.length && differences === 0; i += 4) differences = data[i] ^ first
  if (differences === 0) return undefined

  const values = new Uint8Array(width * height)
  let least = 255
  let most = 0
  for (let i = 3; i < data.length; i += 4) {
    if (data[i] < least) least = data[i]
    if (data[i] > most) most = data[i]
  }
  if (most - least < LEAST_RANGE) return undefined
  let opaque = 0
  for (let i = 0, scale = 255 / (most - least); i < values.length; i++) {
    values[i] = (data[4 * i + 3] - least) * scale + 0.5
    opaque += values[i] >> 7
  }
  const cover = { width, height, values }
  if (opaque < (1 - CARD_CORNERS) * values.length) return { cover }

  const paper = 4 * values.indexOf(255)
  const filled = new Uint8Array(data)
  for (let i = 0; i < values.length; i++) if (values[i] < 128) filled.copyWithin(4 * i, paper, paper + 4)
  return { cover, card: { width, height, data: filled } }
}
