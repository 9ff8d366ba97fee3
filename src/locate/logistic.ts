/** The probability that a logistic regression gives for these clues. */
export function probabilityOf<Name extends string>(clues: Record<Name, number>, weights: Record<Name, number>): number {
  let odds = 0
  for (const name in weights) odds += weights[name] * clues[name]
  return 1 / (1 + Math.exp(-odds)) || 0
}
