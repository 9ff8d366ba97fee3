import { NormalEquations } from '../../../outline/normal-equations.ts'

/** Levner's equation 1: r[t] = α + Σ θ[j] r[t − 1 − j] + √β ω[t], where ω is noise of variance 1. */
export interface Autoregression {
  theta: Float64Array
  alpha: number
  beta: number
}

export interface LeastSquares {
  weights: Float64Array
  /** The mean squared error that is left. */
  residual: number
}

/**
 * The weights of `rows[t]` that best predict `targets[t]`. `ridge` times their square is added to the mean squared
 * error: neighbouring values of a smooth outline are nearly dependent, and noise would otherwise decide the weights.
 */
export function leastSquares(rows: ArrayLike<number>[], targets: ArrayLike<number>, ridge: number): LeastSquares {
  const equations = new NormalEquations(rows[0].length)
  rows.forEach((row, t) => {
    equations.row.set(row)
    equations.row[row.length] = targets[t]
    equations.add(1 / rows.length)
  })
  const weights = Float64Array.from(equations.solve(ridge + 1e-12))
  const errors = rows.map((row, t) => weights.reduce((rest, weight, j) => rest - weight * row[j], targets[t]) ** 2)
  return { weights, residual: errors.reduce((a, b) => a + b) / rows.length }
}

export interface AutoregressionOptions {
  /** The values to predict. The function is periodic, so the first are predicted from the last. Default: all. */
  from?: number
  count?: number
  /** In the units of the values, squared; see `leastSquares`. */
  ridge?: number
  /** The quadratic Volterra model: `theta` goes on with a weight for the product of each two earlier values. */
  quadratic?: boolean
}

/** Fits equation 1 to a periodic function, or to a stretch of it. */
export function autoregress(values: Float64Array, order: number, options: AutoregressionOptions = {}): Autoregression {
  const { from = 0, count = values.length, ridge = 0, quadratic = false } = options
  const at = (t: number) => values.at((from + t) % values.length)!
  const targets = Array.from({ length: count }, (_, t) => at(t))
  const mean = targets.reduce((a, b) => a + b) / count
  const rows = targets.map((_, t) => {
    const earlier = Array.from({ length: order }, (_, j) => at(t - 1 - j) - mean)
    return quadratic ? [...earlier, ...earlier.flatMap((a, j) => earlier.slice(j).map((b) => a * b))] : earlier
  })
  // Taking each column's mean away leaves α out of the fit, and so out of the ridge's reach.
  const means = rows[0].map((_, j) => rows.reduce((sum, row) => sum + row[j], 0) / count)
  const { weights: theta, residual: beta } = leastSquares(
    rows.map((row) => row.map((value, j) => value - means[j])),
    targets.map((value) => value - mean),
    ridge,
  )
  const alpha = theta.reduce((rest, weight, j) => rest - weight * (means[j] + (j < order ? mean : 0)), mean)
  return { theta, alpha, beta }
}
