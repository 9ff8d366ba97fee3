import type { Backend } from '../../backend/backend.ts'
import type { Figure } from '../../outline/figure.ts'
import { chain, similarity, transformPath } from '../../outline/matrix.ts'
import { norm, pathLength } from '../../outline/measure.ts'
import { resample } from '../../outline/resample.ts'
import { smooth } from '../../outline/simplify.ts'
import { edgePyramid } from '../../raster/edges/edge-pyramid.ts'
import { linkEdges, type Chain } from '../../raster/edges/link-edges.ts'
import { NearMap } from '../../raster/edges/near-map.ts'
import { EDGE_MARGIN } from '../../raster/kernels/constants.ts'
import type { Raster } from '../../raster/raster.ts'
import { shrink } from '../../raster/samples.ts'
import type { Pixels } from '../../types.ts'
import type { Pattern } from '../template.ts'
import { tonesUnder } from './correlation.ts'
import { Level } from './level.ts'

/** A pattern is read at each halving between these widths in pixels: its fine detail may differ in another picture. */
const WIDEST = 200
const NARROWEST = 44
/** Its edges have this share of the strength of its main ones, and this share of its width in length. */
const FAINTEST = 0.25
const SHORTEST = 0.1
/** An outline stands for a picture if this share of its edges lies within so many pixels of it. */
const OUTLINED = 0.8
const NEAR = 4

/** With its border continued, so that the edges of a tightly cropped thing are found. */
function padded({ width, height, data }: Pixels): Pixels {
  const [columns, rows] = [width + 2 * EDGE_MARGIN, height + 2 * EDGE_MARGIN]
  const wider = new Uint8ClampedArray(4 * columns * rows)
  const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value - EDGE_MARGIN))
  for (let i = 0; i < columns * rows; i++) {
    const from = 4 * (within(Math.floor(i / columns), height) * width + within(i % columns, width))
    for (let channel = 0; channel < 4; channel++) wider[4 * i + channel] = data[from + channel]
  }
  return { width: columns, height: rows, data: wider }
}

/** The clear edges of a picture, in its own coordinates: in detail, and then ever more coarsely. None if it is blank. */
export async function patternsOf(raster: Raster, backend: Backend): Promise<Pattern[]> {
  const side = Math.sqrt(raster.width * raster.height)
  const factors = [Math.ceil(side / WIDEST)]
  while (side / factors.at(-1)! >= 2 * NARROWEST) factors.push(2 * factors.at(-1)!)
  const patterns = await Promise.all(factors.map((factor) => patternOf(raster, factor, backend)))
  return patterns.flatMap((pattern) => pattern ?? [])
}

async function patternOf(raster: Raster, factor: number, backend: Backend): Promise<Pattern | undefined> {
  const pixels = padded(factor > 1 ? shrink(raster, factor) : raster)
  const level = new Level((await edgePyramid(pixels, 1, backend))[0])
  const side = Math.sqrt(pixels.width * pixels.height)
  const lengthOf = ({ points }: Chain) => points.length / 2
  const chains = linkEdges(level, level.salient)
    .filter((each) => lengthOf(each) > SHORTEST * side)
    .sort((a, b) => b.strength - a.strength)
  // The main edges are the strongest that together are as long as the picture is wide.
  let length = 0
  const main = chains.find((each) => (length += lengthOf(each)) > side) ?? chains.at(-1)
  if (!main) return undefined
  const { width, height, matrix } = raster.source
  const toSource = chain(similarity(0, 1, -EDGE_MARGIN, -EDGE_MARGIN), similarity(0, factor), matrix)
  const lines = chains
    .filter(({ strength }) => strength > FAINTEST * main.strength)
    .map(({ points, closed }) => ({ points: transformPath(toSource, smooth(points, closed)), closed }))
  return { kind: 'pattern', lines, width, height, tones: tonesUnder(raster, [raster.width, 0, 0, raster.height, 0, 0]) }
}

/** Whether a figure has nearly all of a pattern's edges, and few others. */
export function isOutlinedBy({ lines, width, height }: Pattern, { kind, paths }: Figure): boolean {
  const near = NEAR * Math.max(1, Math.sqrt(width * height) / WIDEST)
  const figure = paths.map((points) => ({ points, closed: kind === 'rings' }))
  const [edges, outline] = [lines, figure].map((curves) =>
    curves.flatMap(({ points, closed }) => {
      const even = resample(points, closed, Math.ceil((2 * pathLength(points, closed)) / near) + 1)
      return Array.from({ length: even.length / 2 }, (_, i) => [even[2 * i], even[2 * i + 1], 0, 0])
    }),
  )
  function shareNear(points: number[][], others: number[][]): number {
    const map = new NearMap(Float32Array.from(others.flat()), {
      width,
      height,
      cell: near / 2,
      reach: 3,
      isDirected: false,
    })
    const isNear = ([x, y]: number[], other = others[map.at(x, y)]) => other && norm(other[0] - x, other[1] - y) < near
    return points.filter((point) => isNear(point)).length / points.length
  }
  return shareNear(edges, outline) > OUTLINED && shareNear(outline, edges) > OUTLINED ** 2
}
