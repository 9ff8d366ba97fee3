// Written by scripts/fit-odds.ts.
import type { Weights } from './confidence.ts'

// prettier-ignore
export const WEIGHTS: Record<string, Weights> = {
  'sks': {"known":[-5.02,7.49,6],"right":[-2.5,3.24,17.78]},
  'hough': {"known":[-4.04,4.8,1.8],"right":[2.85,-4.5,5.09]},
  'hausdorff': {"known":[-11.32,15.18,2.68],"right":[-3.65,3.5,8.88]},
  'hu': {"known":[-5.89,7.38,0.39],"right":[-0.4,-0.57,3.63]},
  'fourier': {"known":[-11.81,15.89,2.71],"right":[-5.69,7.53,7.17]},
  'autoregressive': {"known":[-9.15,11.17,1.36],"right":[-2.64,2.14,5.34]},
  'chain-code': {"known":[-7.1,10.29,2.97],"right":[-1.6,1.47,8.84]},
  'syntactic': {"known":[-20.2,32.02,5.09],"right":[-12.24,19.53,12.13]},
  'polygon': {"known":[-5.58,7.61,5.46],"right":[-2.26,1.9,12.94]},
  'scale-space': {"known":[-15.35,20.57,1.17],"right":[-3.95,4.2,8.48]},
  'hmm': {"known":[-10.26,11.37,2.34],"right":[-3.21,2.73,5.25]},
  'vmm': {"known":[-9.32,11.43,1.54],"right":[-1.05,-0.03,5.8]},
  'network': {"known":[-10.7,13.06,3.04],"right":[-5.54,6.09,6.27]},
  'sks tangent': {"known":[-4.45,7.12,3.83],"right":[-1.44,1.73,20.18]},
  'sks product': {"known":[-27.3,29.29,4.09],"right":[-21.72,23.57,11.73]},
  'sks segments': {"known":[-3.83,6.88,5.93],"right":[-1.32,2.05,12.2]},
  'sks neighbours': {"known":[-3.76,7.14,7.57],"right":[-2.22,4.18,17.95]},
}
