// For methods that honour a limit on rotation.
import { clamped, wrapped } from '../../../outline/angle.ts'
import { chain, similarity } from '../../../outline/matrix.ts'
import type { Matrix } from '../../../types.ts'

/** By how many radians an angle passes the limit, either way round. */
export const excess = (angle: number, turn: number): number => Math.max(0, Math.abs(wrapped(angle)) - turn)

/** The allowed angle that is nearest. */
export const allowed = (angle: number, turn: number): number => clamped(wrapped(angle), turn)

/** Where a shape lies: its centre, a size, and the direction that its description counts angles from. */
export interface Placing {
  x: number
  y: number
  rmsRadius: number
  axis: number
}

/** Lays the model's centre on the query's, at the query's size. */
export const overlay = (query: Placing, model: Placing, angle: number): Matrix =>
  chain(similarity(0, 1, -model.x, -model.y), similarity(angle, query.rmsRadius / model.rmsRadius, query.x, query.y))

/** Takes a shape's own coordinates to where its centre is 0, its axis runs along x and its RMS radius is 1. */
export const toUnit = ({ x, y, axis, rmsRadius }: Placing): Matrix =>
  chain(similarity(0, 1, -x, -y), similarity(-axis, 1 / rmsRadius))
