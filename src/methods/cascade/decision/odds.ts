// Written by scripts/fit-odds.ts.
import type { Weights } from '../../../library/confidence.ts'

// prettier-ignore
export const ODDS: Record<string, Weights> = {
  'rings': {"right":[-0.3,1.23,-0.18,8.03,1.07,0.34,-0.9,0.22],"known":[6.26,-7.28,9.25,1.41,0.41,2.33,0.53,-1.55,-2.87,-3.64,-9.19,7.54,5.1,0.98]},
  'strokes': {"right":[0.02,0.62,1.05,3.01,0.85,-0.03,-1.86,-0.05],"known":[8.04,-11.08,8.55,0.2,0.32,2.57,4.16,1.88,-1.11,-3.42,-6.98,0.56,2,0.35]},
}
