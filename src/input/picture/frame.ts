import { Bitmap } from '../../outline/bitmap.ts'
import { boundsOf, signedArea } from '../../outline/measure.ts'
import { boundariesOf } from './cover.ts'
import { median } from './quantile.ts'

/** A frame's inner edge is straight for this share of a side; the object may touch the rest. */
const STRAIGHT = 0.6
/** A frame's inner edge strays from its line by this share of the side, plus a pixel. */
const WOBBLE = 0.006
/** Paper lies askew in a scanner by about five degrees at most. */
const SLOPE = 0.09
/** What is framed covers at least this share of the picture. Less is a flaw in a light, square object. */
const LEAST_CONTENT = 0.004
/** An object that touches the frame does so with less than this share of its outline... */
const CONTACT = 0.1
/** ...and reaches across at least this share of the picture both ways, which a notch in a light object does not. */
const SPAN = 0.6

/** A side of the picture: its length, the depth across, and the pixel at a place along it and a depth into it. */
type Side = [length: number, across: number, pixel: (along: number, depth: number) => [x: number, y: number]]

/** How deep a frame is at each place along a side, or undefined if there is none. */
function frameDepths(mask: Bitmap, [length, across, pixel]: Side): number[] | undefined {
  const depths = Array.from({ length }, (_, along) => {
    let depth = 0
    while (mask.has(...pixel(along, depth))) depth++
    return depth
  })
  const open = depths.flatMap((depth, along) => (depth < across / 3 ? [along] : []))
  if (open.length < Math.max(8, length / 2)) return undefined
  const [[a, depthA], [b, depthB]] = [open.slice(0, open.length >> 1), open.slice(open.length >> 1)].map((half) => [
    median(half),
    median(half.map((along) => depths[along])),
  ])
  const slope = (depthB - depthA) / (b - a)
  if (depthA + depthB === 0 || Math.abs(slope) > SLOPE) return undefined
  const line = (along: number) => Math.max(0, Math.round(depthA + slope * (along - a)))
  const wobble = 1 + WOBBLE * length
  if (open.filter((along) => Math.abs(depths[along] - line(along)) <= wobble).length < STRAIGHT * open.length) return
  return depths.map((depth, along) => (depth <= line(along) + wobble ? depth : line(along)))
}

/** The mask less a scanner's frame along one or more of its sides. Undefined if there is none, or nothing in it. */
export function withoutFrame(mask: Bitmap): Bitmap | undefined {
  const { width, height } = mask
  const sides: Side[] = [
    [width, height, (along, depth) => [along, depth]],
    [width, height, (along, depth) => [along, height - 1 - depth]],
    [height, width, (along, depth) => [depth, along]],
    [height, width, (along, depth) => [width - 1 - depth, along]],
  ]
  const frame = new Bitmap(width, height)
  for (const side of sides) {
    frameDepths(mask, side)?.forEach((depth, along) => {
      for (let d = 0; d < depth; d++) frame.set(...side[2](along, d))
    })
  }
  if (frame.bits.every((word) => word === 0)) return undefined
  const content = new Bitmap(width, height)
  content.bits.set(mask.bits.map((word, i) => word & ~frame.bits[i]))
  return isFramed(content, frame) ? content : undefined
}

/** Whether much of the content stands on its own, and is not just the dents in a light object. */
function isFramed(content: Bitmap, frame: Bitmap): boolean {
  const { width, height } = content
  const isBeyond = (x: number, y: number) => x >>> 0 >= width || y >>> 0 >= height || frame.has(x, y)
  let standing = 0
  let attached = 0
  for (const corners of boundariesOf(content)) {
    const ring = Float64Array.from(corners)
    let contact = 0
    for (let i = 0; i < ring.length; i += 2) {
      contact += +(isBeyond(ring[i], ring[i + 1]) || isBeyond(ring[i] - 1, ring[i + 1] - 1))
    }
    const { left, top, right, bottom } = boundsOf([ring])
    const spans = right - left > SPAN * width && bottom - top > SPAN * height
    if (contact === 0 || (spans && contact < (CONTACT * ring.length) / 2)) standing += Math.max(0, signedArea(ring))
    else attached += Math.max(0, signedArea(ring))
  }
  return standing > LEAST_CONTENT * width * height && 3 * standing > attached
}
