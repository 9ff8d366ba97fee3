// A small or plain outline has few bends to vote with. One that is whole needs none: its Fourier series gives the pose.
import { norm, signedArea } from '../outline/measure.ts'
import { resample, reversed } from '../outline/resample.ts'
import { spectrumOf, unitCircle } from '../outline/spectrum.ts'
import type { Peak } from './peaks.ts'
import type { Template } from './template.ts'
import type { Wanted } from './wanted.ts'

/** Points round a ring, which are also the starts that are tried, and the harmonics that are compared. */
const POINTS = 48
const HIGHEST = 5
/** Two outlines with a lower correlation are unlike. */
const LEAST_LIKENESS = 0.97
const PEAKS_A_RING = 2

/** A clockwise ring's centre and size, and its other terms for a size of 1. */
function seriesOf(ring: Float64Array) {
  const { terms } = spectrumOf(resample(signedArea(ring) < 0 ? reversed(ring) : ring, true, POINTS), HIGHEST)
  const [x, y] = terms.subarray(2 * HIGHEST)
  terms.fill(0, 2 * HIGHEST, 2 * HIGHEST + 2)
  const size = Math.hypot(...terms)
  for (let i = 0; i < terms.length; i++) terms[i] /= size
  return { x, y, size, terms, moduli: terms.map((_, i) => (i & 1 ? 0 : norm(terms[i], terms[i + 1]))) }
}
type Series = ReturnType<typeof seriesOf>

const known = new WeakMap<Template, Series>()

/** The correlation at the best start, and the turn that goes with it. A mirror image's terms are −conj of the shape's. */
function compare(ring: Series, shape: Series, mirrored: boolean) {
  const circle = unitCircle(POINTS)
  let [likeness, cos, sin] = [0, 0, 0]
  for (let start = 0; start < POINTS; start++) {
    let re = 0
    let im = 0
    for (let i = 0, k = -HIGHEST; k <= HIGHEST; k++, i += 2) {
      const u = mirrored ? -shape.terms[i] : shape.terms[i]
      const v = shape.terms[i + 1]
      const a = ring.terms[i] * u + ring.terms[i + 1] * v
      const b = ring.terms[i + 1] * u - ring.terms[i] * v
      const at = 2 * (((k + POINTS) * start) % POINTS)
      re += a * circle[at] - b * circle[at + 1]
      im += a * circle[at + 1] + b * circle[at]
    }
    if (re * re + im * im > likeness ** 2) [likeness, cos, sin] = [norm(re, im), re, im]
  }
  return { likeness, cos, sin, mirrored }
}

/** For each ring with at least this radius, the poses of the few wanted shapes that are likest it. */
export function wholePeaks(
  rings: Float64Array[],
  { few = [], templateOf }: Wanted,
  mirror: boolean,
  least = 0,
): Peak[] {
  const shapes = few.flatMap((slot) => {
    const template = templateOf(slot)
    if (!template || template.kind === 'pattern') return []
    if (!known.has(template)) known.set(template, seriesOf(template.rings[0]))
    return { slot, shape: known.get(template)! }
  })
  return rings.flatMap((points) => {
    if (shapes.length === 0 || points.length < 4 * least) return []
    const ring = seriesOf(points)
    const pairs = shapes.flatMap(({ slot, shape }) => {
      let bound = 0
      for (let i = 0; i < ring.moduli.length; i += 2) bound += ring.moduli[i] * shape.moduli[i]
      return bound > LEAST_LIKENESS && ring.size > least * shape.size ? { slot, shape, bound } : []
    })
    const likest = pairs.sort((a, b) => b.bound - a.bound).slice(0, 2 * PEAKS_A_RING)
    return likest
      .flatMap((pair) => (mirror ? [false, true] : [false]).map((m) => ({ ...pair, ...compare(ring, pair.shape, m) })))
      .filter(({ likeness }) => likeness > LEAST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, PEAKS_A_RING)
      .map(({ slot, shape, cos, sin, likeness, mirrored }): Peak => {
        const [a, b] = [cos, sin].map((part) => (part * ring.size) / shape.size)
        const u = mirrored ? -shape.x : shape.x
        const [x, y] = [ring.x - a * u + b * shape.y, ring.y - b * u - a * shape.y]
        const radius = (likeness * ring.size) / shape.size
        return { slot, x, y, angle: Math.atan2(b, a), radius, mirrored, swell: 0, support: 0, voters: [] }
      })
  })
}
