// Written by scripts/fit-odds.ts.
import type { Odds } from './judge.ts'

// prettier-ignore
export const ODDS: Odds = {"rings":{"known":[-3.79,-6.11,7.75,2.16,0.56],"right":[0.19,-2.09,13.84,3.23,-1.43]},"strokes":{"known":[-0.74,-8.74,5.32,7.84,-0.01],"right":[-0.19,-7.14,10.04,7.67,-2.05]}}
