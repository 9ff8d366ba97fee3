// Written by scripts/fit-odds.ts.
import type { Odds } from './judge.ts'

// prettier-ignore
export const ODDS: Odds = {
  'rings': {"known":[-3.8,-8.09,7.84,3.28,0.27],"right":[-0.96,-2.39,24.17,1.11,0.3]},
  'strokes': {"known":[-0.89,-9.41,8.86,8.09,0.47],"right":[-0.31,-8.46,15.6,8.27,-1.43]},
}
