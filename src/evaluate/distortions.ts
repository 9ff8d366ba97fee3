// What chapter 4 of the thesis does to a contour, and occlusion, which it leaves for later.
import { gaussianSmoothed } from '../methods/classical/common/signatures.ts'
import { digitise } from '../outline/digitise.ts'
import { frameOf } from '../outline/frame.ts'
import { chain, similarity, transformPath } from '../outline/matrix.ts'
import { pathLength } from '../outline/measure.ts'
import { normalFrom } from '../outline/random-shape.ts'
import { resample, startingAt } from '../outline/resample.ts'

/** In pixels: the radius at which a shape is drawn before it is distorted. */
const RADIUS = 100

/** A ring at the experiments' size, about the origin. */
export function atStandardSize(ring: Float64Array): Float64Array {
  const { x, y, radius } = frameOf([ring], true)
  return transformPath(chain(similarity(0, 1, -x, -y), similarity(0, RADIUS / radius)), ring)
}

/** The contour that a picture of the ring would give, a point a pixel. Turning and scaling do harm only through this. */
export function drawn(ring: Float64Array): Float64Array {
  return resample(new Float64Array(digitise(ring)), true, Math.ceil(pathLength(ring, true)))
}

/** A step averages each point 1:2:1 with its neighbours, which adds a variance of half a point squared. */
const blurred = (points: Float64Array, steps: number): Float64Array =>
  steps === 0 ? points : gaussianSmoothed(points, Math.sqrt(steps / 2))

export interface Distortion {
  title: string
  /** What the values measure. */
  unit: string
  values: number[]
  /** One of the values, at which the experiment on σ applies this distortion. */
  moderate: number
  apply(ring: Float64Array, value: number, random: () => number): Float64Array
}

export const DISTORTIONS = {
  rotation: {
    title: 'Rotation',
    unit: 'degrees',
    values: [0, 15, 30, 45, 60, 75, 90, 135, 225, 315],
    moderate: 45,
    apply: (ring, degrees) => drawn(transformPath(similarity((degrees * Math.PI) / 180, 1), ring)),
  },
  scale: {
    title: 'Scale',
    unit: 'times the size',
    values: [0.25, 0.5, 0.75, 1, 1.25, 1.5],
    moderate: 0.5,
    apply: (ring, scale) => drawn(transformPath(similarity(0, scale), ring)),
  },
  jitter: {
    title: 'Jitter',
    unit: 'σ of the noise, in pixels',
    values: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.5, 2, 2.5, 3],
    moderate: 1,
    apply: (ring, sigma, random) => drawn(ring).map((value) => value + sigma * normalFrom(random)),
  },
  blur: {
    title: 'Blur',
    unit: 'steps',
    values: [0, 100, 250, 500, 1000, 2000, 4000, 6000, 8000, 10_000],
    moderate: 500,
    apply: (ring, steps) => blurred(drawn(ring), steps),
  },
  occlusion: {
    title: 'Occlusion',
    unit: 'per cent of the outline hidden',
    values: [0, 5, 10, 15, 20, 30, 40, 50],
    moderate: 10,
    // A straight edge takes the place of a stretch of the outline.
    apply(ring, hidden, random) {
      const points = drawn(ring)
      const count = points.length / 2
      return startingAt(points, 2 * Math.floor(count * random())).subarray(2 * Math.round((count * hidden) / 100))
    },
  },
} satisfies Record<string, Distortion>

export type DistortionName = keyof typeof DISTORTIONS
