import type { BatchOptions, Match, Pose } from './matching.ts'
import type { SegmentOptions, Shape } from './shapes.ts'

export interface LocateOptions extends BatchOptions, Omit<SegmentOptions, 'at'> {
  /** In place of the library: a shape, a grey pattern, or a box of the picture itself. Its finds have the id and label `like`. */
  like?: Shape | Box
  /** In a video: the finds of the frame before. Each is tried where it was. */
  previous?: readonly Pick<Find, 'id' | 'pose'>[]
  /** In a video: this frame's number. The search for new finds is then spread over five frames. */
  frame?: number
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

export interface Box {
  x: number
  y: number
  width: number
  height: number
}

export interface LocateResult {
  /** Best first. */
  found: Find[]
  /** The bounds of each object, or clump, that the finds leave out. Empty where the background is not plain. */
  uncounted: Box[]
}
