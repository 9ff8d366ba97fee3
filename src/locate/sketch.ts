// What the page draws of a search, in the input's own coordinates.
import type { Content } from '../input/read-shape.ts'
import { toOutline } from '../outline/figure.ts'
import { transformPath } from '../outline/matrix.ts'
import { looped } from '../outline/resample.ts'
import { simplify } from '../outline/simplify.ts'
import type { Box, Outline, Point } from '../types.ts'
import type { Outcome } from './locate.ts'
import type { Located } from './located.ts'
import type { Peak } from './peaks.ts'

export interface Sketch {
  /** The area that was searched. */
  box: Box
  /** False for geometry. */
  isPicture: boolean
  /** Geometry's own lines; none for a picture. */
  edges: Outline
  /** The objects that the finds leave out. */
  uncounted: Outline[]
  /** Over that area, row by row: from 0 to 1, the best support for any shape with its centre there. */
  votes: { values: Float32Array; columns: number; rows: number }
}

/** A find's outline, as strokes. */
export interface Parts {
  seen: Outline
  hidden: Outline
}

/** Cells along the longer side of the map, and the width in cells of the Gaussian that a peak is drawn as. */
const CELLS = 256
const SIGMA = 2.5
const REACH = 3 * SIGMA
/** As a share of the width: a change that does not show. */
const UNNOTICED = 0.0005

export function sketchOf(content: Content, { scene, peaks }: Outcome, left: Float64Array[]): Sketch {
  const isPicture = !('figure' in content)
  const { width, height, matrix } = isPicture ? content.source : { ...scene!, matrix: scene!.toSource }
  const zoom = isPicture ? 1 : matrix[0]
  const box = { x: matrix[4], y: matrix[5], width: zoom * width, height: zoom * height }
  const paths = (isPicture ? [] : scene!.curves).map(({ points, closed }) =>
    simplify(transformPath(matrix, closed ? looped(points) : points), UNNOTICED * box.width),
  )
  const uncounted = left.map((ring) => toOutline({ kind: 'rings', paths: [simplify(ring, UNNOTICED * box.width)] }))
  return { box, isPicture, uncounted, edges: toOutline({ kind: 'strokes', paths }), votes: voteMap(box, peaks()) }
}

function voteMap({ x: left, y: upper, width, height }: Box, peaks: Peak[]): Sketch['votes'] {
  const best = peaks.reduce((most, { support }) => Math.max(most, support), 0)
  const [columns, rows] = [width, height].map((side) => Math.ceil((CELLS * side) / Math.max(width, height)))
  const values = new Float32Array(columns * rows)
  for (const peak of peaks) {
    const [x, y] = [((peak.x - left) * columns) / width - 0.5, ((peak.y - upper) * rows) / height - 0.5]
    const top = peak.support / best
    for (let row = Math.max(0, Math.ceil(y - REACH)); row < Math.min(rows, y + REACH); row++) {
      for (let column = Math.max(0, Math.ceil(x - REACH)); column < Math.min(columns, x + REACH); column++) {
        const value = top * Math.exp(-((column - x) ** 2 + (row - y) ** 2) / (2 * SIGMA ** 2))
        values[row * columns + column] = Math.max(values[row * columns + column], value)
      }
    }
  }
  return { values, columns, rows }
}

export function partsOf({ points, isSeen, ends, step }: Located): Parts {
  const seen: Point[][] = []
  const hidden: Point[][] = []
  const pointAt = (i: number): Point => [points[4 * i], points[4 * i + 1]]
  ends.forEach((end, line) => {
    const first = ends[line - 1] ?? 0
    const isClosed =
      Math.hypot(points[4 * first] - points[4 * end - 4], points[4 * first + 1] - points[4 * end - 3]) < 2 * step
    for (let i = first, last: Point[][] | undefined; i < (isClosed ? end : end - 1); i++) {
      const strokes = isSeen[i] ? seen : hidden
      if (strokes !== last) strokes.push([pointAt(i)])
      strokes.at(-1)!.push(pointAt(i + 1 < end ? i + 1 : first))
      last = strokes
    }
  })
  return { seen: { strokes: seen }, hidden: { strokes: hidden } }
}
