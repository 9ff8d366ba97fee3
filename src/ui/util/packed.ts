import type { Outline, Point } from '../../index.ts'
import { pathsOf } from './outline-path.ts'

type Flat = Float32Array | Float64Array

/** An outline in flat arrays, which are several times smaller to hold and quicker to store than lists of points. */
export type Packed = { rings: Flat[] } | { strokes: Flat[] }

/** Single precision is ample for pixels, but not for map coordinates. */
export function pack(outline: Outline, isInPixels: boolean): Packed {
  const paths = pathsOf(outline).map((path) => {
    const flat = new (isInPixels ? Float32Array : Float64Array)(2 * path.length)
    path.forEach(([x, y], i) => {
      flat[2 * i] = x
      flat[2 * i + 1] = y
    })
    return flat
  })
  return 'rings' in outline ? { rings: paths } : { strokes: paths }
}

const pointsOf = (flat: Flat) =>
  Array.from({ length: flat.length / 2 }, (_, i): Point => [flat[2 * i], flat[2 * i + 1]])

export const unpack = (packed: Packed): Outline =>
  'rings' in packed ? { rings: packed.rings.map(pointsOf) } : { strokes: packed.strokes.map(pointsOf) }
