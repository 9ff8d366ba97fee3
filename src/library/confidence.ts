/**
 * Logistic weights of a method's clues, from scripts/fit-odds.ts: that the library has the query's kind, and that the
 * first label is right.
 */
export interface Weights {
  known: number[]
  right: number[]
}

const chance = (clues: number[], weights: number[]): number =>
  1 / (1 + Math.exp(-clues.reduce((sum, clue, i) => sum + clue * weights[i], 0)))

export function verdictOf(clues: number[], { known, right }: Weights): { known: boolean; confidence: number } {
  const [isKnown, isRight] = [chance(clues, known), chance(clues, right)]
  // `right` expects fewer strangers, so by itself it could be sure of a label that is refused.
  return isKnown >= 0.5
    ? { known: true, confidence: isRight }
    : { known: false, confidence: Math.min(isKnown, isRight) }
}
