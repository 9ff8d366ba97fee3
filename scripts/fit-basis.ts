// Fits the cascade's two projections and writes src/methods/cascade/basis.ts: node scripts/run.js scripts/fit-basis.ts
// It sees generated shapes, the project's own drawings and licensed icons, and never a benchmark set.
import { writeFileSync } from 'node:fs'
import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { POINT_FEATURES, SIGNATURE_BYTES, TRACK_CHANNELS } from '../src/methods/cascade/kernels/constants.ts'
import { Heap } from '../src/backend/heap.ts'
import type { Projection } from '../src/methods/cascade/algebra.ts'
import { TRACK_UNIT } from '../src/methods/cascade/comparison.ts'
import { measure, trackRings, type Basis } from '../src/methods/cascade/describe.ts'
import { evenRing, trackFeatures } from '../src/methods/cascade/track.ts'
import { readGeometry } from '../src/input/geometry.ts'
import type { Figure } from '../src/outline/figure.ts'
import { deformed, randomShape } from '../src/outline/random-shape.ts'
import { pareDown } from '../src/outline/pare-down.ts'
import { starterEntries } from './libraries/starter.ts'

const GENERATED = 2000
const POINT_COMPONENTS = 16
/** A point's components are divided by this power of their variance, so that the first do not drown the rest. */
const WHITENING = 0.2
/** The RMS length of a signature; it leaves room in an i8. */
const SIGNATURE_LENGTH = 150
/** Real kinds vary in more ways than bending, so every direction is given this many times the mean variance more. */
const UNFORESEEN = 2

const scatter = (rows: Matrix): Matrix => rows.transpose().mmul(rows).div(rows.rows)
const centred = (rows: Matrix): Matrix => rows.clone().subRowVector(rows.mean('column'))

/** The `count` leading eigenvectors as columns, each multiplied by its eigenvalue to the given power. */
function components(covariance: Matrix, count: number, power: number): Matrix {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true })
  const leading = Array.from({ length: count }, (_, c) => covariance.rows - 1 - c)
  return eigenvectorMatrix.subMatrixColumn(leading).mulRowVector(leading.map((c) => realEigenvalues[c] ** power))
}

/** Centres the data, and scales the weights so that the first `kept` components have an RMS length of `length`. */
function projectionOf(weights: Matrix, data: Matrix, kept: number, length: number): Projection {
  const spread = Math.sqrt(scatter(centred(data).mmul(weights.subMatrix(0, weights.rows - 1, 0, kept - 1))).trace())
  const largest = weights.clone().abs().max()
  const whole = Matrix.mul(weights, 127 / largest).round()
  const scale = Number(((largest * length) / spread / 127).toPrecision(6))
  const bias = Matrix.rowVector(data.mean('column')).mmul(whole).mul(-scale).to1DArray()
  return {
    weights: Buffer.from(whole.to1DArray()).toString('base64'),
    scale,
    bias: bias.map((b) => Number(b.toFixed(2))),
  }
}

/** A mirror image reflects the twelve sectors of each ring of a context, and leaves the other features alone. */
const mirrored = (features: number[]): number[] =>
  features.map((value, f) => (f < 60 ? features[f - (f % 12) + ((18 - (f % 12)) % 12)] : value))

const heap = await Heap.create()
const generated = Array.from({ length: GENERATED }, (_, i) => pareDown({ kind: 'rings', paths: [randomShape(-1 - i)] }))
const figures = [...generated, ...(await starterEntries()).map(({ shape }) => pareDown(readGeometry(shape)))]

// With every mirror image among the data, a mirror keeps or negates each principal component.
const samples = figures.flatMap((figure) => {
  const features = trackFeatures(heap, evenRing(trackRings(figure)[0]), 64)
  return [3, 14, 25, 36, 47, 58].map((i) => Array.from(features.subarray(i * POINT_FEATURES, (i + 1) * POINT_FEATURES)))
})
const points = new Matrix([...samples, ...samples.map(mirrored)])
const pointWeights = components(scatter(centred(points)), POINT_COMPONENTS, -WHITENING)
const point = projectionOf(pointWeights, points, TRACK_CHANNELS, TRACK_UNIT)
let oddChannels = 0
for (let c = 0; c < TRACK_CHANNELS; c++) {
  const column = pointWeights.getColumn(c)
  if (Matrix.rowVector(column).dot(Matrix.rowVector(mirrored(column))) < 0) oddChannels |= 1 << c
}

// The signature keeps the directions in which shapes differ most, measured against how much bending one changes them.
const summariesOf = (list: Figure[]) =>
  new Matrix(list.map((figure) => Array.from(measure(heap, figure, point).summary)))
const summaries = summariesOf(figures)
const noise = scatter(summariesOf(figures.map(deformed)).sub(summaries))
const evening = components(
  noise.add(Matrix.eye(noise.rows).mul((UNFORESEEN * noise.trace()) / noise.rows)),
  noise.rows,
  -0.5,
)
const signatureWeights = evening.mmul(components(scatter(centred(summaries).mmul(evening)), SIGNATURE_BYTES, 0))

const basis: Basis = {
  point,
  oddChannels,
  signature: projectionOf(signatureWeights, summaries, SIGNATURE_BYTES, SIGNATURE_LENGTH),
}
writeFileSync(
  'src/methods/cascade/basis.ts',
  `// Written by scripts/fit-basis.ts. After fitting again, raise the cascade's version.
import type { Basis } from './describe.ts'

// prettier-ignore
export const BASIS: Basis = ${JSON.stringify(basis)}
`,
)
