// Weights of logistic regressions. test/bench/fit-locate.ts prints them.

/** For the clues of grey/clues.ts. */
export const ON_EDGES = {
  one: -14.21,
  agreement: 11.24,
  misfit: -2.63,
  longestGap: -20.33,
  clutter: -2.73,
  choice: -0.05,
  bend: 1.57,
  slack: -0.18,
  isDrawing: -4.26,
  isPattern: -3.99,
  tones: -2.47,
}

/** For the clues of score.ts. */
export const ON_BOUNDARIES = {
  one: -4.33,
  misfit: -2,
  choice: -0.76,
  visible: 3.6,
  bend: 1,
  ends: 0.26,
  background: -5,
}
