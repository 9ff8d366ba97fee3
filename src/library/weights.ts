// Written by scripts/fit-odds.ts.
import type { Weights } from './confidence.ts'

// prettier-ignore
export const WEIGHTS: Record<string, Weights> = {
  'sks': {"known":[-4.3,4.8,21.6],"right":[-4.7,4.8,21.6]},
  'hough': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'hausdorff': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'hu': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'fourier': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'autoregressive': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'chain-code': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'syntactic': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'polygon': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'scale-space': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'hmm': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'vmm': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'network': {"known":[-4.6,4,8],"right":[-5,4,8]},
  'sks tangent': {"known":[-4.3,4.8,21.6],"right":[-4.7,4.8,21.6]},
  'sks product': {"known":[-4.3,4.8,21.6],"right":[-4.7,4.8,21.6]},
  'sks segments': {"known":[-4.3,4.8,21.6],"right":[-4.7,4.8,21.6]},
  'sks neighbours': {"known":[-4.3,4.8,21.6],"right":[-4.7,4.8,21.6]},
}
