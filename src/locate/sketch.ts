// What the page draws of a search, in the input's own coordinates.
import { toOutline } from '../outline/figure.ts'
import { transformPath, transformPoint } from '../outline/matrix.ts'
import { looped } from '../outline/resample.ts'
import { simplify } from '../outline/simplify.ts'
import type { Outline, Point } from '../types.ts'
import type { View } from './evidence.ts'
import type { Peak } from './peaks.ts'
import type { Scene } from './scene.ts'

export interface Sketch {
  /** The area that was searched. */
  box: { x: number; y: number; width: number; height: number }
  /** False for geometry. */
  isPicture: boolean
  /** The boundaries that were found in it. */
  edges: Outline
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
/** In pixels: a change that does not show. */
const UNNOTICED = 0.3

export function sketchOf(scene: Scene, peaks: Peak[]): Sketch {
  const { width, height, toSource, curves } = scene
  const [x, y] = transformPoint(toSource, 0, 0)
  const paths = curves.map(({ points, closed }) =>
    transformPath(toSource, simplify(closed ? looped(points) : points, UNNOTICED)),
  )
  return {
    box: { x, y, width: width * toSource[0], height: height * toSource[3] },
    isPicture: scene.isCropped,
    edges: toOutline({ kind: 'strokes', paths }),
    votes: voteMap(scene, peaks),
  }
}

/** The best supported peak comes first. */
function voteMap({ width, height }: Scene, peaks: Peak[]): Sketch['votes'] {
  const [columns, rows] = [width, height].map((side) => Math.ceil((CELLS * side) / Math.max(width, height)))
  const values = new Float32Array(columns * rows)
  for (const peak of peaks) {
    const [x, y] = [(peak.x * columns) / width - 0.5, (peak.y * rows) / height - 0.5]
    const top = peak.support / peaks[0].support
    for (let row = Math.max(0, Math.ceil(y - REACH)); row < Math.min(rows, y + REACH); row++) {
      for (let column = Math.max(0, Math.ceil(x - REACH)); column < Math.min(columns, x + REACH); column++) {
        const value = top * Math.exp(-((column - x) ** 2 + (row - y) ** 2) / (2 * SIGMA ** 2))
        values[row * columns + column] = Math.max(values[row * columns + column], value)
      }
    }
  }
  return { values, columns, rows }
}

export function partsOf({ toSource }: Scene, { samples, pairing: { placed, gaps }, tolerance }: View): Parts {
  const seen: Point[][] = []
  const hidden: Point[][] = []
  const pointAt = (i: number) => transformPoint(toSource, placed[4 * i], placed[4 * i + 1])
  samples.ends.forEach((end, ring) => {
    const first = samples.ends[ring - 1] ?? 0
    for (let i = first, last: Point[][] | undefined; i < end; i++) {
      const strokes = gaps[i] < tolerance ? seen : hidden
      if (strokes !== last) strokes.push([pointAt(i)])
      strokes.at(-1)!.push(pointAt(i + 1 < end ? i + 1 : first))
      last = strokes
    }
  })
  return { seen: { strokes: seen }, hidden: { strokes: hidden } }
}
