import { norm } from '../../outline/measure.ts'
import type { Matrix, Pixels } from '../../types.ts'
import { LEAST_BEND, LEAST_NOISE, MOST_BEND } from '../tolerance.ts'
import { likenessOf } from './correlation.ts'
import type { Fit } from './fit.ts'
import { LEAST_DENSITY } from './level.ts'
import { roughnessOf } from './sides.ts'

/** The share of a shape's outer outline that is asked for, however thin it is. */
const LEAST_SHOWN = 0.8

/** What tells a fit to a photo's edges from chance. Its log odds are a weighted sum of these. */
export function cluesOf(fit: Fit, choice: number, picture: Pixels, toPixels: Matrix) {
  const { model, placement, pairing, tolerance, noise } = fit
  const { count, gaps, placed, marks, level } = pairing
  const feet = pairing.edges.values
  let [shown, seen, agreement, bend, density, gap, longestGap] = [0, 0, 0, 0, 0, 0, 0]
  let [cos, sin] = [0, 0]
  for (let i = 0, at = 0; i < count; i++, at += 4) {
    if (marks.leastRadii[i] > placement.radius) continue
    shown++
    const [x, y, tx, ty] = [placed[at], placed[at + 1], placed[at + 2], placed[at + 3]]
    if (level.contains(x, y)) density += level.densityAt(x, y, ty, -tx)
    gap = gaps[i] < tolerance ? 0 : gap + 1
    longestGap = Math.max(longestGap, gap)
    if (gap > 0) continue
    seen++
    agreement += tx * feet[at + 2] + ty * feet[at + 3]
    bend += marks.bends[i]
    cos += 1 - 8 * (tx * ty) ** 2
    sin += 4 * tx * ty * (tx * tx - ty * ty)
  }
  const { kind, girth } = model.template
  // Thin parts need not show, but a shape so small that it is little else has not been seen.
  shown = Math.max(shown, LEAST_SHOWN * (kind === 'rings' ? marks.ends[0] : count))
  const clues = {
    one: 1,
    /** Steger's measure: the mean cosine between the model's directions and the picture's, 0 where it has no edge. */
    agreement: Math.log(agreement / shown),
    misfit: Math.log(norm(noise, LEAST_NOISE) / (girth * placement.radius)),
    longestGap: longestGap / shown,
    /** Chance does better among many edges and with many shapes, and worse the more the part in sight bends. */
    clutter: Math.log(LEAST_DENSITY + density / shown),
    choice: Math.log(choice),
    bend: Math.log(LEAST_BEND + Math.min(bend, MOST_BEND)),
    roughness: kind === 'rings' ? Math.log(roughnessOf(pairing, picture, toPixels)) : 0,
    /** Edges meet at right angles all over a made thing, so gaps count for more in a shape that has only such edges. */
    squareGaps: kind === 'pattern' ? 0 : (norm(cos, sin) / seen) ** 2 * (1 - seen / shown),
    isDrawing: +(kind === 'strokes'),
    isPattern: +(kind === 'pattern'),
    /** How far a pattern's tones are from a perfect correlation. */
    tones: kind === 'pattern' ? Math.log(1.05 - likenessOf(model.template, placement, picture, toPixels)) : 0,
  }
  return { visible: seen / shown, clues }
}

export type Clues = ReturnType<typeof cluesOf>['clues']
