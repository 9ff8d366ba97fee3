import { verdictOf, type Weights } from '../../../library/confidence.ts'
import { isSure } from '../../../locate/doubt.ts'
import type { Figure } from '../../../outline/figure.ts'
import { ODDS } from './odds.ts'

/** A library shape as ranked for one query. */
export interface Standing {
  label: string
  /** The pair's own cost, and the same after local scaling. */
  cost: number
  scaled: number
}

/** The cost of a rival that is always there, so that a library with one label has one too. */
const STRANGER_COST = 0.9
/** The lead compares soft minima over this many ranked shapes: one that costs `SOFTNESS` more counts e times less. */
const WITNESSES = 24
const SOFTNESS = 0.05
/** Costs below this are noise. */
const NOISE = 0.05
/** The label's next best examples count too, but as no more than this much worse than its best. */
const SUPPORT = 3
const SUPPORT_REACH = 0.2
/** Among near copies a shape's scale says how they were made, not how far a new one may be. */
const LEAST_SCALE = 0.45

/**
 * What tells a right answer from a wrong one: a constant; how near the first label's best examples are; its lead over
 * the other labels; how far the first shape is from its own neighbours; and how few examples the label has, since one
 * example stands for less of its kind than ten. `ranked` has the best first.
 */
export function cluesOf(ranked: readonly Standing[], scaleOfFirst: number): number[] {
  const [first] = ranked
  const examples = ranked.filter(({ label }) => label === first.label)
  const own = examples.slice(0, SUPPORT)
  const nearness = own.reduce((sum, { cost }) => sum + Math.min(cost, first.cost + SUPPORT_REACH), 0) / own.length
  const weightOf = (cost: number) => Math.exp((first.scaled - cost) / SOFTNESS)
  let [agreeing, rivals] = [0, weightOf(Math.max(STRANGER_COST, first.scaled))]
  for (const { label, scaled } of ranked.slice(0, WITNESSES)) {
    if (label === first.label) agreeing += weightOf(scaled)
    else rivals += weightOf(scaled)
  }
  return [
    1,
    Math.log(nearness + NOISE),
    SOFTNESS * Math.log(agreeing / rivals),
    Math.log(Math.max(LEAST_SCALE, scaleOfFirst)),
    1 / Math.sqrt(examples.length),
  ]
}

export type Odds = Record<Figure['kind'], Weights>

export const decideLabel = (clues: number[], kind: Figure['kind']) => verdictOf(clues, ODDS[kind])

/** Losing a good part of its outline costs a shape at least this much; a solid that costs more than `FAR` often has. */
const NEAR = 0.3
const FAR = 0.44

/** Whether an answer is weak enough that the query may be only part of a library shape. */
export function mayBePart(
  verdict: { known: boolean; confidence: number },
  cost: number,
  kind: Figure['kind'],
): boolean {
  return cost > (isSure(verdict) ? (kind === 'rings' ? FAR : Infinity) : NEAR)
}
