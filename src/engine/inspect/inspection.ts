import type { Contour, Explanation } from '../../library/method.ts'
import type { Parts, Sketch } from '../../locate/sketch.ts'
import type { Picture } from '../../methods/picture.ts'
import type {
  BackendChoice,
  BackendName,
  Find,
  MatchOptions,
  MatchResult,
  Outline,
  Pixels,
  Point,
  TraceResult,
} from '../../types.ts'

/** Pixels, and the part of the picture's own coordinates that they cover. */
export interface PlacedPixels extends Pixels {
  bounds: { x: number; y: number; width: number; height: number }
}

export interface StageTime {
  stage: string
  ms: number
}

export interface GpuInfo {
  /** Vendor and model, as far as the browser tells. */
  name: string
  software: boolean
}

export interface BackendStatus {
  choice: BackendChoice
  /** Null where there is no WebGPU, or the device was lost for good. */
  gpu: GpuInfo | null
  /** What ranks one query against this library. */
  ranking: BackendName
  /** What computes the live curvature and heatmaps. */
  heatmaps: BackendName
  /** How many runs of kernels the GPU has answered, and how often it was lost or dropped for a wrong result. */
  gpuRuns: number
  gpuFailures: number
  /** One sentence, fit to show. */
  reason: string
}

export interface InspectOptions extends Omit<MatchOptions, 'signal'> {
  /** The id of the match to explain. Default, and where it is not among the matches: the first. */
  chosen?: string
}

export interface Inspection {
  result: MatchResult
  /** The query as it was understood. */
  shape: Outline
  contour: Contour
  /** Null where there is no match, and under methods other than `cascade` and `sks`. */
  explanation: (Explanation & { id: string }) | null
  backend: BackendStatus
  stages: StageTime[]
}

/** One method's view of a shape. */
export interface Portrait {
  result: MatchResult
  /** The time to rank, with the library already described. */
  ms: number
  pictures: Picture[]
}

export interface RaceOptions extends Omit<MatchOptions, 'signal' | 'exclude'> {
  /** Library sizes to time; shapes beyond the library's own are deformed copies of them. */
  sizes?: number[]
}

/** Both back ends on the same work at one library size, warmed up. Times are medians, in ms a query. */
export interface Lap {
  size: number
  /** How many queries were timed together. */
  batch: number
  cpu: { ms: number; stages: StageTime[] }
  gpu: { ms: number; stages: StageTime[] } | null
  /** Null without a GPU. */
  agreement: { sameRanking: boolean; largestScoreGap: number } | null
}

export interface TraceInspection {
  result: TraceResult
  picture: { width: number; height: number }
  /** The edge map, which covers the picture. Symbols 0 to 3 are edges, 4 is none and 5 is a speck. */
  map: { width: number; height: number; symbols: Uint8Array }
  /** The coarse outline that guided the trace; empty if none did. */
  primer: Point[]
  /** For each point of the outline, whether it lies on an edge. */
  onEdge: boolean[]
}

export interface Survey extends Sketch {
  found: (Find & Parts)[]
}
