// Viterbi-Max-Max as a classifier (Levner, section 4): each shape's model traces the query, and the best score wins.
import { digitise } from '../../../outline/digitise.ts'
import type { Figure } from '../../../outline/figure.ts'
import { frameOf } from '../../../outline/frame.ts'
import { chain, invert, similarity, transformPath } from '../../../outline/matrix.ts'
import { resample } from '../../../outline/resample.ts'
import { silhouette } from '../../../outline/silhouette.ts'
import { edgeMapOf, type EdgeMap } from '../../../trace/edge-map.ts'
import { follow } from '../../../trace/follow.ts'
import { primedScore } from '../../../trace/verdict.ts'
import { DIRECTIONS, learn, PRIMED_DOUBT } from '../../../trace/model.ts'
import { HARMONICS, primerOf } from '../../../trace/primer.ts'
import { startOf } from '../../../trace/starts.ts'
import type { Matrix } from '../../../types.ts'
import { allowed } from '../common/turns.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import type { Picture } from '../../picture.ts'
import type { TuningOf } from '../../tuning.ts'

/** A shape about the origin, in pixels. */
interface Traceable {
  primer: Float64Array
  marks: Float64Array
  radius: number
  fromOwn: Matrix
}

/** The RMS radius in pixels: small, since a trace takes a step for each pixel of outline. */
const SIZE = 16
const MARKS = 48

function describe(figure: Figure): Traceable {
  const ring = silhouette(figure)
  const { x, y, rmsRadius, radius } = frameOf([ring], true)
  const scale = SIZE / rmsRadius
  const fromOwn = similarity(0, scale, -scale * x, -scale * y)
  const primer = primerOf(transformPath(fromOwn, ring), HARMONICS)
  return { primer, marks: resample(primer, true, MARKS), radius: scale * radius, fromOwn }
}

/** The turn, within ± `turn` radians, that lays the model's marks best on the query's, from any start. */
function bestTurn({ marks: query }: Traceable, { marks: model }: Traceable, turn: number): number {
  let best = 0
  for (let shift = 0, most = -Infinity; shift < query.length; shift += 2) {
    let dot = 0
    let cross = 0
    for (let i = 0; i < query.length; i += 2) {
      const j = (i + shift) % query.length
      dot += model[j] * query[i] + model[j + 1] * query[i + 1]
      cross += model[j] * query[i + 1] - model[j + 1] * query[i]
    }
    const angle = allowed(Math.atan2(cross, dot), turn)
    const overlap = dot * Math.cos(angle) + cross * Math.sin(angle)
    if (overlap > most) [most, best] = [overlap, angle]
  }
  return best
}

/** The shape's outline as an edge map, with the origin in its middle. */
function drawn({ primer, radius }: Traceable): EdgeMap {
  const side = 2 * Math.ceil(radius + 2)
  const ink = new Uint8Array(side * side)
  const pixels = digitise(transformPath(similarity(0, 1, side / 2, side / 2), primer))
  for (let i = 0; i < pixels.length; i += 2) ink[pixels[i + 1] * side + pixels[i]] = 1
  return edgeMapOf(ink, side)
}

function traced(map: EdgeMap, shape: Traceable, angle: number, depth: number) {
  const primer = transformPath(similarity(angle, 1, map.width / 2, map.width / 2), shape.primer)
  const model = learn(primer, PRIMED_DOUBT)
  return { primer, model, walk: follow({ map, model, primer }, startOf(primer), depth) }
}

function pictures(figure: Figure, depth: number): Picture[] {
  const shape = describe(figure)
  const { primer, model, walk } = traced(drawn(shape), shape, 0, depth)
  const tiles = [model.transitions, model.observations].map((logs) => ({
    width: DIRECTIONS,
    height: logs.length / DIRECTIONS,
    values: logs.map(Math.exp),
  }))
  return [
    {
      title: 'The primer, and the steps traced',
      kind: 'plane',
      marks: [
        { points: primer, as: 'ring', tone: 'faint' },
        { points: walk.points, as: 'ring' },
      ],
    },
    { title: 'A (step to step) and B (step to edge seen)', kind: 'images', tiles },
  ]
}

export default ({ depth }: TuningOf<'vmm'>): Descriptor<Traceable> => ({
  describe,
  distanceFrom(query, turn) {
    const map = drawn(query)
    function cost(shape: Traceable, angle: number): number {
      const { primer, model, walk } = traced(map, shape, angle, depth)
      return -Math.log(primedScore(walk, model, primer, shape.radius))
    }
    const own = cost(query, 0)
    return (shape) => Math.abs(cost(shape, bestTurn(query, shape, turn)) - own)
  },
  fit: (query, model, turn) => chain(model.fromOwn, similarity(bestTurn(query, model, turn), 1), invert(query.fromOwn)),
  pictures: (figure) => pictures(figure, depth),
})
