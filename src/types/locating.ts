import type { BatchOptions, Match, Pose } from './matching.ts'
import type { SegmentOptions } from './shapes.ts'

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
