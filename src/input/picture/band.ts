import { Bitmap } from '../../outline/bitmap.ts'
import type { Bounds } from '../../outline/measure.ts'
import type { Pixels } from '../../types.ts'
import { ringsOf } from '../pieces.ts'
import type { View } from './view.ts'

/** The pixels of a working copy, here called blocks, that an edge may pass through. */
export interface Band {
  /** Mostly in order along the outlines. */
  blocks: number[]
  /** For each pixel that is among them, its place. */
  numbers: Int32Array
  /** Round them all, with a block to spare. */
  bounds: Bounds
  /** For each block: the background beside it, as RGB, or as its alpha three times. */
  grounds: Int32Array
  /** For each block: how far from that the object beside it is, or 0 where it is thin. */
  contrasts: Float32Array
  isInside(n: number): boolean
}

const [OUTSIDE, INSIDE, EDGE] = [0, 1, 2]
/** A block whose cover is this far from both 0 and 255 may hold a hair or a crack. */
const PARTLY = 24
/** The colours on either side of an edge are taken within this many blocks. */
const REACH = 2

/** A band in the making. */
interface Marks extends Pick<Band, 'blocks' | 'numbers' | 'bounds'> {
  width: number
  height: number
  /** The cover. */
  values: Uint8Array
  sides: Uint8Array
}

export function bandOf({ pieces, cover, photo, pixels, byAlpha }: View): Band {
  const { width, height, values } = cover
  const rings = ringsOf(pieces)
  const inside = new Bitmap(width + 1, height).fill(rings)
  const sides = new Uint8Array(width * height)
  const blocks: number[] = []
  const numbers = new Int32Array(width * height)
  const bounds = { left: width, top: height, right: 0, bottom: 0 }
  const marks = { width, height, values, sides, blocks, numbers, bounds }
  for (const ring of rings) markAlong(marks, ring)
  // What varies within a photographed object is its surface.
  for (const piece of pieces) markWithin(marks, piece.bounds, inside, !photo)
  markHairs(marks)
  const grounds = new Int32Array(3 * blocks.length)
  const contrasts = new Float32Array(blocks.length)
  findColours(marks, pixels.data, byAlpha ? 3 : 0, byAlpha ? 0 : 1, grounds, contrasts)
  const isInside = (n: number) => inside.has(blocks[n] % width, Math.floor(blocks[n] / width))
  return { blocks, numbers, bounds, isInside, grounds, contrasts }
}

const isPartial = (value: number) => value > PARTLY && value < 255 - PARTLY

function mark({ width, height, sides, blocks, numbers, bounds }: Marks, x: number, y: number): void {
  if (x >>> 0 >= width || y >>> 0 >= height || sides[y * width + x] === EDGE) return
  sides[y * width + x] = EDGE
  numbers[y * width + x] = blocks.push(y * width + x) - 1
  bounds.left = Math.min(bounds.left, Math.max(0, x - 1))
  bounds.top = Math.min(bounds.top, Math.max(0, y - 1))
  bounds.right = Math.max(bounds.right, Math.min(width, x + 2))
  bounds.bottom = Math.max(bounds.bottom, Math.min(height, y + 2))
}

function markAlong(marks: Marks, ring: Float64Array): void {
  for (let i = 0; i < ring.length; i += 2) {
    const x = Math.round(ring[i]) | 0
    const y = Math.round(ring[i + 1]) | 0
    for (let corner = 0; corner < 4; corner++) mark(marks, x - (corner & 1), y - (corner >> 1))
  }
}

function markWithin(marks: Marks, { left, top, right, bottom }: Bounds, inside: Bitmap, mayCrack: boolean): void {
  const { width, values, sides } = marks
  for (let y = top | 0; y < bottom; y++) {
    for (let x = left | 0, i = y * width + x; x < right; x++, i++) {
      if (sides[i] === EDGE || !inside.has(x, y)) continue
      if (mayCrack && isPartial(values[i])) mark(marks, x, y)
      else sides[i] = INSIDE
    }
  }
}

/** Follows partly covered blocks out from the band, as far as they lead. */
function markHairs(marks: Marks): void {
  const { width, values, sides, blocks } = marks
  for (let n = 0; n < blocks.length; n++) {
    const block = blocks[n]
    if (!isPartial(values[block])) continue
    const y = (block / width) | 0
    const x = block - y * width
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const next = block + dy * width + dx
        if (sides[next] === OUTSIDE && isPartial(values[next])) mark(marks, x + dx, y + dy)
      }
    }
  }
}

/** Three sums and a count, for `OUTSIDE` and for `INSIDE`. */
const sums = new Int32Array(8)

/** Fills in the colours beside each block. A pixel's three values start at its byte `first`, and lie `step` apart. */
function findColours(
  { width, height, blocks, sides }: Marks,
  data: Pixels['data'],
  first: number,
  step: number,
  grounds: Int32Array,
  contrasts: Float32Array,
): void {
  for (let n = 0, lastColumn = -2, lastRow = -2; n < blocks.length; n++) {
    const column = blocks[n] % width
    const row = (blocks[n] - column) / width
    if (Math.abs(column - lastColumn) <= 1 && Math.abs(row - lastRow) <= 1) {
      // Neighbours see much the same.
      for (let i = 3 * n; i < 3 * n + 3; i++) grounds[i] = grounds[i - 3]
      contrasts[n] = contrasts[n - 1]
      continue
    }
    lastColumn = column
    lastRow = row
    const left = Math.max(0, column - REACH)
    const right = Math.min(width - 1, column + REACH)
    for (let i = 0; i < 8; i++) sums[i] = 0
    for (let y = Math.max(0, row - REACH), end = Math.min(height - 1, row + REACH); y <= end; y++) {
      for (let i = y * width + left, last = y * width + right; i <= last; i++) {
        const at = 4 * sides[i]
        if (at === 4 * EDGE) continue
        sums[at] += data[4 * i + first]
        sums[at + 1] += data[4 * i + first + step]
        sums[at + 2] += data[4 * i + first + 2 * step]
        sums[at + 3]++
      }
    }
    let squared = 0
    for (let c = 0, i = 3 * n; c < 3; c++, i++) {
      // In a narrow gap, the background is that of the block before.
      grounds[i] = sums[3] > 0 ? sums[c] / sums[3] + 0.5 : n > 0 ? grounds[i - 3] : data[first + c * step]
      if (sums[7] > 0) squared += (sums[4 + c] / sums[7] - grounds[i]) ** 2
    }
    contrasts[n] = Math.sqrt(squared)
  }
}
