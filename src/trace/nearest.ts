import { NearMap } from '../raster/edges/near-map.ts'
import type { Edgel } from './edge-map.ts'

/** Cells across the grid of a large picture: fine enough to tell neighbouring edges apart, and quick to fill. */
const CELLS = 256

export type Nearest = (x: number, y: number) => Edgel

/** A way to find an edgel that is about the nearest to any position, in constant time. There must be at least one. */
export function nearestAmong(edgels: readonly Edgel[], width: number, height: number): Nearest {
  const cell = Math.max(2, Math.sqrt(width * height) / CELLS)
  const values = Float32Array.from(edgels.flatMap(({ x, y }) => [x, y, 0, 0]))
  const map = new NearMap(values, { width, height, cell, reach: Infinity, isDirected: false })
  return (x, y) => edgels[map.at(x > 0 ? Math.min(x, width) : 0, y > 0 ? Math.min(y, height) : 0)]
}
