import { norm } from '../../outline/measure.ts'
import type { Pixels } from '../../types.ts'
import type { Piece } from '../pieces.ts'
import { borderContact, isSurroundings } from './border.ts'
import { brightness } from './contrast.ts'
import { difference } from './tones.ts'
import type { View } from './view.ts'

/** Across an edge, the colour changes by this share of the brightness within this many pixels either way. */
const EDGE = 0.08
const REACH = 2
/** An edge that closes is there for this share of the outline, or this if edges alone gave the outline. */
const CLOSED = 0.9
const CLOSED_BY_EDGES = 0.96
/** A plain background varies by less than this share of the objects' contrast. */
const CLUTTER = 0.08

/** Why the outline of a photo's subject may be wrong, if it may. A wrist or a stalk that leaves the picture is usual. */
export function doubtAbout(subject: Piece, { pixels, photo, isByEdges }: View): string | undefined {
  if (isSurroundings(subject, pixels)) {
    return 'Nothing lies clear of the border, so the outline may be of the background or a shadow.'
  }
  if (isByEdges && borderContact(subject, pixels) > 0)
    return 'The object runs off the picture, so its outline is not whole.'
  if (photo!.clutter > CLUTTER) {
    return 'The background is not plain, so the outline may be of something else.'
  }
  if (edgeShare(subject.rings[0], pixels) < (isByEdges ? CLOSED_BY_EDGES : CLOSED)) {
    return 'The edge of the object does not close, so its outline may follow a shadow or a reflection.'
  }
}

/** The share of a ring, away from the border, that runs along an edge. */
function edgeShare(ring: Float64Array, { width, height, data }: Pixels): number {
  let [seen, sharp] = [0, 0]
  for (let i = 0; i + 8 < ring.length; i += 2) {
    const [dx, dy] = [ring[i + 8] - ring[i], ring[i + 9] - ring[i + 1]]
    const [x, y, step] = [ring[i + 4], ring[i + 5], REACH / norm(dx, dy)]
    if (!(Math.min(x, y, width - x, height - y) > REACH && step < Infinity)) continue
    const [here, out, within] = [0, step, -step].map(
      (by) => 4 * (Math.floor(y - by * dx) * width + Math.floor(x + by * dy)),
    )
    const change = Math.max(difference(data, out, data, within), difference(data, out, data, here))
    seen++
    sharp += +(change > EDGE * brightness(data, here))
  }
  return seen > 0 ? sharp / seen : 1
}
