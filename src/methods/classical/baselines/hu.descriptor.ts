// Hu's seven moment invariants (1962), from the moments of Levner's equation 5.
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { similarity, transformPath } from '../../../outline/matrix.ts'
import { signedArea } from '../../../outline/measure.ts'
import { looped } from '../../../outline/resample.ts'
import { silhouette } from '../../../outline/silhouette.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import type { Picture } from '../../picture.ts'
import { vectorDistanceFrom } from '../common/vector.ts'

/** Gauss's three points along an edge, with their weights: exact up to the fifth degree. */
const GAUSS = [
  [0.5 - Math.sqrt(0.15), 5 / 18],
  [0.5, 8 / 18],
  [0.5 + Math.sqrt(0.15), 5 / 18],
]

/** `m[4 p + q]`, up to p + q = 3, of the area that rings enclose: by Green's theorem, ∮ xᵖ⁺¹ yᑫ dy / (p + 1). */
function moments(rings: Float64Array[]): Float64Array {
  const m = new Float64Array(16)
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const dy = ring[i + 1] - ring[j + 1]
      for (const [t, weight] of GAUSS) {
        const x = ring[j] + t * (ring[i] - ring[j])
        const y = ring[j + 1] + t * dy
        for (let p = 0, inX = weight * dy * x; p <= 3; p++, inX *= x)
          for (let q = 0, term = inX / (p + 1); p + q <= 3; q++, term *= y) m[4 * p + q] += term
      }
    }
  }
  return m
}

/** The centroid, and the central moments η that do not depend on size. Holes must run anticlockwise. */
function normalised(rings: Float64Array[]) {
  const about = (x: number, y: number) => moments(rings.map((ring) => transformPath(similarity(0, 1, -x, -y), ring)))
  const [x0, y0] = rings[0]
  const m = about(x0, y0)
  const [x, y, area] = [x0 + m[4] / m[0], y0 + m[1] / m[0], m[0]]
  const mu = about(x, y)
  return { x, y, area, eta: (p: number, q: number) => mu[4 * p + q] / area ** (1 + (p + q) / 2) }
}

export function huInvariants(rings: Float64Array[]): number[] {
  const { eta } = normalised(rings)
  const [stretch, shear] = [eta(2, 0) - eta(0, 2), 2 * eta(1, 1)]
  const [a, b] = [eta(3, 0) - 3 * eta(1, 2), 3 * eta(2, 1) - eta(0, 3)]
  const [c, d] = [eta(3, 0) + eta(1, 2), eta(2, 1) + eta(0, 3)]
  const [e, f] = [c * (c * c - 3 * d * d), d * (3 * c * c - d * d)]
  return [
    eta(2, 0) + eta(0, 2),
    stretch ** 2 + shear ** 2,
    a * a + b * b,
    c * c + d * d,
    a * e + b * f,
    stretch * (c * c - d * d) + 2 * shear * c * d,
    b * e - a * f,
  ]
}

/** How many moments each invariant multiplies together, and the power of a length that they add up to. */
const DEGREES = [1, 2, 2, 2, 4, 3, 4]
const ORDERS = [2, 4, 6, 6, 12, 8, 12]
/** Rings with less signed area than this share of their RMS radius squared cross themselves, and their lobes cancel. */
const CANCELLED = 0.01

function ringsOf(figure: Figure): Float64Array[] {
  const area = figure.paths.reduce((sum, ring) => sum + signedArea(ring), 0)
  const isSound = figure.kind === 'rings' && area > CANCELLED * frameOf(figure.paths, true).rmsRadius ** 2
  if (isSound) return figure.paths
  // Taken as a drawing, even a sliver or a figure of eight has an area.
  return [silhouette({ kind: 'strokes', paths: figure.kind === 'rings' ? figure.paths.map(looped) : figure.paths })]
}

/**
 * The invariants span many powers of ten. Their logarithms, the usual remedy, magnify the noise in those that are near
 * zero, as all but two are for a symmetric shape. Roots bring them to one scale without that.
 */
function describe(figure: Figure): Float64Array {
  const invariants = huInvariants(ringsOf(figure))
  const spread = Math.abs(invariants[0])
  return Float64Array.from(invariants, (value, i) =>
    i === 0 ? Math.log(spread) / 2 : Math.sign(value) * Math.abs(value / spread ** (ORDERS[i] / 2)) ** (1 / DEGREES[i]),
  )
}

function pictures(figure: Figure): Picture[] {
  const rings = ringsOf(figure)
  const { x, y, area, eta } = normalised(rings)
  const [mean, gap] = [(eta(2, 0) + eta(0, 2)) / 2, Math.hypot((eta(2, 0) - eta(0, 2)) / 2, eta(1, 1))]
  const [major, minor] = [mean + gap, mean - gap].map((value) => 2 * Math.sqrt(Math.abs(value * area)))
  const upright = new Float64Array(128).map((_, i) =>
    i & 1 ? minor * Math.sin((Math.PI * (i - 1)) / 64) : major * Math.cos((Math.PI * i) / 64),
  )
  const ellipse = transformPath(similarity(Math.atan2(2 * eta(1, 1), eta(2, 0) - eta(0, 2)) / 2, 1, x, y), upright)
  const lines = huInvariants(rings).map((value, i) => `φ${i + 1} ${value.toExponential(3).padStart(10)}`)
  return [
    {
      title: 'The ellipse with the same second moments',
      kind: 'plane',
      marks: [
        ...rings.map((points) => ({ points, as: 'ring', tone: 'faint' }) as const),
        { points: ellipse, as: 'ring' },
        { points: [x, y], as: 'dots', tone: 'second' },
      ],
    },
    { title: 'The seven invariants', kind: 'text', text: lines.join('\n') },
  ]
}

export default (): Descriptor<Float64Array> => ({ describe, distanceFrom: vectorDistanceFrom, pictures })
