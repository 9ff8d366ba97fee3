// Written by scripts/fit-odds.ts.
import type { Weights } from '../../../library/confidence.ts'

// prettier-ignore
export const ODDS: Record<string, Weights> = {
  'rings': {"right":[-0.6,1.32,1.31,-0.83,0.34,0.67,10.82],"known":[6.03,-7.1,9.24,1.29,0.4,2.29,0.51,-1.46,-2.89,-3.64,-9.2,7.54,5.1,0.99]},
  'strokes': {"right":[5.25,0.79,-0.39,-1.73,-0.38,0,6,-5.87,1.45],"known":[8.44,-11.58,10.08,-0.2,0.28,3.15,4.46,1.84,-1.08,-4.89,-7.84,0.21,0.7,-0.06]},
}
