import type { BatchOptions } from './matching.ts'
import type { Point, Shape } from './shapes.ts'

export type EdgeDetector = 'canny' | 'sobel' | 'prewitt' | 'roberts'

export interface TraceOptions extends BatchOptions {
  /** The clean shape to look for, at any position, size and turn. Without one, the picture's main outline is traced. */
  like?: Shape
  /** `lines` takes the picture as an edge map already. `auto` (default) chooses between that and Canny. */
  edges?: 'auto' | 'lines' | EdgeDetector
  /** Plies of lookahead. By default several depths are tried, and the best trace is kept. */
  depth?: number
  /** How many start points to try. Default 2, or 8 unprimed. */
  starts?: number
  /** Whether a coarse outline of `like` guides the trace. Default true. */
  prime?: boolean
  /** The order of that Fourier outline. Default 32. */
  harmonics?: number
}

export interface TraceResult {
  /** Whether the trace came back to its start, the picture's edges bear it out, and it takes in most of its line. */
  closed: boolean
  /** 0 to 1: how probable the path is under the model of `like`. Gaps and a different shape both lower it. */
  score: number
  /** The share of steps that differ from the Viterbi path. */
  hamming: number
  /** The share of steps that lie on an edge. */
  support: number
  /** The lookahead and the edges that gave this trace. */
  depth: number
  edges: 'lines' | EdgeDetector
  /** In the picture's pixels: the best attempt, even if it did not close. Empty where there are no edges. */
  outline: Point[]
}
