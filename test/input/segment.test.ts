import { describe, expect, test } from 'vitest'
import { readShape } from '../../src/input/read-shape.ts'
import { pathLength } from '../../src/outline/measure.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { areasOf, disc, flagError, flagPixels, inFlag, middleOf, paint } from './fixtures.ts'

const random = seededRandom(1)
const grain = (levels) => (random() - 0.5) * levels
const ink = (inside, ...size) => paint((x, y) => (inside(x, y) ? 0 : 255), ...size)
const soft = (distance, width) => 1 / (1 + Math.exp(distance / width))

test.each(
  Object.entries({
    'white on black': (x, y) => (inFlag(x, y) ? 255 : 0),
    'two shades of black on white': (x, y) => (inFlag(x, y) ? (x < 40 ? 2 : 5) : x > 158 && y > 118 ? 2 : 255),
    'grey on grey': (x, y) => (inFlag(x, y) ? 120 : 140),
    'red on an equally bright green': (x, y) => (inFlag(x, y) ? [200, 60, 60] : [60, 200, 60]),
    'white on transparency': (x, y) => [255, 255, 255, inFlag(x, y) ? 255 : 0],
    'faint on transparency': (x, y) => [0, 0, 0, inFlag(x, y) ? 70 : 0],
    'a card with clear corners': (x, y) => (Math.hypot(x - 80, y - 60) > 92 ? [0, 0, 0, 0] : inFlag(x, y) ? 0 : 255),
    speckle: (x, y) => (inFlag(x, y) !== random() < 0.02 ? 0 : 255),
    'a dark frame': (x, y) => (inFlag(x, y) || x < 6 || y < 3 || x > 150 || y > 112 ? 0 : 255),
    'a sheet that lies askew': (x, y) => (inFlag(x, y) || x < 2 + y / 20 || y > 118 - x / 20 ? 0 : 255),
    'uneven light': (x, y) => (inFlag(x, y) ? 130 : 250) * (1 - x / 260) + grain(6),
    'a colour scan in a frame': (x, y) =>
      x < 14 || y < 9 ? 20 : inFlag(x, y) ? [40 + y, 120, 30] : [240 - x / 4, 235 - x / 4, 220 - x / 4],
  }),
)('the flag is found as %s', async (_, colourAt) => {
  expect(flagError((await readShape(paint(colourAt))).figure)).toBeLessThan(0.04)
})

describe.each([
  ['dark', 0],
  ['light', 255],
])('a %s shape', (_, tone) => {
  test.each([
    ['a disc that touches every side', disc(50, 50, 50), 7854],
    ['a square with round corners', (x, y) => Math.hypot(x - 50, y - 50) < 62, 9700],
    ['a square with a thin margin', (x, y) => Math.max(Math.abs(x - 50), Math.abs(y - 50)) < 48, 9216],
    ['a letter H', (x, y) => Math.abs(x - 50) > 25 || Math.abs(y - 50) < 10, 6000],
    [
      'a triangle with a slot above its base',
      (x, y) => y > 2 * Math.abs(x - 50) && !(x > 25 && y > 80 && y < 84),
      4736,
    ],
    ['a triangle on its base', (x, y) => y > 2 * Math.abs(x - 50), 5000],
  ])('may fill the picture as %s', async (_name, inside, area) => {
    const { figure } = await readShape(paint((x, y) => (inside(x, y) ? tone : 255 - tone), 100, 100))
    expect(areasOf(figure).map((found) => found / area)).toEqual([expect.closeTo(1, 1)])
  })
})

test('objects that each touch the border are not taken for the background', async () => {
  const discs = [disc(25, 60, 27), disc(80, 25, 27), disc(135, 60, 27)]
  const found = await readShape(ink((x, y) => discs.some((inside) => inside(x, y))))
  expect(found.objects().map(middleOf)).toEqual([
    [26, 60],
    [80, 26],
    [134, 60],
  ])
})

test('grey edges are placed to a fraction of a pixel', async () => {
  const { figure } = await readShape(paint((x, y) => 255 * soft(Math.hypot(x - 80.3, y - 60.6) - 40, 0.5)))
  const [ring] = figure.paths
  for (let i = 0; i < ring.length; i += 2) expect(Math.hypot(ring[i] - 80.3, ring[i + 1] - 60.6)).toBeCloseTo(40, 1)
})

describe('in a photo', () => {
  const shadow = (x, y) => 1 - 0.4 * soft(Math.hypot(x - 135, y - 160) - 70, 4)
  const photo = paint(
    (x, y) => {
      const leaf = disc(120, 150, 70)(x, y) && !disc(100, 150, 20)(x, y)
      const colour = leaf
        ? disc(150, 150, 10)(x, y)
          ? [250, 250, 250]
          : [40, 90 + y / 5, 30]
        : disc(300, 100, 30)(x, y)
          ? [210, 190, 40]
          : [200, 200, 205].map((value) => value * shadow(x, y))
      return colour.map((value) => value * (1 - x / 900) + grain(5))
    },
    400,
    300,
  )

  test('an outline has its hole, but neither its shadow nor its highlight', async () => {
    const radii = areasOf((await readShape(photo)).figure).map((area) => Math.sqrt(area / Math.PI))
    expect(radii).toHaveLength(2)
    for (const [i, radius] of [70, 20].entries()) expect(Math.abs(radii[i] - radius)).toBeLessThan(1)
  })

  test('a pale object is found beside a dark one, and can be picked', async () => {
    expect((await readShape(photo)).objects().map(middleOf)).toEqual([
      [120, 150],
      [300, 100],
    ])
    expect(middleOf((await readShape(photo, { at: [350, 60] })).figure)).toEqual([300, 100])
  })
})

test('the table that shows in a corner of a photo is not the object', async () => {
  const isTable = (x, y) => x / 380 + y / 70 < 1
  const photo = paint((x, y) => (isTable(x, y) || disc(200, 170, 40)(x, y) ? 50 : 240) * (1 - x / 900), 400, 300)
  expect((await readShape(photo)).objects().map(middleOf)).toEqual([[200, 170]])
})

test('objects keep their parts, lose their specks and come in reading order', async () => {
  const discs = [disc(150, 50, 30), disc(50, 52, 40), disc(95.5, 52, 3.5), disc(60, 250, 30), disc(250, 250, 1.2)]
  const found = await readShape(ink((x, y) => discs.some((inside) => inside(x, y)), 300, 300))
  expect(found.objects().map(({ paths }) => paths.length)).toEqual([2, 1, 1])
  expect(found.objects().map(middleOf).slice(1)).toEqual([
    [150, 50],
    [60, 250],
  ])
  expect(found.figure.paths).toHaveLength(3)
})

test.each([
  ['flat pieces are one symbol', 0, 0, 2],
  ['so are noisy pieces on noisy paper', 20, 20, 2],
  ['grainy things on clean paper are apart', 20, 0, 1],
])('%s', async (_, inside, outside, rings) => {
  const isIn = (x, y) => disc(80, 80, 60)(x, y) || disc(210, 80, 50)(x, y)
  const { figure } = await readShape(
    paint((x, y) => (isIn(x, y) ? 60 + grain(inside) : 240 + grain(outside)), 290, 160),
  )
  expect(figure.paths).toHaveLength(rings)
  expect(areasOf(figure)[0] / (Math.PI * 60 ** 2)).toBeCloseTo(1, 1)
})

test('a thin circle is a stroke along its middle, while a washer is two rings', async () => {
  const ring = (inner) => ink((x, y) => disc(80, 60, 50)(x, y) && !disc(80, 60, inner)(x, y))
  const { figure } = await readShape(ring(46))
  expect(figure.kind).toBe('strokes')
  expect(figure.paths.map((path) => pathLength(path, false) / (2 * Math.PI * 48))).toEqual([expect.closeTo(1, 1)])
  expect((await readShape(ring(25))).figure).toMatchObject({ kind: 'rings', paths: { length: 2 } })
})

test('crossing lines are strokes, while a row of needles is solid objects', async () => {
  const cross = ink((x, y) => disc(150, 150, 120)(x, y) && Math.min(Math.abs(x - 150), Math.abs(y - 150)) < 2, 300, 300)
  const { figure } = await readShape(cross)
  expect(figure.kind).toBe('strokes')
  expect(figure.paths.reduce((sum, path) => sum + pathLength(path, false), 0) / 480).toBeCloseTo(1, 1)
  const needles = await readShape(ink((x, y) => x % 60 > 28 && x % 60 < 32 && Math.abs(y - 60) < 30, 480, 120))
  expect(needles.objects().map(({ kind }) => kind)).toEqual(Array(8).fill('rings'))
})

test('the threshold moves the edge, and invert swaps object and background', async () => {
  const blurred = paint((x, y) => 255 * soft(Math.hypot(x - 80, y - 60) - 40, 1))
  const areas = []
  for (const threshold of [0.1, 0.5, 0.9]) areas.push(areasOf((await readShape(blurred, { threshold })).figure)[0])
  expect(areas.map((area) => Math.round(Math.sqrt(area / Math.PI)))).toEqual([42, 40, 38])
  expect(areasOf((await readShape(flagPixels(), { invert: true })).figure)[0]).toBeCloseTo(160 * 120, -1)
  await expect(readShape(blurred, { threshold: 128 })).rejects.toMatchObject({ code: 'invalid-option' })
})

test.each(
  Object.entries({
    white: () => 255,
    transparent: () => [random() * 255, 0, 0, 0],
    'grainy grey': () => 180 + grain(30),
    'grain in each colour': () => [200 + grain(40), 200 + grain(40), 200 + grain(40)],
    'uneven light': (x, y) => 250 - x / 2 - y / 3 + grain(4),
    static: () => (random() < 0.5 ? 0 : 255),
    dust: () => (random() < 0.01 ? 0 : 255),
  }),
)('a picture of %s is blank', async (_, colourAt) => {
  for (let draw = 0; draw < 4; draw++)
    await expect(readShape(paint(colourAt, 320, 240))).rejects.toMatchObject({ code: 'blank-picture' })
})

test('a small disc is found in grain that would be blank without it', async () => {
  const noisy = paint((x, y) => [0, 1, 2].map(() => (disc(160, 120, 12)(x, y) ? 160 : 200) + grain(40)), 320, 240)
  expect(areasOf((await readShape(noisy)).figure)[0] / (Math.PI * 12 ** 2)).toBeCloseTo(1, 1)
})
