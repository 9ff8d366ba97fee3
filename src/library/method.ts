import type { Backend } from '../backend/backend.ts'
import type { Figure } from '../outline/figure.ts'
import type { Matrix, MatchOptions, Point, Pose } from '../types.ts'
import type { Clues, Verdict } from './confidence.ts'

/** The options of `match`, checked and with their defaults filled in. */
export type Settings = Required<Omit<MatchOptions, 'exclude' | 'signal' | 'onPrepare'>>

export interface Query {
  figure: Figure
  /** Where the figure is a library shape's, its slot: what was derived for that need not be made again. */
  slot?: number
  /** Slots to pass over, besides those of removed shapes. */
  exclude: ReadonlySet<number>
}

export interface Hit {
  slot: number
  score: number
  pose: Pose | null
}

export interface Ranking extends Verdict {
  /** Best first: `k` of them, unless the library has fewer to offer. */
  hits: Hit[]
  /** The share of the first hit that the query shows, if it is only part of it. */
  visible?: number
  /** What the verdict rests on, and which of the cascade's weights it took: for the script that fits them. */
  clues?: Clues
  judgedAs?: Figure['kind']
}

/** The query's digitised outline and what DSS finds on it, in the query's coordinates. */
export interface Contour {
  /** x, y pairs. */
  points: Float32Array
  /** For each point: signed curvature times the shape's radius; positive where the outline is convex. */
  curvature: Float32Array
  /** For each point: the index of the point that ends its longest straight segment, backwards and forwards. */
  back: Int32Array
  forward: Int32Array
  centre: Point
  /** The principal axis, in radians clockwise on screen. */
  axis: number
  radius: number
}

export interface Accumulator {
  /** `size` × `size` votes from 0 to 1, row by row. */
  values: Float32Array
  /** The highest cell, in the query's coordinates. */
  peak: { x: number; y: number; value: number }
}

/** Why one library shape matches the query. */
export interface Explanation {
  /** A1 and A2: the library shape as posed, and turned by half a circle. Both cover the whole query. */
  accumulators: [Accumulator, Accumulator]
  size: number
  /** Takes (column, row) of a cell's centre to the query's coordinates. */
  cellToQuery: Matrix
  /** For each pair of corresponding points: x, y on the query, then x, y on the posed library shape. */
  correspondence: Float32Array | null
}

/**
 * Long work awaits this every few milliseconds. It lets other callers in, and throws once the work is cancelled.
 * While a method derives its data for the library, it says how many slots of how many are done.
 */
export type Tick = (done?: number, total?: number) => Promise<void>

/** A tick for one stage of some work, which takes it from the share `from` of the whole to the share `to`. */
export const stageOf =
  <T>(tick: (done: number, total: number) => T, from: number, to: number) =>
  (done = 0, total = 1): T =>
    tick(from * total + (to - from) * done, total)

/** A way of matching over one library. It derives what it needs from the stored figures, and keeps up with them. */
export interface Method {
  rank(queries: Query[], settings: Settings, backend: Backend, tick: Tick): Promise<Ranking[]>
  /** `hit` comes from `rank` on the same figure and settings. A method that does not vote has nothing to explain. */
  explain?(figure: Figure, hit: Hit, settings: Settings, backend: Backend): Promise<Explanation>
  /** `scores[q * store.slots + slot]`, each pair scored alone. */
  scoreAll(queries: Omit<Query, 'exclude'>[], settings: Settings, backend: Backend, tick: Tick): Promise<Float32Array>
}

/** A method whose derived data is slow to make. The engine makes it while adding, on any thread, and saves it. */
export interface IndexedMethod extends Method {
  /** Changes whenever `describe` or `save` would give other bytes; a file with another version is derived afresh. */
  readonly version: number
  /** Depends on the figure alone. */
  describe(figure: Figure): Uint8Array<ArrayBuffer>
  /** Takes the description of the next slot, as the store appends it. */
  admit(description: Uint8Array): void
  /**
   * Brings everything up to date with the store, describing any slot that was not admitted; `rank` does so too.
   * Awaits `tick` every few milliseconds with the work done and in all. If that throws, the next call goes on from there.
   */
  catchUp(backend: Backend, tick?: Tick): Promise<void>
  /** After `catchUp`: the derived data of the occupied slots, numbered from 0. */
  save(): Uint8Array[]
  /** Takes what `save` gave, joined, for a store just filled with the same shapes. Passes over bytes that cannot be that. */
  load(bytes: Uint8Array): boolean
}
