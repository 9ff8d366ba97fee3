import type { Failure } from './errors.ts'

export type Point = readonly [x: number, y: number]

/** Points in order: pairs, or a flat typed array of x, y. */
export type Path =
  | readonly (Point | readonly number[])[]
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array

/** A closed outline; several, filled even-odd; or pen strokes. y points down. */
export type Geometry = { points: Path } | { rings: readonly Path[] } | { strokes: readonly Path[] }

/** RGBA pixels, such as an `ImageData`. */
export interface Pixels {
  width: number
  height: number
  data: Uint8ClampedArray | Uint8Array
}

/** Geometry, pixels, or a file that holds either. */
export type Shape = Geometry | Pixels | Blob | Uint8Array | ArrayBuffer

/** Geometry as the package hands it out. */
export type Outline = { rings: Point[][] } | { strokes: Point[][] }

export type MethodName =
  | 'cascade'
  | 'sks'
  | 'hough'
  | 'hausdorff'
  | 'hu'
  | 'fourier'
  | 'autoregressive'
  | 'chain-code'
  | 'syntactic'
  | 'polygon'
  | 'scale-space'
  | 'hmm'
  | 'vmm'
  | 'network'
/** Options that belong to one method, by name. */
export type Tuning = Record<string, string | number | boolean>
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

/** The thesis's own settings; they apply under `method: 'sks'`. */
export interface SksOptions {
  /** Width of the increment function, in cells of the model space. Default 4.5. */
  sigma?: number
  /** Equation 3.12, 3.13 or 3.14 (default). */
  increment?: 'exact' | 'box' | 'gaussian'
  /** Search the 5 × 5 cells round the centre (default), or the whole accumulator from coarse to fine. */
  accumulator?: 'window' | 'full'
  /** Equation 3.15. Sequential, so it runs on the CPU. Default false. */
  saturation?: boolean
}

export interface MatchOptions extends SksOptions {
  /** How many matches to return. Default 5. */
  k?: number
  /** Lists the best match of each label ahead of the others, to show the runners-up. Default false. */
  distinct?: boolean
  /** Default `cascade`. */
  method?: MethodName
  /** The method's own options, such as `{ harmonics: 8 }` for `fourier`. One that it lacks is an error. */
  tuning?: Tuning
  /** The largest turn allowed, in degrees. Default 180. */
  rotation?: number
  /** Whether a mirror image matches. Default true. */
  mirror?: boolean
  /** Ids to pass over. */
  exclude?: readonly string[]
  /** False scores each pair alone, without the rest of the library. Default true. */
  rerank?: boolean
  /** Whether the cascade, when unsure, looks for a library shape that the query is part of. Default: as `rerank`. */
  partial?: boolean
  /** A method other than `cascade` describes the library's shapes at its first query, and reports that here. */
  onPrepare?: (done: number, total: number) => void
  signal?: AbortSignal
}

export interface BatchOptions {
  onProgress?: (done: number, total: number) => void
  signal?: AbortSignal
}

/** Canvas order (a, b, c, d, e, f): x' = a x + c y + e, y' = b x + d y + f. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number]

export interface Pose {
  /** Where the library shape's centre lands. */
  x: number
  y: number
  /** Degrees, clockwise on screen, applied after any mirroring (x to −x); from −180 to 180. */
  angle: number
  scale: number
  mirrored: boolean
  /** Takes the library shape's own coordinates to the query's. */
  matrix: Matrix
}

export interface Match {
  id: string
  label: string
  /** 0 to 1, and 1 for the shape itself. */
  score: number
  pose: Pose | null
}

export interface MatchResult {
  /** Null where nothing in the library is like the query. */
  label: string | null
  /** 0 to 1: how often such an answer is right. */
  confidence: number
  /** Best first. */
  matches: Match[]
  /** Only from `matchMany`, for a shape that could not be read; it then has no matches. */
  error?: Failure
}

export interface LocateOptions extends BatchOptions, Omit<SegmentOptions, 'at'> {
  /** The least score of a find, from 0 to 1. Default 0.5. */
  minScore?: number
  /** The most finds to return. Default: all. */
  maxMatches?: number
  /** The angles allowed, in degrees, clockwise from the first to the second. Default [−180, 180]. */
  angle?: readonly [from: number, to: number]
  /** The scales allowed. Default: any. */
  scale?: readonly [least: number, most: number]
  /** Whether a mirror image is found. Default true. */
  mirror?: boolean
  /** The greatest share of the smaller of two finds that the other may cover. Default 1. */
  maxOverlap?: number
}

export interface Find extends Match {
  pose: Pose
  /** The share of the shape's outline that was seen. */
  visible: number
}

export interface LocateResult {
  /** Best first. */
  found: Find[]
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
  shape: Shape
}

export interface AddOptions extends BatchOptions {
  /** Add the shapes that can be read and report the others. By default one bad shape rejects the call, and nothing is added. */
  skipBad?: boolean
}

export interface AddResult {
  added: Entry[]
  failed: { id: string; error: Failure }[]
}

/** Corrections to how a picture is split into object and background. */
export interface SegmentOptions {
  /** 0 to 1: how far from the background a pixel must be. Default: found from the picture. */
  threshold?: number
  /** Swap object and background. */
  invert?: boolean
  /** Take the object at, or nearest to, this position. */
  at?: Point
}

/** What was found in a shape or a file, in its own coordinates. */
export interface Reading {
  /** What `match` and `add` use. */
  shape: Outline
  /** Each separate object, in reading order. */
  objects: Outline[]
  /** The label inside a JSON file. */
  label?: string
  /** For pictures: the upright bounds (an SVG's viewBox), and the threshold that was used. */
  picture?: { x: number; y: number; width: number; height: number; threshold: number }
}

export type EdgeDetector = 'canny' | 'sobel' | 'prewitt' | 'roberts'

export interface TraceOptions extends BatchOptions {
  /** The clean shape to look for, at any position, size and turn. */
  like: Shape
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
  /** Whether the trace came back to its start, and the picture's edges bear it out. */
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
    options?: Omit<MatchOptions, 'k' | 'exclude' | 'rerank'> & BatchOptions,
  ): Promise<{ ids: string[]; values: Float32Array }>
  /** Follows a broken or noisy outline in a picture. It does not use the library. */
  trace(picture: Shape, options: TraceOptions): Promise<TraceResult>
  save(): Promise<Uint8Array<ArrayBuffer>>
  dispose(): Promise<void>
}
