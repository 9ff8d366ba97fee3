// Written by scripts/fit-odds.ts.
import type { Odds } from './judge.ts'

// prettier-ignore
export const ODDS: Odds = {
  'rings': {"known":[-4.47,-8.61,7.9,2.7,0.58],"right":[-1.38,-2.37,25.22,0.7,0.8]},
  'strokes': {"known":[-1.51,-9.1,8.37,6.26,0.89],"right":[-1.22,-7.17,16.38,5.18,-0.58]},
}
