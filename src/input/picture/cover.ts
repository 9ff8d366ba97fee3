import { Bitmap } from '../../outline/bitmap.ts'
import { followBoundary } from '../../outline/boundary.ts'
import { withScratch } from '../../raster/scratch.ts'

/** How much of each pixel is covered, from 0 to 255: by the object or, for a light one, by the background. */
export interface Cover {
  width: number
  height: number
  values: Uint8Array
}

export const valueAt = ({ width, values }: Cover, x: number, y: number): number => values[y * width + x]

/** The pixels that are not set. */
export function complement({ width, height, stride, bits }: Bitmap): Bitmap {
  const rest = new Bitmap(width, height)
  for (let i = 0; i < bits.length; i++) rest.bits[i] = ~bits[i]
  for (let i = stride - 1; i < bits.length; i += stride) rest.bits[i] &= -1 >>> (32 * stride - width)
  return rest
}

export function without(mask: Bitmap, removed: Bitmap | undefined): Bitmap {
  if (!removed) return mask
  const rest = new Bitmap(mask.width, mask.height)
  for (let i = 0; i < rest.bits.length; i++) rest.bits[i] = mask.bits[i] & ~removed.bits[i]
  return rest
}

/** The pixels above `level`. */
export function maskOf({ width, height, values }: Cover, level: number): Bitmap {
  const mask = new Bitmap(width, height)
  const bytes = new Uint8Array(mask.bits.buffer)
  withScratch((heap) => {
    const bits = heap.reserve(bytes.length)
    heap.routines.bitsAbove(heap.put(values), bits, width, height, Math.floor(level))
    bytes.set(heap.bytes(bits, bytes.length))
  })
  return mask
}

/** A boundary this short, in pixel sides, goes round three pixels at most. */
export const SHORTEST_RING = 8

/** Every boundary in a mask, as the corners between its pixels, but for those round a few pixels. */
export function boundariesOf(mask: Bitmap): number[][] {
  const { bits, stride } = mask
  const followed = new Bitmap(mask.width, mask.height)
  const boundaries: number[][] = []
  for (let i = 0; i < bits.length; i++) {
    const topEdges = bits[i] & ~(i < stride ? 0 : bits[i - stride])
    for (let left; (left = topEdges & ~followed.bits[i]) !== 0;) {
      const corners = followBoundary(mask, (i % stride) * 32 + 31 - Math.clz32(left & -left), Math.floor(i / stride))
      markFollowed(followed, corners)
      if (corners.length > 2 * SHORTEST_RING) boundaries.push(corners)
    }
  }
  return boundaries
}

/** Sets the pixels whose top edges a boundary runs along, so that it is not started from them again. */
export function markFollowed(followed: Bitmap, corners: readonly number[]): void {
  for (let c = 0; c < corners.length; c += 2) {
    if (corners[c + 2 < corners.length ? c + 2 : 0] > corners[c]) followed.set(corners[c], corners[c + 1])
  }
}

/** A boundary as a ring through the places, between pixel centres, where the cover passes `level`. */
export function levelRing<Source extends { width: number; height: number }>(
  source: Source,
  coverAt: (source: Source, x: number, y: number) => number,
  level: number,
  corners: readonly number[],
): Float64Array {
  const { width, height } = source
  const ring = new Float64Array(corners.length)
  for (let i = 0; i < corners.length; i += 2) {
    const next = i + 2 < corners.length ? i + 2 : 0
    const dx = corners[next] - corners[i]
    const dy = corners[next + 1] - corners[i + 1]
    // The object is on the right, so (dy, −dx) leads out of it.
    const x = corners[i] + ((dx - dy - 1) >> 1)
    const y = corners[i + 1] + ((dy + dx - 1) >> 1)
    const inside = coverAt(source, x, y)
    const outside = (x + dy) >>> 0 < width && (y - dx) >>> 0 < height ? coverAt(source, x + dy, y - dx) : inside
    const out = inside > level !== outside > level ? (inside - level) / (inside - outside) : 0.5
    ring[i] = x + 0.5 + out * dy
    ring[i + 1] = y + 0.5 - out * dx
  }
  return ring
}
