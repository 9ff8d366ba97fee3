import type { Figure } from '../../outline/figure.ts'
import { hiddenF, mLayer, outputF, ungated } from './gating.ts'
import { look } from './retina.ts'
import { c1, s1 } from './v1.ts'
import { c2, s2 } from './v4.ts'

/** Figure 5.2, from the picture to the M layer. After C1 one branch finds the features, and the other the axis. */
export function layersOf(figure: Figure, gating: boolean) {
  const { image, fixation } = look(figure)
  const S1 = s1(image)
  const C1 = c1(S1)
  const S2 = s2(C1)
  const C2 = c2(S2, C1.side)
  const F = gating ? outputF(hiddenF(C1)) : ungated()
  return { image, fixation, S1, C1, S2, C2, F, M: mLayer(C2, F) }
}

export type Layers = ReturnType<typeof layersOf>
