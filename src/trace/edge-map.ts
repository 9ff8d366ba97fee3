import { quantile } from '../raster/quantile.ts'
import { regionsOf } from '../raster/regions.ts'

/** Symbols 0 to 3 are edges along the chain codes 0 to 3: −, /, | and \. These two are Levner's ∅ and *. */
export const NO_EDGE = 4
export const SPECK = 5

/** What the tracer observes at each pixel. */
export interface EdgeMap {
  width: number
  height: number
  symbols: Uint8Array
  /** A connected run of fewer pixels than this could be noise, so it was marked as specks. */
  leastFragment: number
  /** The radius in pixels by which the picture was smoothed, which widens its edges and its blemishes. */
  smoothing: number
}

/** Pixels on each side of the window that gives an edge its direction: enough for a line 3 pixels wide. */
const REACH = 3
const BLOCK = 16
/** Noise of density p makes runs of n pixels about as often as (5 p)ⁿ. One pixel in 10,000 may start such a run. */
const RUN_GROWTH = 5
const CHANCE_RUNS = 1e-4
const SHORTEST_FRAGMENT = 4

/** Gives each set pixel of `ink` its symbol. */
export function edgeMapOf(ink: Uint8Array, width: number, smoothing = 0): EdgeMap {
  const growth = RUN_GROWTH * noiseDensity(ink, width)
  const leastFragment = growth < 1 ? Math.max(SHORTEST_FRAGMENT, Math.log(CHANCE_RUNS) / Math.log(growth)) : Infinity
  const symbols = new Uint8Array(ink.length).fill(NO_EDGE)
  const map = { width, height: ink.length / width, symbols, leastFragment, smoothing }
  // In such noise any run could be chance.
  if (growth >= 1) return { ...map, symbols: ink.map((set) => (set ? SPECK : NO_EDGE)) }
  const kept: number[] = []
  for (const fragment of regionsOf(ink, width, true)) {
    for (const i of fragment) {
      map.symbols[i] = fragment.length < leastFragment ? SPECK : 0
      if (fragment.length >= leastFragment) kept.push(i)
    }
  }
  for (const i of kept) {
    map.symbols[i] = Math.round((-4 * edgeAround(map, i % width, Math.floor(i / width), REACH).angle) / Math.PI) & 3
  }
  return map
}

/** The share of pixels that are set where there are no lines: in the emptier blocks of the picture. */
function noiseDensity(ink: Uint8Array, width: number): number {
  const columns = Math.floor(width / BLOCK)
  const counts = new Float32Array(columns * Math.floor(ink.length / width / BLOCK))
  for (let i = ink.indexOf(1); i >= 0; i = ink.indexOf(1, i + 1)) {
    const column = Math.floor((i % width) / BLOCK)
    if (column < columns) counts[Math.floor(i / width / BLOCK) * columns + column]++
  }
  return (quantile(counts, 0.3) || 0) / BLOCK ** 2
}

export function symbolAt({ width, height, symbols }: EdgeMap, x: number, y: number): number {
  return x >>> 0 < width && y >>> 0 < height ? symbols[y * width + x] : NO_EDGE
}

/** A point on an edge. Its direction is in radians clockwise on screen, and either way along the edge will do. */
export interface Edgel {
  x: number
  y: number
  angle: number
}

/** The middle and the axis of the edge pixels within `reach` of a pixel; with none, its own centre. */
export function edgeAround(map: EdgeMap, x: number, y: number, reach: number): Edgel {
  let n = 0
  let sumX = 0
  let sumY = 0
  let sumXY = 0
  let excess = 0
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      if (dx * dx + dy * dy > reach * reach + 1 || symbolAt(map, x + dx, y + dy) >= NO_EDGE) continue
      n++
      sumX += dx
      sumY += dy
      sumXY += dx * dy
      excess += dx * dx - dy * dy
    }
  }
  const angle = Math.atan2(2 * (n * sumXY - sumX * sumY), n * excess - sumX * sumX + sumY * sumY) / 2
  return { x: x + 0.5 + sumX / (n || 1), y: y + 0.5 + sumY / (n || 1), angle }
}

/** Pixels between edgels: finer than the narrowest limb worth tracing. */
const EDGEL_SPACING = 3

/** Points along the middle of every edge. */
export function edgelsOf(map: EdgeMap): Edgel[] {
  const { width, symbols } = map
  const isCovered = new Uint8Array(symbols.length)
  const edgels: Edgel[] = []
  for (let i = 0; i < symbols.length; i++) {
    if (symbols[i] >= NO_EDGE || isCovered[i]) continue
    const middle = edgeAround(map, i % width, Math.floor(i / width), 2)
    const [x, y] = [Math.floor(middle.x), Math.floor(middle.y)]
    if (isCovered[y * width + x]) continue
    edgels.push({ ...middle, angle: edgeAround(map, x, y, REACH).angle })
    for (let dy = 1 - EDGEL_SPACING; dy < EDGEL_SPACING; dy++) {
      for (let dx = 1 - EDGEL_SPACING; dx < EDGEL_SPACING; dx++) isCovered[(y + dy) * width + x + dx] = 1
    }
  }
  return edgels
}
