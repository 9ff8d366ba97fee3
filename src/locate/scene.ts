import { Bitmap } from '../outline/bitmap.ts'
import type { Figure } from '../outline/figure.ts'
import { frameOf } from '../outline/frame.ts'
import { chain, invert, similarity, transformPath } from '../outline/matrix.ts'
import { boundsOf, pathLength, signedArea } from '../outline/measure.ts'
import { resample, startingAt } from '../outline/resample.ts'
import { oriented } from '../outline/pare-down.ts'
import { median } from '../raster/quantile.ts'
import type { Raster } from '../raster/raster.ts'
import type { Matrix, SegmentOptions } from '../types.ts'
import { Edges, type Curve } from './edges.ts'
import type { Wanted } from './wanted.ts'

/** What is searched, in pixels. */
export interface Scene {
  width: number
  height: number
  /** To the input's own coordinates. */
  toSource: Matrix
  /** Every boundary, with the foreground on its right, but for the picture's border. A stroke is there both ways. */
  curves: Curve[]
  edges: Edges
  /** Strokes have no rings and no foreground. */
  rings: Float64Array[]
  /** Those of the rings that go round objects rather than holes. */
  outlines: Float64Array[]
  foreground?: Bitmap
  /** Whether shapes may run on beyond the edges, as they may in a picture. */
  isCropped: boolean
}

/** A ring round fewer pixels than this is a speck or a pinhole. */
const SPECK_PIXELS = 10
/** Geometry is searched as a picture this many pixels across. */
export const GEOMETRY_PIXELS = 1000
const MARGIN = 2
/** The work grows with the length of line, so a tangle is shrunk until that is this many times the usual width. */
const MOST_WIDTHS = 60

/** Specimens with a smaller radius, in pixels, have too few fragments, so a picture of them is enlarged to give them this. */
export const WORKING_RADIUS = 18
const MOST_ZOOMED_PIXELS = 16_000_000

const outlinesOf = (rings: Float64Array[]) => rings.filter((ring) => signedArea(ring) > 0)

/** More than 1 where the picture's objects are tiny, and one of the wanted shapes is about as tiny. */
function zoomFor(rings: Float64Array[], { width, height, source }: Raster, { few = [], templateOf }: Wanted): number {
  const typical = median(outlinesOf(rings).map((ring) => frameOf([ring], true).radius))
  const isAlike = (slot: number) => Math.abs(Math.log2(templateOf(slot)!.frame.radius / source.matrix[0] / typical)) < 1
  if (!(typical < WORKING_RADIUS && few.some(isAlike))) return 1
  return Math.max(1, Math.min(WORKING_RADIUS / typical, Math.sqrt(MOST_ZOOMED_PIXELS / (width * height))))
}

/** The boundaries between a picture's objects and its background. */
export async function sceneIn(raster: Raster, options: SegmentOptions, wanted: Wanted): Promise<Scene> {
  const { allRings } = await import('../input/picture/segment.ts')
  const traced = (await allRings(raster, options)).filter((ring) => Math.abs(signedArea(ring)) >= SPECK_PIXELS)
  const zoom = similarity(0, zoomFor(traced, raster, wanted))
  const [width, height] = [raster.width, raster.height].map((side) => Math.ceil(zoom[0] * side))
  const rings = traced.map((ring) => transformPath(zoom, ring))
  const curves = traced
    .flatMap((ring) => offBorder(ring, raster.width, raster.height))
    .map(({ points, closed }) => ({ points: transformPath(zoom, points), closed }))
  const foreground = new Bitmap(width + 1, height).fill(rings)
  const edges = new Edges(curves, width, height)
  const toSource = chain(invert(zoom), raster.source.matrix)
  return { width, height, toSource, curves, edges, rings, outlines: outlinesOf(rings), foreground, isCropped: true }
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
  return {
    width,
    height,
    toSource: invert(toPixels),
    curves,
    edges,
    rings,
    outlines: outlinesOf(rings),
    foreground,
    isCropped: false,
  }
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
