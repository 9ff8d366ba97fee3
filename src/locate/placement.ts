import { similarity } from '../outline/matrix.ts'
import type { Matrix } from '../types.ts'

/** Where a template lies in a scene, in the scene's pixels. */
export interface Placement {
  x: number
  y: number
  /** Radians. */
  angle: number
  radius: number
  mirrored: boolean
  /** How far the scene's edges lie outside the outline all round, as a threshold or a pen's width puts them. */
  swell: number
}

export const matrixOf = ({ x, y, angle, radius, mirrored }: Placement): Matrix =>
  similarity(angle, radius, x, y, mirrored)
