// The choice among the three functions of an outline, for the two methods that describe any of them.
import type { Picture } from '../../picture.ts'
import { centroidDistance, complexCoordinates, curvature } from '../common/signatures.ts'

export type Signature = 'distance' | 'curvature' | 'complex'

/** The window of equation 6, as a share of the outline. */
const WINDOW = 1 / 16

/** A real function of the points, near 1 on a circle. */
export function realFunction(points: Float64Array, signature: 'distance' | 'curvature'): Float64Array {
  if (signature === 'distance') return centroidDistance(points)
  const count = points.length / 2
  return curvature(points, Math.round(WINDOW * count)).map((turn) => (turn * count) / (2 * Math.PI))
}

/** Any of the three, as real and imaginary parts in turn. */
export function complexFunction(points: Float64Array, signature: Signature): Float64Array {
  if (signature === 'complex') return complexCoordinates(points)
  const values = realFunction(points, signature)
  return points.map((_, i) => (i & 1 ? 0 : values[i / 2]))
}

const partOf = (z: Float64Array, part: 0 | 1): Float64Array => z.filter((_, i) => (i & 1) === part)

const TITLES = { distance: 'Distance from the centre', curvature: 'Curvature', complex: 'x and y' }

export function functionPicture(points: Float64Array, signature: Signature): Picture {
  const z = complexFunction(points, signature)
  const series = signature === 'complex' ? [partOf(z, 0), partOf(z, 1)] : [partOf(z, 0)]
  return { title: `${TITLES[signature]} along the outline`, kind: 'plot', as: 'lines', series }
}
