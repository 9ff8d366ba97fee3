import type { Failure } from '../errors.ts'
import type { MethodName, Tuning } from '../methods/registry.ts'
import type { Matrix } from './shapes.ts'

export type { MethodName, Tuning }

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
  /** Whether a shape may be stretched or seen at a slant: `pose.matrix` may then be any affine map. Default false. */
  stretch?: boolean
  /** Only library shapes of the query's size match: within 8 %, or within this share. Default false. */
  size?: boolean | number
  /** With `size`: how many of the query's units make one of the library's, such as pixels a millimetre. Default 1. */
  perMm?: number
  /** Ids to pass over. */
  exclude?: readonly string[]
  /** False scores each pair alone, without the rest of the library. Default true. */
  rerank?: boolean
  /** Whether the cascade, when unsure, looks for a library shape that the query is part of. Default: as `rerank`. */
  partial?: boolean
  /** False says that every query is of a known kind: it always gets a label, and a confidence to suit. Default true. */
  unknown?: boolean
  /** A method other than `cascade` describes the library's shapes at its first query, and reports that here. */
  onPrepare?: (done: number, total: number) => void
  signal?: AbortSignal
}

export interface BatchOptions {
  onProgress?: (done: number, total: number) => void
  signal?: AbortSignal
}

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
  /** That of the first match, or null where nothing in the library is like the query. */
  label: string | null
  /** 0 to 1: how often such an answer is right. */
  confidence: number
  /** The share of the first match's outline that the query shows: 1 but for a partial match. */
  visible: number
  /** Why the outline found in a photo may be wrong, as a sentence for the user. The answer is then never confident. */
  outlineDoubt?: string
  /** Best first. */
  matches: Match[]
  /** Only from `matchMany`, for a shape that could not be read; it then has no matches. */
  error?: Failure
}
