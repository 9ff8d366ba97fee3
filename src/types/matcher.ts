import type { Failure } from '../errors.ts'
import type { LocateOptions, LocateResult } from './locating.ts'
import type { BatchOptions, MatchOptions, MatchResult } from './matching.ts'
import type { Outline, Reading, SegmentOptions, Shape } from './shapes.ts'
import type { TraceOptions, TraceResult } from './tracing.ts'

export type BackendName = 'gpu' | 'cpu'
export type BackendChoice = BackendName | 'auto'

export interface MatcherOptions {
  /** `auto` (default) uses a hardware GPU where it is faster. `gpu` insists on WebGPU, even a software adapter. */
  backend?: BackendChoice
  /** The bytes of a saved library. */
  library?: Uint8Array | ArrayBuffer | Blob
  /** The most threads that a batch may use. Default: one a core. */
  threads?: number
}

export interface Entry {
  id: string
  label: string
}

export interface NewEntry {
  id: string
  /** Default: the label inside a JSON file, or else `fallbackLabel`, or else the id. */
  label?: string
  fallbackLabel?: string
  /** How many of the shape's units make a millimetre. The library then keeps it in millimetres. */
  perMm?: number
  shape: Shape
}

export interface AddOptions extends BatchOptions {
  /** Add the shapes that can be read and report the others. By default one bad shape rejects the call, and nothing is added. */
  skipBad?: boolean
  /** For the entries that give none. */
  perMm?: number
}

export interface AddResult {
  /** `outlineDoubt` says why an outline may not be its object's. */
  added: (Entry & { outlineDoubt?: string })[]
  failed: { id: string; error: Failure }[]
}

export interface Matcher {
  /** How many shapes the library holds. */
  readonly size: number
  add(entries: readonly NewEntry[], options?: AddOptions): Promise<AddResult>
  remove(ids: readonly string[]): Promise<void>
  relabel(entries: readonly Entry[]): Promise<void>
  /** Every id and label, in the order added. */
  list(): Promise<Entry[]>
  /** The stored outlines of these shapes. */
  get(ids: readonly string[]): Promise<(Entry & { shape: Outline })[]>
  /** The outlines in a picture or a file, without matching them. */
  read(shape: Shape, options?: SegmentOptions): Promise<Reading>
  match(shape: Shape, options?: MatchOptions): Promise<MatchResult>
  /** Every library shape in a picture, though they touch, overlap or run off its edge. */
  locate(picture: Shape, options?: LocateOptions): Promise<LocateResult>
  matchMany(shapes: readonly Shape[], options?: MatchOptions & BatchOptions): Promise<MatchResult[]>
  /** Each library shape matched against the library, itself included unless `leaveOneOut`; in the order of `list`. */
  matchLibrary(options?: MatchOptions & BatchOptions & { leaveOneOut?: boolean }): Promise<MatchResult[]>
  /** `values[i * ids.length + j]` is 1 − the score of shape j for the query i, each pair scored alone. */
  distances(
    options?: Omit<MatchOptions, 'k' | 'exclude' | 'rerank' | 'stretch' | 'size' | 'perMm'> & BatchOptions,
  ): Promise<{ ids: string[]; values: Float32Array }>
  /** Follows a broken or noisy outline in a picture. It does not use the library. */
  trace(picture: Shape, options?: TraceOptions): Promise<TraceResult>
  save(): Promise<Uint8Array<ArrayBuffer>>
  dispose(): Promise<void>
}
