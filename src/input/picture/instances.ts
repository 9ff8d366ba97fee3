import { Bitmap } from '../../outline/bitmap.ts'
import { crackMidpoints, followBoundary } from '../../outline/boundary.ts'
import type { Instances } from '../../raster/values.ts'
import { objectsOf } from '../objects.ts'
import { areaOf, type Piece, piecesOf } from '../pieces.ts'
import { markFollowed, SHORTEST_RING } from './cover.ts'

/** What lies in front may cut an instance in two. Values with more objects than this, on average, are classes. */
const MOST_FRAGMENTS = 2

/** The objects of a mask of instances, the largest first, in its own pixels. */
export function instancesIn(instances: Instances): Piece[][] {
  const values = [...ringsByValue(instances).values()].map((rings) => piecesOf(rings))
  const separate = values.flatMap(objectsOf)
  return (separate.length > MOST_FRAGMENTS * values.length ? separate : values).sort((a, b) => areaOf(b) - areaOf(a))
}

function ringsByValue({ width, height, background, at }: Instances): Map<number, Float64Array[]> {
  const rings = new Map<number, Float64Array[]>()
  const followed = new Bitmap(width, height)
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      const value = at(i)
      if (!(value > background) || (y > 0 && at(i - width) === value) || followed.has(x, y)) continue
      const has = (column: number, row: number) =>
        column >>> 0 < width && row >>> 0 < height && at(row * width + column) === value
      const corners = followBoundary({ has }, x, y)
      markFollowed(followed, corners)
      if (corners.length <= 2 * SHORTEST_RING) continue
      if (!rings.has(value)) rings.set(value, [])
      rings.get(value)!.push(crackMidpoints(corners))
    }
  }
  return rings
}
