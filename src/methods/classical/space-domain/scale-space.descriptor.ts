// Matching by the maxima of curvature scale space, with global measures beside them (Abbasi, Mokhtarian and Kittler 1999).
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { norm, pathLength, signedArea } from '../../../outline/measure.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import { behind, type Mark, type Picture } from '../../picture.ts'
import { blurred, COARSEST, concavity, FINEST, HIGHEST_HARMONIC, maximaOf, POINTS } from './scale-image.ts'
import { boundaryPoints, complexCoordinates } from '../common/signatures.ts'
import { spectrumOf, termOf } from '../../../outline/spectrum.ts'
import { allowed, excess, overlay, type Placing } from '../common/turns.ts'
import { vectorDistanceFrom } from '../common/vector.ts'

/** Maxima at least this share as high as a shape's highest are tried as the pair that lines two images up. */
const ANCHOR_SHARE = 0.7
/** Maxima farther apart than this share of the outline are not the same dent. */
const REACH = 0.1
const MOST_MAXIMA = 12
// Costs are in the unit of σ. These are for a share of the outline between two maxima, for a radian more rotation than
// is allowed, and for a factor of e in eccentricity or circularity.
const PLACE_COST = 0.5
const EXCESS_COST = 0.1
const GLOBAL_COST = 0.1

interface Arches {
  places: Float64Array
  heights: Float64Array
  /** How many of the highest may line the images up. */
  anchors: number
  /** Without these, all convex shapes would be the same: none has an arch. */
  globals: Float64Array
  /** Its axis is the phase of the first harmonic, which turns with the shape and with the start point. */
  frame: Placing
}

/** The logarithms of eccentricity and circularity, for a ring of RMS radius 1. Both stay finite for a line. */
function globalsOf(ring: Float64Array): Float64Array {
  const { major, minor } = frameOf([ring], true)
  const ratios = [major / (minor + 0.02 * major), pathLength(ring, true) ** 2 / (Math.abs(signedArea(ring)) + 1e-3)]
  return Float64Array.from(ratios, (ratio) => GLOBAL_COST * Math.log(ratio))
}

function describe(figure: Figure): Arches {
  const points = boundaryPoints(figure, POINTS)
  const z = complexCoordinates(points)
  const spectrum = spectrumOf(z, HIGHEST_HARMONIC)
  const maxima = maximaOf(spectrum).slice(0, MOST_MAXIMA)
  const [re, im] = termOf(spectrum, 1)
  return {
    places: Float64Array.from(maxima, ({ place }) => place),
    heights: Float64Array.from(maxima, ({ sigma }) => sigma),
    anchors: maxima.filter(({ sigma }) => sigma >= ANCHOR_SHARE * maxima[0].sigma).length,
    globals: globalsOf(z),
    frame: { ...frameOf([points], true), axis: Math.atan2(im, re) },
  }
}

/** Each of the query's maxima, highest first, takes the nearest free one. One without a partner costs its height. */
function costAt(query: Arches, model: Arches, shift: number): number {
  let cost = 0
  let taken = 0
  for (let i = 0; i < query.places.length; i++) {
    let partner = -1
    let gain = 0
    for (let j = 0; j < model.places.length; j++) {
      const apart = query.places[i] - model.places[j] - shift
      const gap = Math.abs(apart - Math.round(apart))
      if (gap > REACH || (taken >> j) & 1) continue
      const distance = norm(PLACE_COST * gap, query.heights[i] - model.heights[j])
      const saving = query.heights[i] + model.heights[j] - distance
      if (saving <= gain) continue
      partner = j
      gain = saving
    }
    if (partner >= 0) taken |= 1 << partner
    cost += query.heights[i] - gain
  }
  for (let j = 0; j < model.heights.length; j++) cost += model.heights[j]
  return cost
}

function align(query: Arches, model: Arches, turn: number) {
  const turnAt = (shift: number) => query.frame.axis - model.frame.axis + 2 * Math.PI * shift
  let [cost, angle] = [Infinity, 0]
  function tryShift(shift: number): void {
    const total = costAt(query, model, shift) + EXCESS_COST * excess(turnAt(shift), turn)
    if (total < cost - 1e-9) [cost, angle] = [total, turnAt(shift)]
  }
  for (let i = 0; i < query.anchors; i++)
    for (let j = 0; j < model.anchors; j++) tryShift(query.places[i] - model.places[j])
  // Both outlines start at their outermost point, which is all there is to go by where one has no arch.
  tryShift(0)
  return { cost: cost < 1e-9 ? 0 : cost, angle: allowed(angle, turn) }
}

const ROWS = 160
const SHOWN_SIGMAS = [0.01, 0.03, 0.07]

function pictures(figure: Figure): Picture[] {
  const points = boundaryPoints(figure, POINTS)
  const spectrum = spectrumOf(points, HIGHEST_HARMONIC)
  const top = Math.min(COARSEST, 1.15 * Math.max(maximaOf(spectrum)[0]?.sigma ?? 0, 4 * FINEST))
  const rows = Array.from({ length: ROWS }, (_, row) => [
    ...concavity(blurred(spectrum, top - ((top - FINEST) * row) / ROWS)),
  ])
  const tones = ['first', 'second', 'third'] as const
  const marks = SHOWN_SIGMAS.map((sigma, i): Mark => ({ points: blurred(spectrum, sigma), as: 'ring', tone: tones[i] }))
  return [
    { title: 'The outline, blurred more and more', kind: 'plane', marks: [behind(points), ...marks] },
    {
      title: 'The dents along the outline; blur rises upwards',
      kind: 'images',
      tiles: [{ width: POINTS, height: ROWS, values: rows.flat() }],
    },
  ]
}

export default (): Descriptor<Arches> => ({
  describe,
  distanceFrom(query, turn) {
    const globalDistance = vectorDistanceFrom(query.globals)
    return (model, limit) => {
      const distance = globalDistance(model.globals)
      return distance > limit ? distance : distance + align(query, model, turn).cost
    }
  },
  fit: (query, model, turn) => overlay(query.frame, model.frame, align(query, model, turn).angle),
  pictures,
})
