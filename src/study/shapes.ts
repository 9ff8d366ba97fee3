import type { Figure } from '../outline/figure.ts'
import type { Pose } from '../types.ts'

export interface Neighbour {
  shape: number
  cost: number
}

/** A library's shapes, numbered from 0, and how alike they are. */
export interface Shapes {
  count: number
  figureOf(shape: number): Figure
  /** Those that it is linked to, the nearest first. */
  nearestOf(shape: number): Neighbour[]
  compare(shape: number, others: number[]): Promise<{ cost: number; score: number; pose(): Pose }[]>
}
