/**
 * Logistic weights of a method's clues, from scripts/fit-odds.ts: that the library has the query's kind, and that the
 * first label is right.
 */
export interface Weights {
  known: number[]
  right: number[]
}

/** From this confidence on an answer is called confident; below it, it is marked for a second look. */
export const CONFIDENT = 0.8
/** The most that an answer gets where there is a reason for that second look. */
export const MOST_IF_DOUBTFUL = 0.75

const chance = (clues: number[], weights: number[]): number =>
  1 / (1 + Math.exp(-clues.reduce((sum, clue, i) => sum + clue * weights[i], 0)))

export function verdictOf(clues: number[], { known, right }: Weights): { known: boolean; confidence: number } {
  const [isKnown, isRight] = [chance(clues, known), chance(clues, right)]
  // `right` expects fewer strangers, so by itself it could be sure of a label that is refused.
  return isKnown >= 0.5
    ? { known: true, confidence: isRight }
    : { known: false, confidence: Math.min(isKnown, isRight) }
}
