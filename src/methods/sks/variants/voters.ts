import type { Backend } from '../../../backend/backend.ts'
import { ANGLE_BINS, CURVATURE_BINS } from '../kernels/constants.ts'
import { placeOf, type Digitised } from '../contour.ts'
import { packFeature } from '../packing.ts'
import { curvatureBin } from '../parameters.ts'
import type { TuningOf } from '../../tuning.ts'
import { byGaussian, bySegments } from './bends.ts'

export type Variant = TuningOf<'sks'>

/** A contour point, or the middle of a segment, with all that is known of it before a centre is chosen. */
export interface Voter {
  /** Its place and κ bin, as in `packing.ts`. */
  feature: number
  /** Curvature × radius. */
  bend: number
  /** The direction of the outward normal, in θ bins. */
  normal: number
  /** The κ bins of the stretches before and after it; 0 unless the variant uses them. */
  before: number
  after: number
  /** How many contour points it stands for. */
  weight: number
}

/** A segment's curvature stays within one band of this many κ bins: about the σ that votes forgive anyway. */
const BAND = 5
/** A neighbouring stretch is this share of the outline's length. */
const STRETCH = 1 / 24

/** From one index up to another; either may lie beyond the ends of the ring. */
type Run = [from: number, to: number]

/** Section 6.1's constant-curvature segments. One band is centred on straight. */
function segmentsOf(bends: Float64Array): Run[] {
  const bands = bends.map((bend) => Math.round((curvatureBin(bend) - CURVATURE_BINS / 2) / BAND))
  const starts = [...bands.keys()].filter((i) => bands[i] !== bands.at(i - 1))
  if (starts.length === 0) return [[0, bends.length]]
  return starts.map((from, i) => [from, starts[i + 1] ?? starts[0] + bends.length])
}

export async function votersOf(outline: Digitised, variant: Variant, cpu: Backend): Promise<Voter[]> {
  const { pixels, radius } = outline
  const { points, curvatures, tangents } =
    variant.curvature === 'dss' ? await bySegments(outline, cpu) : byGaussian(pixels, variant.width)
  const bends = curvatures.map((curvature) => curvature * radius)
  const count = bends.length
  const stretch = Math.ceil(STRETCH * count)
  function meanBend([from, to]: Run): number {
    let sum = 0
    for (let i = from; i < to; i++) sum += bends[(i + count) % count]
    return sum / (to - from)
  }
  const context = (run: Run) => (variant.neighbours ? curvatureBin(meanBend(run)) : 0)

  const runs = variant.segments ? segmentsOf(bends) : Array.from(bends, (_, i): Run => [i, i + 1])
  return runs.map(([from, to]) => {
    const middle = ((from + to) >> 1) % count
    const bend = meanBend([from, to])
    return {
      feature: packFeature(placeOf(points[2 * middle], points[2 * middle + 1], radius), curvatureBin(bend)),
      bend,
      normal: Math.floor((tangents[middle] / (2 * Math.PI) + 0.75) * ANGLE_BINS) % ANGLE_BINS,
      before: context([from - stretch, from]),
      after: context([to, to + stretch]),
      weight: to - from,
    }
  })
}
