import { createRequire } from 'node:module'
import { median } from './report.ts'

const require = createRequire(import.meta.url)

const contourOf = (cv, ring) => cv.matFromArray(ring.length, 1, cv.CV_32SC2, ring.flat().map(Math.round))

/** Each peer takes the library's rings and gives a function from a query ring to one distance for each. */
export async function openCvLoop(rings) {
  const cv = await require('@techstark/opencv-js')
  const library = rings.map((ring) => contourOf(cv, ring))
  return (ring) => {
    const query = contourOf(cv, ring)
    const distances = library.map((model) => cv.matchShapes(query, model, cv.CONTOURS_MATCH_I1, 0))
    query.delete()
    return distances
  }
}

/** The same distances, with the library's moments made ahead: `matchShapes` makes both shapes' for every pair. */
export async function openCvMomentsAhead(rings) {
  const cv = await require('@techstark/opencv-js')
  function describe(ring) {
    const contour = contourOf(cv, ring)
    const { nu20, nu11, nu02, nu30, nu21, nu12, nu03 } = cv.moments(contour)
    contour.delete()
    const [a, b, c, d] = [nu30 - 3 * nu12, 3 * nu21 - nu03, nu30 + nu12, nu21 + nu03]
    const [e, f] = [c * (c * c - 3 * d * d), d * (3 * c * c - d * d)]
    const hu = [
      nu20 + nu02,
      (nu20 - nu02) ** 2 + 4 * nu11 ** 2,
      a * a + b * b,
      c * c + d * d,
      a * e + b * f,
      (nu20 - nu02) * (c * c - d * d) + 4 * nu11 * c * d,
      b * e - a * f,
    ]
    // OpenCV passes over an invariant below 1e-5.
    return Float64Array.from(hu, (value) =>
      Math.abs(value) > 1e-5 ? Math.sign(value) / Math.log10(Math.abs(value)) : NaN,
    )
  }
  const library = rings.map(describe)
  return (ring) => {
    const query = describe(ring)
    return library.map((model) => {
      let distance = 0
      for (let i = 0; i < query.length; i++) distance += Math.abs(query[i] - model[i]) || 0
      return distance
    })
  }
}

export function curveMatcherLoop(rings) {
  const { rebalanceCurve, shapeSimilarity } = require('curve-matcher')
  // It reduces every curve to 50 points for each pair; doing that once beforehand only helps it.
  const curve = (ring) =>
    rebalanceCurve(
      ring.map(([x, y]) => ({ x, y })),
      { numPoints: 50 },
    )
  const library = rings.map(curve)
  return (ring) => {
    const query = curve(ring)
    return library.map((model) => 1 - shapeSimilarity(query, model))
  }
}

/** Median milliseconds of each contender on the same inputs, taking turns so that all meet the same conditions. */
export async function sideBySide(contenders, inputs, warmUps = 20) {
  const times = contenders.map(() => [])
  for (const [i, input] of [...inputs.slice(0, warmUps), ...inputs].entries()) {
    for (const [c, contender] of contenders.entries()) {
      const start = performance.now()
      await contender(input)
      if (i >= Math.min(warmUps, inputs.length)) times[c].push(performance.now() - start)
    }
  }
  return times.map(median)
}
