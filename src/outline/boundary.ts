import type { Bitmap } from './bitmap.ts'

/**
 * Boundary following (Levner, appendix B.1), along the cracks between pixels. Starts on the top edge of the set pixel
 * (x, y), whose upper neighbour must be clear, and keeps the set pixels on its right: clockwise round an object,
 * anticlockwise round a hole. Pixels that touch at a corner are one object. Returns the 4-connected corners, as x, y.
 */
export function followBoundary(bitmap: Pick<Bitmap, 'has'>, startX: number, startY: number): number[] {
  const corners: number[] = []
  let x = startX
  let y = startY
  let dx = 1
  let dy = 0
  do {
    corners.push(x, y)
    x += dx
    y += dy
    const heading = dx
    if (bitmap.has(x + ((dx + dy - 1) >> 1), y + ((dy - dx - 1) >> 1))) {
      dx = dy
      dy = -heading | 0
    } else if (!bitmap.has(x + ((dx - dy - 1) >> 1), y + ((dy + dx - 1) >> 1))) {
      dx = -dy | 0
      dy = heading
    }
  } while (x !== startX || y !== startY || dx !== 1)
  return corners
}

/** The ring through the middle of each crack, which is nearer to the true edge than the corners are. */
export function crackMidpoints(corners: readonly number[]): Float64Array {
  const ring = new Float64Array(corners.length)
  for (let i = 0; i < ring.length; i++) ring[i] = (corners[i] + corners[i + 2 < ring.length ? i + 2 : i & 1]) / 2
  return ring
}

/** The outside of the topmost object. The picture must not be empty. */
export function outerRing(bitmap: Bitmap): Float64Array {
  const index = bitmap.bits.findIndex((word) => word !== 0)
  const word = bitmap.bits[index]
  const x = (index % bitmap.stride) * 32 + 31 - Math.clz32(word & -word)
  return crackMidpoints(followBoundary(bitmap, x, Math.floor(index / bitmap.stride)))
}
