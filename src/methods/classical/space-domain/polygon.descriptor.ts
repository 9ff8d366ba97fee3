// Boundary approximation (Levner, section 3.3). The polygons are compared by their turning functions (Arkin et al. 1991).
import { wrapped } from '../../../outline/angle.ts'
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { resample } from '../../../outline/resample.ts'
import { silhouette } from '../../../outline/silhouette.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import { behind } from '../../picture.ts'
import { boundaryPoints, chordDirections } from '../common/signatures.ts'
import { splitAndMerge } from './split-merge.ts'
import type { TuningOf } from '../../tuning.ts'
import { allowed, excess, overlay, type Placing } from '../common/turns.ts'

const POINTS = 512
/** The turning function is averaged over this many equal stretches, and tried from the start of each. */
const STRETCHES = 64
const SAMPLES = 8

/** The direction of travel along a polygon, in radians, counting whole turns. */
function turningFunction(corners: Float64Array): Float64Array {
  const directions = chordDirections(resample(corners, true, STRETCHES * SAMPLES), 1)
  const turning = new Float64Array(STRETCHES)
  for (let i = 1, direction = directions[1]; i <= directions.length; i++) {
    direction += wrapped(directions[i % directions.length] - direction)
    turning[Math.floor((i - 1) / SAMPLES)] += direction / SAMPLES
  }
  return turning
}

interface Polygon {
  turning: Float64Array
  frame: Placing
}

/** Over every start of the model: the least mean squared gap between the functions, and the turn that gives it. */
function align(query: Float64Array, model: Float64Array, turn: number) {
  let [least, angle] = [Infinity, 0]
  for (let start = 0; start < STRETCHES; start++) {
    let sum = 0
    let squares = 0
    for (let i = 0; i < STRETCHES; i++) {
      const gap = query[i] - (i + start < STRETCHES ? model[i + start] : model[i + start - STRETCHES] + 2 * Math.PI)
      sum += gap
      squares += gap * gap
    }
    const mean = sum / STRETCHES
    const error = squares / STRETCHES - mean * mean + excess(mean, turn) ** 2
    if (error < least - 1e-9) [least, angle] = [error, mean]
  }
  return { distance: Math.sqrt(Math.max(0, least)), angle: allowed(angle, turn) }
}

export default function polygon({ tolerance }: TuningOf<'polygon'>): Descriptor<Polygon> {
  function approximated(figure: Figure) {
    const points = boundaryPoints(figure, POINTS)
    const frame = frameOf([points], true)
    return { frame, corners: splitAndMerge(points, (tolerance / 100) * frame.radius) }
  }

  return {
    describe(figure) {
      const { frame, corners } = approximated(figure)
      return { frame, turning: turningFunction(corners) }
    },
    distanceFrom: (query, turn) => (model) => align(query.turning, model.turning, turn).distance,
    fit: (query, model, turn) => overlay(query.frame, model.frame, align(query.turning, model.turning, turn).angle),
    pictures(figure) {
      const { corners } = approximated(figure)
      const turning = turningFunction(corners)
      return [
        {
          title: `A polygon of ${corners.length / 2} sides`,
          kind: 'plane',
          marks: [
            behind(silhouette(figure)),
            { points: corners, as: 'ring' },
            { points: corners, as: 'dots', tone: 'second' },
          ],
        },
        {
          title: 'The turning function: direction along the polygon',
          kind: 'plot',
          as: 'lines',
          series: [turning.map((direction) => direction - turning[0])],
        },
      ]
    },
  }
}
