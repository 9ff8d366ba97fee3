import { transformPath } from '../outline/matrix.ts'
import { ringContains } from '../outline/measure.ts'
import { matrixOf } from './placement.ts'
import type { Scene } from './scene.ts'
import type { Sighting } from './verify.ts'

/** True parts score 0.95 and more, and chance likenesses up to 0.9: this power puts `CONFIDENT` between them. */
const SCORE_POWER = 3
/** What is left of the confidence for each reason to doubt. */
const DOUBT = 0.5
/** In circles. A part that turns no more than a convex shape does, such as an arc or a corner, is part of many things. */
const [PLAIN_BEND, TELLING_BEND] = [1, 1.5]
/** The share of the query's outline that neither the shape nor a cut through it accounts for: a flaw, and something else. */
const [FLAW, FOREIGN] = [0.05, 0.2]
/** A cut leaves an edge, of at least this share of the query's outline. Without one, whole pieces or holes are missing. */
const [NO_CUT, CUT] = [0.01, 0.03]

/** `DOUBT` at `doubtful` and beyond, rising to 1 at `sound`. */
const trustIn = (value: number, doubtful: number, sound: number): number =>
  DOUBT + (1 - DOUBT) * Math.max(0, Math.min(1, (value - doubtful) / (sound - doubtful)))

/** How sure it is that the scene is this shape with a part gone. `explained` is the share of the scene's outline that lies on it. */
export function confidenceInPart(scene: Scene, sighting: Sighting, explained: number): number {
  const fit = sighting.score ** SCORE_POWER * trustIn(sighting.evidence.bend, PLAIN_BEND, TELLING_BEND)
  // A pen may stop anywhere, but whatever it drew must be on the shape.
  if (scene.rings.length === 0) return fit * trustIn(1 - explained, FOREIGN, FLAW)
  const outside = shareOutside(scene, sighting)
  return fit * trustIn(outside, FOREIGN, FLAW) * trustIn(1 - explained, NO_CUT, CUT)
}

/** The share of the scene's outline that is off the shape's, and not within it as a cut would be. */
function shareOutside({ edges: { count, values } }: Scene, { template, placement, explained }: Sighting): number {
  const rings = template.rings.map((ring) => transformPath(matrixOf(placement), ring))
  const isExplained = new Set(explained)
  const isWithin = (x: number, y: number) => rings.filter((ring) => ringContains(ring, x, y)).length % 2 === 1
  let outside = 0
  for (let i = 0; i < count; i++) outside += Number(!isExplained.has(i) && !isWithin(values[4 * i], values[4 * i + 1]))
  return outside / count
}
