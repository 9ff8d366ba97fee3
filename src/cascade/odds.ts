// Written by scripts/fit-odds.ts.
import type { Odds } from './judge.ts'

// prettier-ignore
export const ODDS: Odds = {"rings":{"known":[-3.14,-8.11,5.97,5.95],"right":[-1.98,-4.26,11.78,4.32]},"strokes":{"known":[-1.49,-5.83,8.14,6.72],"right":[-1.89,-4.58,12.86,4.92]}}
