// Weights of logistic regressions. test/bench/fit-locate.ts fits both again; neither comes out to the digit.

/** For the clues of grey/clues.ts. */
export const ON_EDGES = {
  one: -16.63,
  agreement: 1.6,
  misfit: -2.94,
  longestGap: -27.71,
  clutter: -2.27,
  choice: -0.5,
  bend: 1.14,
  roughness: -1.49,
  squareGaps: -12.02,
  isDrawing: 1.35,
  isPattern: -6.17,
  tones: -3.59,
}

/** For the clues of score.ts. These are more lenient than the script's, and context.ts and partial.ts are set to suit them. */
export const ON_BOUNDARIES = {
  one: -4.33,
  misfit: -2,
  choice: -0.76,
  visible: 3.6,
  bend: 1,
  ends: 0.26,
  background: -5,
}
