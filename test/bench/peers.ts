import { createRequire } from 'node:module'
import { median } from './report.ts'

const require = createRequire(import.meta.url)

/** Each peer takes the library's rings and gives a function from a query ring to one distance for each. */
export async function openCvLoop(rings) {
  const cv = await require('@techstark/opencv-js')
  const contour = (ring) => cv.matFromArray(ring.length, 1, cv.CV_32SC2, ring.flat().map(Math.round))
  const library = rings.map(contour)
  return (ring) => {
    const query = contour(ring)
    const distances = library.map((model) => cv.matchShapes(query, model, cv.CONTOURS_MATCH_I1, 0))
    query.delete()
    return distances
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
