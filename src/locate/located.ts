import { chain, invert, transformPath, transformPoint } from '../outline/matrix.ts'
import { norm, ringContains } from '../outline/measure.ts'
import type { Matrix } from '../types.ts'
import type { Pairs } from './pairing.ts'
import { matrixOf, type Placement } from './placement.ts'
import type { Samples } from './samples.ts'
import type { Template } from './template.ts'

/** A find in the input's own coordinates, whichever edges it was made on. */
export interface Located {
  slot: number
  score: number
  visible: number
  /** The size of the pixels that it was fitted in. */
  grain: number
  template: Template
  placement: Placement
  /** From the template's units. */
  matrix: Matrix
  /** x, y and the unit tangent's x, y of points along its lines, whether each was seen, and where each line ends. */
  points: Float32Array
  isSeen: Uint8Array
  ends: number[]
  /** How near an edge had to lie for a point to be seen. */
  tolerance: number
  /** Between points. */
  step: number
  seenLength: number
}

interface Paired {
  template: Template
  placement: Placement
  samples: Samples
  pairing: Pairs
  tolerance: number
}

/** A placement in other coordinates, which differ by a shift and a zoom. */
export function moved<P extends Placement>(placement: P, matrix: Matrix): P {
  const [x, y] = transformPoint(matrix, placement.x, placement.y)
  return { ...placement, x, y, radius: placement.radius * matrix[0], swell: placement.swell * matrix[0] }
}

export function locatedOf(
  { template, placement, samples, pairing: { count, placed, gaps }, tolerance }: Paired,
  toSource: Matrix,
  verdict: Pick<Located, 'slot' | 'score' | 'visible' | 'grain'>,
): Located {
  const [zoomX, , , zoomY, left, top] = toSource
  const points = placed.slice(0, 4 * count)
  const isSeen = new Uint8Array(count)
  const step = samples.step * placement.radius * zoomX
  let seen = 0
  for (let i = 0; i < count; i++) {
    points[4 * i] = points[4 * i] * zoomX + left
    points[4 * i + 1] = points[4 * i + 1] * zoomY + top
    seen += isSeen[i] = +(gaps[i] < tolerance)
  }
  return {
    ...verdict,
    template,
    placement: moved(placement, toSource),
    matrix: chain(matrixOf(placement), toSource),
    points,
    isSeen,
    ends: samples.ends,
    tolerance: tolerance * zoomX,
    step,
    seenLength: seen * step,
  }
}

/** For each of these points, as x, y: 1 if it lies in the find. */
export function covered({ template, matrix }: Located, points: Float64Array): Uint8Array {
  const inUnits = transformPath(invert(matrix), points)
  const inside = new Uint8Array(points.length / 2)
  for (const ring of template.rings) {
    for (let i = 0; i < inside.length; i++) {
      if (norm(inUnits[2 * i], inUnits[2 * i + 1]) < Math.SQRT2)
        inside[i] ^= +ringContains(ring, inUnits[2 * i], inUnits[2 * i + 1])
    }
  }
  return inside
}
