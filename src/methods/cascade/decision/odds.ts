// Written by scripts/fit-odds.ts.
import type { Odds } from './clues.ts'

// prettier-ignore
export const ODDS: Odds = {
  'rings': {"known":[-4.44,-8.61,7.86,2.74,0.56],"right":[-1.32,-2.29,25.02,0.67,0.79]},
  'strokes': {"known":[-1.41,-9.12,8.37,6.4,0.8],"right":[-1.25,-6.94,16.7,4.93,-0.53]},
}
