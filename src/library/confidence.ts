/** Logistic weights, fitted for one method on labelled shapes. */
export interface Calibration {
  bias: number
  /** For the best match's score. */
  score: number
  /** For its lead over the best match with another label. */
  margin: number
}

/** How often a first match with this score and this lead has the right label. It rises with both. */
export function confidenceFrom(score: number, margin: number, weights: Calibration): number {
  return 1 / (1 + Math.exp(-weights.bias - weights.score * score - weights.margin * margin))
}

/**
 * The first hit's lead over the best hit with another label. Where all of `hits` (best first) share one label, the
 * rival is taken to score `floor`, or as the last hit does if that is lower.
 */
export function marginOf(
  hits: readonly { slot: number; score: number }[],
  labels: readonly string[],
  floor: number,
): number {
  const rival = hits.find(({ slot }) => labels[slot] !== labels[hits[0].slot])
  return hits[0].score - (rival?.score ?? Math.min(floor, hits.at(-1)!.score))
}
