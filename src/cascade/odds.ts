// Written by scripts/fit-odds.ts.
import type { Odds } from './judge.ts'

// prettier-ignore
export const ODDS: Odds = {"rings":{"known":[-4.05,-6.32,7.47,2.14,0.53],"right":[-0.17,-2.5,13.54,3.16,-1.37]},"strokes":{"known":[-0.75,-8.81,5.21,7.84,-0.03],"right":[-0.08,-7.07,10.2,7.75,-2.14]}}
