// Fits the cascade's two projections and writes src/cascade/basis.ts: node scripts/run.js scripts/fit-basis.ts
// It sees generated shapes, the project's own drawings and licensed icons, and never a benchmark set.
import { writeFileSync } from 'node:fs'
import { EigenvalueDecomposition, Matrix } from 'ml-matrix'
import { POINT_FEATURES, SIGNATURE_BYTES, TRACK_CHANNELS } from '../src/backend/constants.ts'
import { Heap } from '../src/backend/heap.ts'
import type { Projection } from '../src/cascade/algebra.ts'
import { measure, trackRings, type Basis } from '../src/cascade/describe.ts'
import { evenRing, trackFeatures } from '../src/cascade/track.ts'
import { readGeometry } from '../src/input/geometry.ts'
import { randomShape } from '../src/outline/random-shape.ts'
import { tidy } from '../src/outline/tidy.ts'
import { starterEntries } from './libraries/starter.ts'

const GENERATED = 2000
const POINT_COMPONENTS = 16
/** Components are divided by this power of their variance, so that the first do not drown the rest. */
const WHITENING = 0.2
/** The RMS length of a projected point's track channels, and of a signature; both leave room in an i8. */
const POINT_LENGTH = 60
const SIGNATURE_LENGTH = 160

/** The leading principal components, scaled so that the first `kept` have an RMS length of `length`. */
function principalComponents(rows: number[][], count: number, kept: number, length: number, whitening: number) {
  const data = new Matrix(rows)
  const mean = data.mean('column')
  const covariance = data.subRowVector(mean).transpose().mmul(data).div(rows.length)
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true })
  const variances = realEigenvalues.toReversed().slice(0, count)
  const spread = Math.sqrt(variances.slice(0, kept).reduce((sum, variance) => sum + variance ** (1 - 2 * whitening), 0))
  const columns = variances.map((variance, c) =>
    eigenvectorMatrix
      .getColumn(mean.length - 1 - c)
      .map((weight) => (weight * length) / spread / variance ** whitening),
  )
  const scale = Number((Math.max(...columns.map((column) => Math.max(...column.map(Math.abs)))) / 127).toPrecision(6))
  const whole = columns.map((column) => column.map((weight) => Math.round(weight / scale)))
  const projection: Projection = {
    weights: Buffer.from(new Matrix(whole).transpose().to1DArray()).toString('base64'),
    scale,
    bias: whole.map((column) => Number((-scale * dot(column, mean)).toFixed(2))),
  }
  return { projection, columns }
}

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * b[i], 0)

/** A mirror image reflects the twelve sectors of each ring of a context, and leaves the other features alone. */
const mirrored = (features: number[]): number[] =>
  features.map((value, f) => (f < 60 ? features[f - (f % 12) + ((18 - (f % 12)) % 12)] : value))

const heap = await Heap.create()
const generated = Array.from({ length: GENERATED }, (_, seed) =>
  tidy({ kind: 'rings', paths: [randomShape(-1 - seed)] }),
)
const figures = [...generated, ...(await starterEntries()).map(({ shape }) => tidy(readGeometry(shape)))]

const points = figures.flatMap((figure) => {
  const features = trackFeatures(heap, evenRing(trackRings(figure)[0]), 64)
  return [3, 14, 25, 36, 47, 58].map((i) => [...features.subarray(i * POINT_FEATURES, (i + 1) * POINT_FEATURES)])
})
// With every mirror image among the data, a mirror keeps or negates each component.
const point = principalComponents(
  [...points, ...points.map(mirrored)],
  POINT_COMPONENTS,
  TRACK_CHANNELS,
  POINT_LENGTH,
  WHITENING,
)
const oddChannels = point.columns
  .slice(0, TRACK_CHANNELS)
  .reduce((bits, column, c) => bits | (Number(dot(column, mirrored(column)) < 0) << c), 0)

const summaries = figures.map((figure) => [...measure(heap, figure, point.projection).summary])
const signature = principalComponents(summaries, SIGNATURE_BYTES, SIGNATURE_BYTES, SIGNATURE_LENGTH, 0)

const basis: Basis = { point: point.projection, oddChannels, signature: signature.projection }
writeFileSync(
  'src/cascade/basis.ts',
  `// Written by scripts/fit-basis.ts. After fitting again, raise the cascade's version.
import type { Basis } from './describe.ts'

// prettier-ignore
export const BASIS: Basis = ${JSON.stringify(basis)}
`,
)
