// Geometry that nobody means to give.
import { seededRandom } from '../../src/outline/random-shape.ts'
import { rounds } from '../fuzz.ts'

const list = (count, make) => Array.from({ length: count }, (_, i) => make(i))
const polar = (radius, angle, x = 0, y = 0) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]
const circle = (count, radius = 1, x = 0, y = 0) => list(count, (i) => polar(radius, (2 * Math.PI * i) / count, x, y))
const packed = (count, make) => {
  const path = new Float64Array(2 * count)
  for (let i = 0; i < count; i++) path.set(make(i), 2 * i)
  return path
}

/** Each gives paths about 1 across. */
const PATHS = {
  dot: ({ point }) => [[point()]],
  dots: ({ point, upTo }) => list(upTo(9), () => [point()]),
  dotAmongStrokes: ({ point, upTo }) => [[point()], ...list(upTo(3), () => list(1 + upTo(3), point))],
  dotsAndASpeck: ({ point, small }) => [[point()], [point()], circle(3, small())],
  line: ({ point }) => [[point(), point()]],
  level: ({ random, upTo }) => [list(1 + upTo(9), () => [random(), 0])],
  retraced: ({ point, upTo }) => [Array(upTo(40)).fill([point(), point()]).flat()],
  sliver: ({ small, upTo }, width = small()) => [circle(2 + upTo(60)).map(([x, y]) => [x, y * width])],
  slivers: ({ small, upTo, random }) =>
    list(upTo(9), (i) => circle(4).map(([x, y]) => [x, i / 9 + y * small() * random()])),
  spike: ({ small }) => [[[1, 0], ...circle(8, small()).slice(1)]],
  crossing: ({ point, upTo }) => [list(3 + upTo(40), point)],
  repeated: ({ point, upTo }) => [list(upTo(6), point).flatMap((at) => Array(upTo(5)).fill(at))],
  lattice: ({ upTo }) => list(upTo(4), () => list(upTo(8), () => [upTo(3), upTo(3)])),
  copies: ({ upTo }) => Array(upTo(5)).fill(circle(2 + upTo(9))),
  nested: ({ upTo, small }, gap = small()) => list(upTo(20), (i) => circle(24, 1 - i * gap)),
  wound: ({ upTo }) => [
    Array(upTo(30))
      .fill(circle(2 + upTo(20)))
      .flat(),
  ],
  zigzag: ({ upTo, small }, gap = small()) => [list(upTo(1500), (i) => [i * gap, i % 2])],
  farApart: ({ upTo, small, point }, radius = small()) => list(1 + upTo(4), () => circle(5, radius, ...point())),
}

/** Odd paths as rings or strokes; one in three is tiny or huge, and one in three far from the origin. */
export function oddShape(seed) {
  const random = seededRandom(seed)
  const upTo = (most) => 1 + Math.floor(random() * most)
  const tools = { random, upTo, point: () => [random(), random()], small: () => 10 ** (-1 - 9 * random() ** 2) }
  const [name, make] = Object.entries(PATHS)[seed % Object.keys(PATHS).length]
  const scale = random() < 2 / 3 ? 100 : 10 ** (random() < 0.7 ? 30 * random() - 15 : -320 * random())
  const shift = random() < 2 / 3 ? 0 : scale * 10 ** (16 * random())
  const turn = random() < 0.5 ? 0 : 7 * random()
  const [cos, sin] = polar(scale, turn)
  const paths = make(tools).map((path) => path.map(([x, y]) => [shift + cos * x - sin * y, sin * x + cos * y - shift]))
  const kind = random() < 0.5 ? 'rings' : 'strokes'
  return { name: `seed ${seed}, ${name} as ${kind}, scale ${scale}, shift ${shift}`, shape: { [kind]: paths } }
}

const random = seededRandom(1)
const POINTS = Math.min(1e6, rounds(50_000))
const PARTS = Math.min(5000, rounds(600))

export const tangle = () => packed(POINTS, () => [random(), random()])

export const HUGE_SHAPES = {
  'a dense circle': () => ({ points: packed(POINTS, (i) => polar(1, (2 * Math.PI * i) / POINTS)) }),
  'a long spiral': () => ({ strokes: [packed(POINTS, (i) => polar(i, i / 300))] }),
  'a heap of strokes': () => ({ strokes: list(PARTS, () => list(3, () => [random(), random()])) }),
  'a field of rings': () => ({ rings: list(PARTS, (i) => circle(12, 0.4, i % 70, Math.floor(i / 70))) }),
  'a nest of rings': () => ({ rings: list(PARTS, (i) => circle(40, PARTS - i)) }),
}
