import type { Frame } from '../../outline/frame.ts'
import { chain, similarity } from '../../outline/matrix.ts'
import { norm } from '../../outline/measure.ts'
import type { Matrix } from '../../types.ts'

/** The share of its elongation that a shape gives up: squat and slim forms of a thing meet, a rod and a disc do not. */
const LEVELLING = 0.45
/** A straight stroke has no width to stretch. */
const MOST_STRETCH = 2.5

/** Centres a shape, stretches it across its axis, and scales it to an RMS radius of about 1, without turning it. */
export function levelling({ x, y, axis, major, minor }: Frame): Matrix {
  const stretch = Math.min(MOST_STRETCH, (major / minor) ** LEVELLING)
  return chain(
    similarity(0, 1, -x, -y),
    similarity(-axis, 1),
    [1, 0, 0, stretch, 0, 0],
    similarity(axis, 1 / norm(major, stretch * minor)),
  )
}
