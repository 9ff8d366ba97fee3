import type { Bitmap } from '../../outline/bitmap.ts'
import { areaOf, piecesOf } from '../pieces.ts'
import { boundariesOf, complement } from './cover.ts'

/** A tone that holds this share of the border is the background, whatever else. */
const WHOLE_BORDER = 0.97
/** A background that a tightly cropped object cuts up still holds about this share. */
const AMPLE_BORDER = 0.25
/** Remoteness differs by a third at most; this gives it the range of the other two cues. */
const REMOTENESS_WEIGHT = 3
/** Remoteness is sampled on a grid of this many steps each way. */
const GRID = 24

/** The share of the picture's outermost pixels that are set. */
export function borderShare(mask: Bitmap): number {
  const { width, height } = mask
  let count = 0
  for (let x = 0; x < width; x++) count += +mask.has(x, 0) + +mask.has(x, height - 1)
  for (let y = 0; y < height; y++) count += +mask.has(0, y) + +mask.has(width - 1, y)
  return count / (2 * (width + height))
}

/** The share of the set pixels that lie against the border, cut off from the largest piece. */
function fragmentation(mask: Bitmap): number {
  const pieces = piecesOf(boundariesOf(mask).map((corners) => Float64Array.from(corners)))
  const cutOff = pieces
    .slice(1)
    .filter(
      ({ bounds: { left, top, right, bottom } }) =>
        left === 0 || top === 0 || right === mask.width || bottom === mask.height,
    )
  return areaOf(cutOff) / (areaOf(pieces) || 1)
}

/** The mean squared distance of the set pixels from the middle: 0 there, and 1 in a corner. */
function remoteness(mask: Bitmap): number {
  let count = 0
  let sum = 0
  for (let row = 0; row <= GRID; row++) {
    for (let column = 0; column <= GRID; column++) {
      if (!mask.has(Math.round((column * (mask.width - 1)) / GRID), Math.round((row * (mask.height - 1)) / GRID)))
        continue
      count++
      sum += 2 * ((column / GRID - 0.5) ** 2 + (row / GRID - 0.5) ** 2)
    }
  }
  return count > 0 ? sum / count : 0.5
}

/**
 * Whether the set pixels, rather than the rest, are the object. An object keeps off the border, holds together and
 * lies in the middle. One that is cropped tight may fail the first test, but then it cuts the background to pieces.
 */
export function isObject(mask: Bitmap): boolean {
  const share = borderShare(mask)
  if (Math.max(share, 1 - share) >= WHOLE_BORDER) return share < 0.5
  const other = complement(mask)
  const central = REMOTENESS_WEIGHT * (remoteness(other) - remoteness(mask))
  // Several objects that just touch the border are in pieces too, but hold little of it.
  const broken = (tone: Bitmap, held: number) => 2 * Math.min(1, held / AMPLE_BORDER) * fragmentation(tone)
  return 1 - 2 * share + broken(other, 1 - share) - broken(mask, share) + central >= 0
}
