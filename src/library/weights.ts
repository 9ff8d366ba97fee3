// Written by scripts/fit-odds.ts.
import type { Weights } from './confidence.ts'

// prettier-ignore
export const WEIGHTS: Record<string, Weights> = {
  'sks': {"right":[-0.41,0.19,11.24],"known":[-3.99,4.94,5.94]},
  'hough': {"right":[0.07,0,3.37],"known":[-2.49,1.45,3.11]},
  'hausdorff': {"right":[-0.52,0,6.61],"known":[-6.43,7.38,2.63]},
  'hu': {"right":[-1.08,0,4.68],"known":[-7.17,7.24,1.97]},
  'fourier': {"right":[-0.43,0,6.93],"known":[-5.1,5.62,3.41]},
  'autoregressive': {"right":[-0.68,0,4.53],"known":[-5.16,5.31,2.17]},
  'chain-code': {"right":[-0.28,0,7.01],"known":[-4.78,5.72,3.71]},
  'syntactic': {"right":[-0.33,0,10.16],"known":[-4.9,5.72,6.02]},
  'polygon': {"right":[0.11,0,6.38],"known":[-3.71,4.3,3.58]},
  'scale-space': {"right":[-0.36,0,5.68],"known":[-4.22,4.11,3.38]},
  'hmm': {"right":[-0.68,0,5],"known":[-6.94,6.56,2.8]},
  'vmm': {"right":[-0.75,0,4.76],"known":[-6.07,5.77,2.76]},
  'network': {"right":[-0.93,0,5.68],"known":[-6.19,5.68,3.19]},
  'sks tangent': {"right":[-0.21,0.71,7.81],"known":[-4.08,5.15,4.95]},
  'sks product': {"right":[-3.53,3.81,9.57],"known":[-10.87,11.03,2.22]},
  'sks segments': {"right":[-0.47,0,10.62],"known":[-3.56,5.15,4.79]},
  'sks neighbours': {"right":[-0.11,0,11.16],"known":[-2.59,3.18,8.18]},
}
