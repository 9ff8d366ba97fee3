// Stochastic descriptors (Levner, section 2.3).
import type { Figure } from '../../../outline/figure.ts'
import { norm } from '../../../outline/measure.ts'
import { autoregress, leastSquares } from './autoregression.ts'
import { functionPicture, realFunction } from './characteristic.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import { boundaryPoints, complexCoordinates } from '../common/signatures.ts'
import type { TuningOf } from '../../tuning.ts'
import { vectorDistanceFrom } from '../common/vector.ts'

/** Few enough that a model of the usual order looks back over a good part of the outline. */
const POINTS = 32
/** The variance of the noise that each function is taken to have; see `leastSquares`. */
const RIDGE = { distance: 0.01, curvature: 1, complex: 0.002 }
/** What the logarithm of √β counts beside a coefficient. */
const NOISE_WEIGHT = 0.5

/**
 * Equation 1 with complex coefficients and no α, which a turn of the shape leaves alone. To keep that so, the
 * quadratic terms are an earlier value times the modulus of another.
 */
function complexModel(z: Float64Array, order: number, quadratic: boolean) {
  const rows = Array.from({ length: z.length / 2 }, (_, t) => {
    const earlier = Array.from({ length: order }, (_, j) => [z.at(2 * (t - j - 1))!, z.at(2 * (t - j - 1) + 1)!])
    const excess = earlier.map(([re, im]) => norm(re, im) - 1)
    const products = earlier.flatMap(([re, im], j) => excess.slice(j).map((size) => [re * size, im * size]))
    const terms = quadratic ? [...earlier, ...products] : earlier
    return [terms.flatMap(([re, im]) => [re, -im]), terms.flatMap(([re, im]) => [im, re])]
  })
  const { weights, residual } = leastSquares(rows.flat(), z, RIDGE.complex)
  return { theta: weights, alpha: 0, beta: residual }
}

export default function autoregressive(tuning: TuningOf<'autoregressive'>): Descriptor<Float64Array> {
  const { signature, order, volterra: quadratic, smoothing } = tuning
  const pointsOf = (figure: Figure) => boundaryPoints(figure, POINTS, smoothing)
  const modelOf = (points: Float64Array) =>
    signature === 'complex'
      ? complexModel(complexCoordinates(points), order, quadratic)
      : autoregress(realFunction(points, signature), order, { quadratic, ridge: RIDGE[signature] })

  return {
    describe(figure) {
      const { theta, alpha, beta } = modelOf(pointsOf(figure))
      return Float64Array.of(...theta, alpha, (NOISE_WEIGHT * Math.log(beta + RIDGE[signature] / 10)) / 2)
    },
    distanceFrom: vectorDistanceFrom,
    // The linear model follows from the autocorrelation, which is the same both ways round the outline.
    blindToMirror: !quadratic,
    pictures(figure) {
      const points = pointsOf(figure)
      const title = 'The weight of each earlier value in the prediction'
      return [functionPicture(points, signature), { title, kind: 'plot', as: 'bars', series: [modelOf(points).theta] }]
    },
  }
}
