// Written by scripts/fit-odds.ts.
import type { Weights } from '../../../library/confidence.ts'

// prettier-ignore
export const ODDS: Record<string, Weights> = {
  'rings': {"right":[-0.6,1.32,1.31,-0.83,0.34,0.67,10.82],"known":[6.03,-7.1,9.24,1.29,0.4,2.29,0.51,-1.46,-2.89,-3.64,-9.2,7.54,5.1,0.99]},
  'strokes': {"right":[0.02,0.63,0.9,-1.87,-0.05,1.04,3],"known":[8.02,-11.05,8.55,0.2,0.33,2.56,4.13,1.86,-1.11,-3.42,-6.98,0.56,2,0.35]},
}
