// Plain shapes as an unsteady hand draws them.
import { similarity, transformPath } from '../../src/outline/matrix.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { looped, resample } from '../../src/outline/resample.ts'

const circle = Array.from({ length: 180 }, (_, i) => [Math.cos((i * Math.PI) / 90), Math.sin((i * Math.PI) / 90)])

/** Each in a box from −1 to 1. */
const CORNERS = {
  rectangle: [-1, -1, 1, -1, 1, 1, -1, 1],
  ellipse: circle.flat(),
  triangle: [0, -1, 1, 1, -1, 1],
  diamond: [0, -1, 1, 0, 0, 1, -1, 0],
}

export const PLAIN_LABELS = [...Object.keys(CORNERS), 'arrow']

function meantPaths(label, ratio) {
  if (label !== 'arrow') return [looped(transformPath([1, 0, 0, 1 / ratio, 0, 0], Float64Array.from(CORNERS[label])))]
  const back = 1 - Math.min(0.8, 1.4 / ratio)
  return [Float64Array.of(-1, 0, 1, 0), Float64Array.of(back, -1 / ratio, 1, 0, back, 1 / ratio)]
}

const pairs = (path) => Array.from({ length: path.length / 2 }, (_, i) => [path[2 * i], path[2 * i + 1]])

/**
 * A shape `ratio` times as long as wide, lying or standing and up to `tilt` degrees off. The hand wanders by about
 * `shake` of the diagonal, starts anywhere on a closed line, and stops short of the start or runs past it.
 */
export function shaky(label, ratio, seed, { shake = 0.012, tilt = 10 } = {}) {
  const random = seededRandom(seed)
  const spread = (reach) => reach * (2 * random() - 1)
  const turn = (Math.PI / 2) * Math.floor(4 * random()) + spread((tilt * Math.PI) / 180)
  const meant = meantPaths(label, ratio).map((path) => transformPath(similarity(turn, 150, 250, 250), path))
  const diagonal = 300 * Math.hypot(1, 1 / ratio)
  const strokes = meant.map((path) => {
    const points = pairs(resample(path, false, 121))
    const start = Math.floor(120 * random())
    const length = Math.round(121 + spread(4))
    const drawn = label === 'arrow' ? points : Array.from({ length }, (_, i) => points[(start + i) % 120])
    const waves = [0, 1].map(() => [1.3, 2.9, 5.3].map((cycles) => ({ cycles, phase: spread(Math.PI) })))
    const wander = (axis, i) =>
      waves[axis].reduce(
        (sum, { cycles, phase }) => sum + Math.sin((cycles * i * Math.PI) / 60 + phase) / cycles ** 0.5,
        0,
      )
    return drawn.map((point, i) =>
      point.map((at, axis) => at + shake * diagonal * (wander(axis, i) / 1.5 + spread(0.15))),
    )
  })
  return { label, shape: { strokes }, meant, diagonal }
}

/** `count` of each label, from 3:2 to 7:1. */
export const shakySet = (labels, count, seed, options) =>
  labels.flatMap((label, l) =>
    Array.from({ length: count }, (_, i) =>
      shaky(label, 1.5 * (7 / 1.5) ** (i / (count - 1)), seed + l * count + i, options),
    ),
  )

/** The farthest that either set of paths strays from the other. */
export function strayBetween(a, b) {
  const [dense, others] = [a, b].map((paths) => paths.flatMap((path) => pairs(resample(path, false, 600))))
  const farthest = (from, to) =>
    Math.max(
      ...from.map(([x, y]) => to.reduce((least, [u, v]) => Math.min(least, (x - u) ** 2 + (y - v) ** 2), Infinity)),
    )
  return Math.sqrt(Math.max(farthest(dense, others), farthest(others, dense)))
}
