import { Bitmap } from '../../outline/bitmap.ts'
import { boundsOf, signedArea } from '../../outline/measure.ts'
import { boundariesOf, without } from './cover.ts'
import { isRectangle } from './rectangle.ts'
import { median } from '../../raster/quantile.ts'

/** A frame's inner edge is straight for this share of a side; the object may touch the rest. */
const STRAIGHT = 0.6
/** It falls short of that line for at most this share: what tapers off at the ends is the foot of an object. */
const SHORT = 0.1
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
const FILLED = 0.8

/** Places along a side at which a frame is looked for. */
const PROBES = 64

/** A side of the picture: where it starts, the step along it and the step into the picture. */
interface Side {
  x: number
  y: number
  along: [dx: number, dy: number]
  inward: [dx: number, dy: number]
}

/** How many set pixels lead in from a place along a side. */
function depthAt(mask: Bitmap, { x, y, along, inward }: Side, t: number, deepest: number): number {
  const column = x + t * along[0]
  const row = y + t * along[1]
  let depth = 0
  while (depth < deepest && mask.has(column + depth * inward[0], row + depth * inward[1])) depth++
  return depth
}

/** Marks the frame along one side, if the set pixels there end in a straight line. */
function markFrame(mask: Bitmap, side: Side, frame: Bitmap): boolean {
  const [[ax, ay], [ix, iy]] = [side.along, side.inward]
  const length = ax ? mask.width : mask.height
  const deepest = (ax ? mask.height : mask.width) / 3
  const probes = Array.from({ length: PROBES }, (_, i) => Math.floor(((i + 0.5) * length) / PROBES))
  const open = probes.map((t) => ({ t, depth: depthAt(mask, side, t, deepest) })).filter(({ depth }) => depth < deepest)
  if (open.length < PROBES / 2) return false
  const [a, b] = [open.slice(0, open.length >> 1), open.slice(open.length >> 1)].map((half) => ({
    t: median(half.map(({ t }) => t)),
    depth: median(half.map(({ depth }) => depth)),
  }))
  const slope = (b.depth - a.depth) / (b.t - a.t)
  const line = (t: number) => Math.max(0, Math.round(a.depth + slope * (t - a.t)))
  const wobble = 1 + WOBBLE * length
  const straight = open.filter(({ t, depth }) => Math.abs(depth - line(t)) <= wobble)
  const short = open.filter(({ t, depth }) => depth < line(t) - wobble)
  if (a.depth + b.depth === 0 || !(Math.abs(slope) <= SLOPE)) return false
  if (straight.length < STRAIGHT * open.length || short.length > SHORT * PROBES) return false

  for (let t = 0; t < length; t++) {
    const depth = depthAt(mask, side, t, deepest)
    const end = depth <= line(t) + wobble ? depth : line(t)
    for (let d = 0; d < end; d++) frame.set(side.x + t * ax + d * ix, side.y + t * ay + d * iy)
  }
  return true
}

/** The set pixels that are a scanner's frame along one or more sides. Undefined if none are, or it is empty. */
export function scannerFrame(mask: Bitmap): Bitmap | undefined {
  const { width, height } = mask
  const sides: Side[] = [
    { x: 0, y: 0, along: [1, 0], inward: [0, 1] },
    { x: 0, y: height - 1, along: [1, 0], inward: [0, -1] },
    { x: 0, y: 0, along: [0, 1], inward: [1, 0] },
    { x: width - 1, y: 0, along: [0, 1], inward: [-1, 0] },
  ]
  const frame = new Bitmap(width, height)
  if (sides.filter((side) => markFrame(mask, side, frame)).length === 0) return undefined
  return isFramed(without(mask, frame), frame) ? frame : undefined
}

/** Whether most of the content stands on its own, and is not just the dents in a light object. */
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
    // A dark rectangle that fills the frame is the background again, behind a light line.
    if (right - left > FILLED * width && bottom - top > FILLED * height && isRectangle(ring)) return false
    const spans = right - left > SPAN * width && bottom - top > SPAN * height
    if (contact === 0 || (spans && contact < (CONTACT * ring.length) / 2)) standing += Math.max(0, signedArea(ring))
    else attached += Math.max(0, signedArea(ring))
  }
  return standing > LEAST_CONTENT * width * height && standing > attached
}
