import { FEATURE_RING_POINTS, TEXTURE_BYTES } from '../backend/constants.ts'
import type { Figure } from '../outline/figure.ts'
import { norm, signedArea } from '../outline/measure.ts'
import type { EvenRing } from './track.ts'

const M = FEATURE_RING_POINTS
const ARMS = [1, 2, 4, 8, 16]
/** What one step of a texture byte stands for. */
const UNIT = 1 / 128
/** The turning that simplifying a smooth curve leaves anyway, in radians. */
const FLOOR = 0.003
/** Where the square root of the holes' share of the area stands. */
const HOLES = TEXTURE_BYTES - 1

/** How much the margin turns in and out at five scales, wherever it does so (teeth, lobes); then how hollow it is. */
export function textureOf({ xs, ys, step }: EvenRing, { kind, paths }: Figure): Uint8Array {
  const measures = ARMS.flatMap((arm) => {
    let inward = 0
    let inwardSquares = 0
    let outwardSquares = 0
    for (let i = 0; i < M; i++) {
      const ax = xs[i] - xs[(i - arm) & (M - 1)]
      const ay = ys[i] - ys[(i - arm) & (M - 1)]
      const bx = xs[(i + arm) & (M - 1)] - xs[i]
      const by = ys[(i + arm) & (M - 1)] - ys[i]
      const turn = norm(bx - ax, by - ay) / (arm * step)
      const isInward = Number(ax * by < ay * bx)
      inward += isInward * turn
      inwardSquares += isInward * turn * turn
      outwardSquares += (1 - isInward) * turn * turn
    }
    return [2 * Math.sqrt(inward / M + FLOOR), Math.sqrt(inwardSquares / M), Math.sqrt(outwardSquares / M)]
  })
  const areas = kind === 'rings' ? paths.map(signedArea) : []
  const total = (sign: number) => areas.reduce((sum, area) => sum + Math.max(0, sign * area), 0)
  measures[HOLES] = Math.sqrt(total(-1) / total(1)) || 0
  return Uint8Array.from(measures, (measure) => Math.min(255, Math.round(measure / UNIT)))
}

/** The mean difference of two textures' margins, and of their hollowness. `a` and `b` are where each starts. */
export function textureGaps(
  bytesA: Uint8Array,
  a: number,
  bytesB: Uint8Array,
  b: number,
): [margin: number, holes: number] {
  let sum = 0
  for (let i = 0; i < HOLES; i++) sum += Math.abs(bytesA[a + i] - bytesB[b + i])
  return [(UNIT * sum) / HOLES, UNIT * Math.abs(bytesA[a + HOLES] - bytesB[b + HOLES])]
}
