import type { MatchResult } from '../types.ts'

/** From this confidence on an answer is called confident; below it, it is marked for a second look. */
export const CONFIDENT = 0.8
/** The most that an answer gets where there is a reason for that second look. */
export const MOST_IF_DOUBTFUL = 0.75
/** Any label in the library may itself be wrong. */
const MOST_CONFIDENCE = 0.999

/** A number for each of two questions, both asked of an answer that may be right. */
export interface Questions<T> {
  /** Is it right, or is the query of another of the library's labels? */
  right: T
  /** Is it right, or is the query a stranger: of a kind that the library lacks? */
  known: T
}

/** What a method saw; and the logistic weights that scripts/fit-odds.ts fits to it. */
export type Clues = Questions<number[]>
export type Weights = Questions<number[]>

/** How strangers are reckoned with. */
export interface Caution {
  /** An answer is refused where `known` is below this. */
  bar: number
  /** How many its confidence expects for each right answer. Fewer than the bar does: a refusal costs less than a wrong label. */
  strangers: number
}

export type Odds = Questions<number> & Caution

export interface Verdict {
  /** Whether the answer names the query. */
  known: boolean
  confidence: number
}

/** For a method that has only a score and a lead. */
const SCORE_CAUTION = { bar: -1.5, strangers: 0.05 }
/** A library of this many shapes has seen so little that strangers are as likely as not. It matters little from three times as many. */
const YOUNG_LIBRARY = 8
const MOST_STRANGER_ODDS = 12

const dot = (clues: number[], weights: number[]): number => clues.reduce((sum, clue, i) => sum + clue * weights[i], 0)

/** Natural logarithms, with as many strangers as right answers. */
export const oddsOf = (clues: Clues, weights: Weights, caution: Caution): Odds => ({
  right: dot(clues.right, weights.right),
  known: dot(clues.known, weights.known),
  ...caution,
})

/** `size` is how many shapes the query could have matched. */
export function verdictOf(odds: Odds, size: number, { unknown }: { unknown: boolean }): Verdict {
  const known = !unknown || odds.known > odds.bar
  const strangers = unknown ? odds.strangers + Math.min(MOST_STRANGER_ODDS, (YOUNG_LIBRARY / size) ** 3) : 0
  const against = Math.exp(-odds.right) + strangers * Math.exp(-odds.known)
  // A refused answer stays below one half.
  const refusal = known ? 0 : Math.exp(odds.bar - odds.known)
  return { known, confidence: Math.min(MOST_CONFIDENCE, 1 / (1 + Math.max(against, refusal))) }
}

/** The verdict of a method that has only a score and a lead over the next label to go by, each from 0 to 1. */
export function verdictOnScore(
  { score, lead }: { score: number; lead: number },
  weights: Weights,
  size: number,
  settings: { unknown: boolean },
): Verdict & { clues: Clues } {
  const clues = { right: [1, score, lead], known: [1, score, lead] }
  return { clues, ...verdictOf(oddsOf(clues, weights, SCORE_CAUTION), size, settings) }
}

/** The result for an outline that may not be the object's. `doubt` says why, or is absent. */
export const withOutlineDoubt = (result: MatchResult, doubt?: string): MatchResult =>
  doubt ? { ...result, confidence: Math.min(result.confidence, MOST_IF_DOUBTFUL), outlineDoubt: doubt } : result
