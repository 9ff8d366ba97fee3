import { FEATURE_RING_POINTS, TEXTURE_AT, TEXTURE_BYTES } from './kernels/constants.ts'
import type { Figure } from '../../outline/figure.ts'
import { norm, signedArea } from '../../outline/measure.ts'
import { RIPPLE_MEASURES, ripplesOf } from './ripples.ts'
import type { EvenRing } from './track.ts'

const M = FEATURE_RING_POINTS
const ARMS = [1, 2, 4, 8, 16]
/** What one step of a texture byte stands for. */
const UNIT = 1 / 128
/** The turning that simplifying a smooth curve leaves anyway, in radians. */
const FLOOR = 0.003
/** After the margin's measures come its ripples, the square root of the holes' share of the area, and the log of the axis ratio. */
const [HOLES, ELONGATION] = [TEXTURE_BYTES - 2, TEXTURE_BYTES - 1]
const RIPPLES = HOLES - RIPPLE_MEASURES
/** It brings the most ripples that a ring can have within a byte. */
const RIPPLE_SCALE = 1 / 3
/** Thinner shapes are all simply thin. */
const THINNEST = 0.14

/** What alignment passes over: how much the margin turns in and out at five scales and how often, and how hollow and long the shape is. */
export function textureOf({ xs, ys, step, fine, axisRatio }: EvenRing, { kind, paths }: Figure): Uint8Array {
  const measures = ARMS.flatMap((arm) => turningOf(xs, ys, step, arm))
  measures.push(...ripplesOf(fine).map((ripples) => RIPPLE_SCALE * ripples))
  const areas = kind === 'rings' ? paths.map(signedArea) : []
  const total = (sign: number) => areas.reduce((sum, area) => sum + Math.max(0, sign * area), 0)
  measures[HOLES] = Math.sqrt(total(-1) / total(1)) || 0
  measures[ELONGATION] = -Math.log(THINNEST + (1 - THINNEST) * axisRatio)
  return Uint8Array.from(measures, (measure) => Math.min(255, Math.round(measure / UNIT)))
}

function turningOf(xs: EvenRing['xs'], ys: EvenRing['ys'], step: number, arm: number): number[] {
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
}

function meanGap(a: Uint8Array, b: Uint8Array, from: number, to: number): number {
  let sum = 0
  for (let at = TEXTURE_AT + from; at < TEXTURE_AT + to; at++) sum += Math.abs(a[at] - b[at])
  return (UNIT * sum) / (to - from)
}

/** How far apart the textures of two descriptions are. */
export const textureGaps = (a: Uint8Array, b: Uint8Array) => ({
  margin: meanGap(a, b, 0, RIPPLES),
  ripples: meanGap(a, b, RIPPLES, HOLES) / RIPPLE_SCALE,
  holes: meanGap(a, b, HOLES, ELONGATION),
  elongation: meanGap(a, b, ELONGATION, TEXTURE_BYTES),
})
