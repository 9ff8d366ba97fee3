import { contentOf } from '../input/read-shape.ts'
import { Bitmap } from '../outline/bitmap.ts'
import type { Figure } from '../outline/figure.ts'
import { chain, invert, similarity, transformPath } from '../outline/matrix.ts'
import { boundsOf, pathLength, signedArea } from '../outline/measure.ts'
import { resample, startingAt } from '../outline/resample.ts'
import { oriented } from '../outline/tidy.ts'
import type { Matrix, SegmentOptions, Shape } from '../types.ts'
import { Edges, type Curve } from './edges.ts'

/** What is searched, in pixels. */
export interface Scene {
  width: number
  height: number
  /** To the input's own coordinates. */
  toSource: Matrix
  /** Every boundary, with the foreground on its right, but for the picture's border. A stroke is there both ways. */
  curves: Curve[]
  edges: Edges
  /** Strokes have none of these. */
  rings: Float64Array[]
  foreground?: Bitmap
  /** Whether shapes may run on beyond the edges, as they may in a picture. */
  isCropped: boolean
}

/** A ring round fewer pixels than this is a speck or a pinhole. */
const SPECK_PIXELS = 10
/** Geometry is searched as a picture this many pixels across. */
const GEOMETRY_PIXELS = 1000
const MARGIN = 2
/** The work grows with the length of line, so a tangle is shrunk until that is this many times the usual width. */
const MOST_WIDTHS = 60

export async function readScene(shape: Shape, options: SegmentOptions): Promise<Scene> {
  const content = await contentOf(shape)
  if ('figure' in content) return sceneOf(content.figure, GEOMETRY_PIXELS)
  const { allRings } = await import('../input/picture/segment.ts')
  const { width, height, source } = content
  const rings = (await allRings(content, options)).filter((ring) => Math.abs(signedArea(ring)) >= SPECK_PIXELS)
  const curves = rings.flatMap((ring) => offBorder(ring, width, height))
  const foreground = new Bitmap(width + 1, height).fill(rings)
  const edges = new Edges(curves, width, height)
  return { width, height, toSource: source.matrix, curves, edges, rings, foreground, isCropped: true }
}

/** Geometry as a scene that is `pixels` across. */
export function sceneOf({ kind, paths }: Figure, pixels: number): Scene {
  const { left, top, right, bottom } = boundsOf(paths)
  const closed = kind === 'rings'
  const length = paths.reduce((sum, path) => sum + pathLength(path, closed), 0)
  const scale = pixels / (Math.max(right - left, bottom - top, length / MOST_WIDTHS) || 1)
  const toPixels = chain(similarity(0, 1, -left, -top), similarity(0, scale, MARGIN, MARGIN))
  const [width, height] = [right - left, bottom - top].map((side) => Math.ceil(side * scale) + 2 * MARGIN)
  const moved = paths.map((path) => transformPath(toPixels, path))
  const directed = closed ? oriented(moved) : moved.flatMap((stroke) => [stroke, backwards(stroke)])
  const curves = directed.map((path) => ({
    points: resample(path, closed, Math.ceil(pathLength(path, closed)) + 2),
    closed,
  }))
  const rings = closed ? directed : []
  const foreground = closed ? new Bitmap(width, height).fill(moved) : undefined
  const edges = new Edges(curves, width, height)
  return { width, height, toSource: invert(toPixels), curves, edges, rings, foreground, isCropped: false }
}

const backwards = (path: Float64Array): Float64Array => path.map((_, i) => path[path.length - 2 - i + 2 * (i & 1)])

/** The stretches of a traced ring that are not the picture's border. */
function offBorder(ring: Float64Array, width: number, height: number): Curve[] {
  const isBorder = (path: Float64Array, i: number) =>
    path[i] <= 0 || path[i] >= width || path[i + 1] <= 0 || path[i + 1] >= height
  let start = 0
  while (start < ring.length && !isBorder(ring, start)) start += 2
  if (start === ring.length) return [{ points: ring, closed: true }]
  const path = startingAt(ring, start)
  const curves: Curve[] = []
  for (let i = 2, from = 2; i <= path.length; i += 2) {
    if (i < path.length && !isBorder(path, i)) continue
    if (i - from > 2) curves.push({ points: path.subarray(from, i), closed: false })
    from = i + 2
  }
  return curves
}
