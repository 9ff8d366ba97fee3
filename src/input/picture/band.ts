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

export function bandOf(view: View): Band {
  const { pieces, cover, photo } = view
  const { width, height, values } = cover
  const rings = ringsOf(pieces)
  const inside = new Bitmap(width + 1, height).fill(rings)
  const sides = new Uint8Array(width * height)
  const blocks: number[] = []
  const numbers = new Int32Array(width * height)
  const bounds = { left: width, top: height, right: 0, bottom: 0 }
  function mark(x: number, y: number): void {
    if (x >>> 0 >= width || y >>> 0 >= height || sides[y * width + x] === EDGE) return
    sides[y * width + x] = EDGE
    numbers[y * width + x] = blocks.push(y * width + x) - 1
    bounds.left = Math.min(bounds.left, Math.max(0, x - 1))
    bounds.top = Math.min(bounds.top, Math.max(0, y - 1))
    bounds.right = Math.max(bounds.right, Math.min(width, x + 2))
    bounds.bottom = Math.max(bounds.bottom, Math.min(height, y + 2))
  }
  const isPartial = (i: number) => values[i] > PARTLY && values[i] < 255 - PARTLY

  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2) {
      const x = Math.round(ring[i])
      const y = Math.round(ring[i + 1])
      for (let corner = 0; corner < 4; corner++) mark(x - (corner & 1), y - (corner >> 1))
    }
  }
  for (const {
    bounds: { left, top, right, bottom },
  } of pieces) {
    for (let y = Math.floor(top); y < bottom; y++) {
      for (let x = Math.floor(left), i = y * width + x; x < right; x++, i++) {
        if (sides[i] === EDGE || !inside.has(x, y)) continue
        // What varies within a photographed object is its surface.
        if (!photo && isPartial(i)) mark(x, y)
        else sides[i] = INSIDE
      }
    }
  }
  for (const block of blocks) {
    if (!isPartial(block)) continue
    const x = block % width
    const y = (block - x) / width
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const next = block + dy * width + dx
        if (sides[next] === OUTSIDE && isPartial(next)) mark(x + dx, y + dy)
      }
    }
  }
  const isInside = (n: number) => inside.has(blocks[n] % width, Math.floor(blocks[n] / width))
  const { grounds, contrasts } = coloursBeside(view.pixels, Boolean(view.byAlpha), blocks, sides)
  return { blocks, numbers, bounds, isInside, grounds, contrasts }
}

function coloursBeside({ width, height, data }: Pixels, byAlpha: boolean, blocks: number[], sides: Uint8Array) {
  const grounds = new Int32Array(3 * blocks.length)
  const contrasts = new Float32Array(blocks.length)
  const [first, step] = byAlpha ? [3, 0] : [0, 1]
  /** Three sums and a count, for `OUTSIDE` and for `INSIDE`. */
  const sums = new Int32Array(8)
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
  return { grounds, contrasts }
}
