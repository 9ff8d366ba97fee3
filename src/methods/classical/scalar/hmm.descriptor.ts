// He and Kundu (Levner, section 2.3): stretches of the outline become autoregressive models, and an HMM reads them.
import type { Figure } from '../../../outline/figure.ts'
import { countHmm, logProbabilityOf, viterbi, type Hmm } from '../../../trace/hmm.ts'
import { autoregress } from './autoregression.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import type { Mark, Picture } from '../../picture.ts'
import { boundaryPoints, centroidDistance } from '../common/signatures.ts'
import type { TuningOf } from '../../tuning.ts'

/** One shape's observations, and the HMM trained on them. Each state emits a Gaussian of variance 1 round its mean. */
interface Trained extends Hmm {
  segments: Float64Array[]
  means: Float64Array[]
  /** The state of each segment, and the log probability of that path. */
  path: Uint8Array
  own: number
}

const POINTS = 192
/** Segments overlap, so that it hardly matters where the outline starts. */
const SEGMENTS = 48
const SEGMENT_POINTS = 12
/** In squared RMS radii: about the roughness of a digitised outline. */
const RIDGE = 1e-4
/** One shape is too few to estimate variances from. These deviations are fixed: of θ, and in RMS radii. */
const THETA_DEVIATION = 0.5
const MEAN_DEVIATION = 0.1
const NOISE_DEVIATION = 0.02
/** The share of A left for jumps that the shape never makes, such as over a missing limb. */
const DOUBT = 0.002
const TRAINING_ROUNDS = 3

function segmentsOf(figure: Figure, order: number): Float64Array[] {
  const radii = centroidDistance(boundaryPoints(figure, POINTS))
  return Array.from({ length: SEGMENTS }, (_, n) => {
    const from = (n * POINTS) / SEGMENTS
    const { theta, beta } = autoregress(radii, order, { from, count: SEGMENT_POINTS, ridge: RIDGE })
    let mean = 0
    for (let t = from; t < from + SEGMENT_POINTS; t++) mean += radii[t % POINTS] / SEGMENT_POINTS
    const weights = theta.map((weight) => weight / THETA_DEVIATION)
    return Float64Array.of(mean / MEAN_DEVIATION, Math.sqrt(beta) / NOISE_DEVIATION, ...weights)
  })
}

function decode(segments: Float64Array[], model: Hmm & Pick<Trained, 'means'>) {
  const emissions = new Float64Array(segments.length * model.states)
  let i = 0
  for (const segment of segments) {
    for (const mean of model.means) {
      let sum = 0
      for (let f = 0; f < mean.length; f++) sum += (segment[f] - mean[f]) ** 2
      emissions[i++] = -sum / 2
    }
  }
  const path = viterbi(model, emissions)
  return { path, logProbability: logProbabilityOf(path, model, emissions) }
}

/** Segmental k-means, from states that share the outline out evenly. */
function train(segments: Float64Array[], states: number): Trained {
  let path: Uint8Array = Uint8Array.from(segments, (_, t) => (t * states) / segments.length)
  let means: Float64Array[] = []
  for (let round = 1; ; round++) {
    const before = means
    means = Array.from({ length: states }, (_, state) => {
      const members = segments.filter((_, t) => path[t] === state)
      if (members.length === 0) return before[state]
      return members[0].map((_, f) => members.reduce((sum, member) => sum + member[f], 0) / members.length)
    })
    // A second lap that lingers in each state lets another shape spend longer there.
    const model = { ...countHmm([path, [...path].flatMap((state) => [state, state])], states, DOUBT), means }
    const decoded = decode(segments, model)
    path = decoded.path
    if (round === TRAINING_ROUNDS) return { ...model, segments, path, own: decoded.logProbability }
  }
}

/** How much less probable a shape's segments are under another's model than under its own. */
const loss = (shape: Trained, model: Trained): number =>
  Math.abs(shape.own - decode(shape.segments, model).logProbability) / SEGMENTS

function pictures(figure: Figure, { segments, path, means }: Trained): Picture[] {
  const points = boundaryPoints(figure, POINTS)
  const step = POINTS / SEGMENTS
  const marks = Array.from(path, (state, n): Mark => {
    const first = n * step + (SEGMENT_POINTS - step) / 2
    const stretch = Array.from({ length: 2 * step + 2 }, (_, i) => points[(2 * first + i) % points.length])
    return { points: stretch, as: 'line', tone: (['first', 'second', 'third'] as const)[state % 3] }
  })
  const series = [segments, Array.from(path, (state) => means[state])].map((vectors) =>
    vectors.map(([mean]) => mean * MEAN_DEVIATION),
  )
  return [
    { title: 'The hidden state of each stretch', kind: 'plane', marks },
    { title: 'Each stretch’s mean radius, and its state’s', kind: 'plot', as: 'lines', series },
  ]
}

export default function hmm({ states, order }: TuningOf<'hmm'>): Descriptor<Trained> {
  const describe = (figure: Figure) => train(segmentsOf(figure, order), states)
  return {
    describe,
    distanceFrom: (query) => (model, limit) => {
      const oneWay = loss(query, model)
      return oneWay > limit ? oneWay : oneWay + loss(model, query)
    },
    pictures: (figure) => pictures(figure, describe(figure)),
  }
}
