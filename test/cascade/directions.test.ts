import { expect, test } from 'vitest'
import { Heap } from '../../src/backend/heap.ts'
import { createMatcher } from '../../src/index.ts'
import { drawMap, mappable, placed, UPRIGHT } from '../../src/methods/cascade/lines/direction-map.ts'
import { MAP_BYTES, MAP_DIRECTIONS, MAP_LENGTH, MAP_SIDE } from '../../src/methods/cascade/kernels/constants.ts'
import { isLinework } from '../../src/methods/cascade/lines/linework.ts'
import { deformedBy, randomShape, seededRandom } from '../../src/outline/random-shape.ts'
import { pareDown } from '../../src/outline/pare-down.ts'

const heap = await Heap.create()
const strokes = (...paths) => ({ kind: 'strokes', paths: paths.map((path) => Float64Array.from(path)) })
const inkOf = (figure) => placed(heap, mappable(figure).ink, UPRIGHT)
const mapOf = (figure) => drawMap(heap, inkOf(figure))
const cellsOf = (map) => [...heap.bytes(map, MAP_BYTES)]
const squares = (values) => values.reduce((sum, value) => sum + value * value, 0)

/** A character of five straight strokes between points of a grid. */
function character(seed) {
  const random = seededRandom(seed)
  const place = () => 25 * Math.floor(5 * random())
  return strokes([0, 0, 100, 0], ...Array.from({ length: 4 }, () => [place(), place(), place() + 5, place()]))
}

test.each([0, 1, 2, 3, 4, 5])(
  'a map has a fixed length, and most of a line in direction %i on that plane',
  (direction) => {
    const angle = (Math.PI * direction) / MAP_DIRECTIONS
    const cells = cellsOf(mapOf(strokes([0, 0, 100 * Math.cos(angle), 100 * Math.sin(angle)])))
    const planes = Array.from({ length: MAP_DIRECTIONS }, (_, d) =>
      squares(cells.slice(d * MAP_SIDE ** 2, (d + 1) * MAP_SIDE ** 2)),
    )
    expect(planes.indexOf(Math.max(...planes))).toBe(direction)
    expect(Math.sqrt(squares(cells)) / MAP_LENGTH).toBeCloseTo(1, 1)
  },
)

/** The image deformation model, plainly. */
function plainWarpedGap(a, b) {
  const isInside = (x, y) => Math.min(x, y) >= 0 && Math.max(x, y) < MAP_SIDE
  const valueOf = (map, d, x, y) => (isInside(x, y) ? map[(d * MAP_SIDE + y) * MAP_SIDE + x] : 0)
  const steps = [-2, -1, 0, 1, 2]
  const offsets = steps.flatMap((x) => steps.map((y) => [x, y]))
  const places = Array.from({ length: MAP_SIDE ** 2 }, (_, i) => [i % MAP_SIDE, Math.floor(i / MAP_SIDE)])
  const least = [0, 1].map(() => places.map(() => Infinity))
  for (const [dx, dy] of offsets.filter(([x, y]) => Math.abs(x * y) < 4)) {
    const gaps = places.map(([x, y]) =>
      squares([0, 1, 2, 3, 4, 5].map((d) => valueOf(a, d, x, y) - valueOf(b, d, x + dx, y + dy))),
    )
    places.forEach(([x, y], i) => {
      const weightOf = (step) => (Math.abs(step) === 2 ? 1 / 8 : 1 / 4)
      const patch = offsets.reduce((sum, [u, v]) => sum + weightOf(u) * weightOf(v) * valueOf(gaps, 0, x + u, y + v), 0)
      const cost = patch * (1 + (dx * dx + dy * dy) / 16)
      const other = i + dy * MAP_SIDE + dx
      least[0][i] = Math.min(least[0][i], cost)
      if (isInside(x + dx, y + dy)) least[1][other] = Math.min(least[1][other], cost)
    })
  }
  return least.flat().reduce((sum, cost) => sum + cost) / 2
}

test('both gaps between maps are those of plain sums', () => {
  const [a, b] = [1, 2].map((seed) => mapOf(character(seed)))
  const [first, second] = [a, b].map(cellsOf)
  expect(heap.routines.mapGap(a, b)).toBe(squares(first.map((value, i) => value - second[i])))
  expect(heap.routines.warpedMapGap(a, b) / plainWarpedGap(first, second)).toBeCloseTo(1, 1)
  expect(heap.routines.warpedMapGap(a, a)).toBe(0)
})

test('bending takes up most of a smooth change, and does not make another character alike', () => {
  const fixed = strokes([0, 0, 50, 8, 100, 0], [0, 50, 50, 58, 100, 50], [62, 0, 62, 58, 50, 100])
  const gapsOf = (figure) => {
    const ink = inkOf(figure)
    const before = heap.routines.mapGap(mapOf(fixed), drawMap(heap, ink))
    heap.routines.bend(ink, inkOf(fixed))
    return [before, heap.routines.mapGap(mapOf(fixed), drawMap(heap, ink))]
  }
  const [before, after] = gapsOf(strokes([0, 0, 100, 0], [0, 50, 100, 50], [50, 0, 50, 100]))
  expect(after).toBeLessThan(before / 3)
  expect(gapsOf(strokes([0, 0, 100, 100], [100, 0, 0, 100], [0, 0, 0, 100]))[1]).toBeGreaterThan(3 * after)
})

test('characters of many strokes are told apart from one example each, past what the sieve passes on', async () => {
  const matcher = await createMatcher({ backend: 'cpu' })
  const characters = Array.from({ length: 200 }, (_, seed) => character(seed))
  await matcher.add(characters.map(({ paths }, i) => ({ id: `${i}`, shape: { strokes: paths } })))
  const queries = characters.slice(0, 30).map((figure, i) => ({ strokes: deformedBy(0.5, figure, i).paths }))
  const results = await matcher.matchMany(queries, { k: 1, partial: false })
  await matcher.dispose()
  expect(results.filter(({ matches }, i) => matches[0].id === `${i}`).length).toBeGreaterThanOrEqual(28)
})

test('rings round a broad pen are lines, and a blob or a lollipop is not', () => {
  const ring = (...xy) => pareDown({ kind: 'rings', paths: [Float64Array.from(xy)] })
  expect(isLinework(ring(0, 0, 60, 0, 60, 6, 33, 6, 33, 70, 27, 70, 27, 6, 0, 6))).toBe(true)
  expect(isLinework(ring(18, 0, 42, 0, 42, 24, 32, 24, 32, 120, 28, 120, 28, 24, 18, 24))).toBe(false)
  expect(isLinework(ring(...randomShape(1)))).toBe(false)
})
