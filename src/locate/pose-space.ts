// The integer units in which the kernels count angles and sizes.
import { CELL_STEPS, TURN_CELLS } from './kernels/constants.ts'

export const STEPS_A_RADIAN = (TURN_CELLS * CELL_STEPS) / (2 * Math.PI)
/** A cell of the accumulator spans this much of the log radius, and this share of the radius in x and y. */
const SIZE_CELL = 0.25
export const PLACE_CELL = 0.3

export const angleSteps = (x: number, y: number): number => Math.round(Math.atan2(y, x) * STEPS_A_RADIAN)
export const sizeSteps = (length: number): number => Math.round((Math.log(length) * CELL_STEPS) / SIZE_CELL)
export const sizeOf = (steps: number): number => Math.exp((steps * SIZE_CELL) / CELL_STEPS)
