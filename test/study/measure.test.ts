import sharp from 'sharp'
import { afterAll, expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { measure, measureOutline } from '../../src/study.ts'
import { box, drawn, ellipse, regular, sheet, star, truthOf } from './drawn.ts'

const matcher = await createMatcher({ threads: 1 })
afterAll(() => matcher.dispose())

const moved = (points, dx, dy) => points.map(([x, y]) => [x + dx, y + dy])
const ANGLES = [0, 3, 17, 22.5, 45, 71]

test.each([
  ['a disc', ellipse(50, 50)],
  ['an ellipse', ellipse(60, 25)],
  ['a triangle', regular(3, 58)],
  ['an oblong', box(100, 40)],
  ['an octagon', regular(8, 50)],
  ['a star', star(5, 53, 21)],
])('%s of 100 pixels measures within half a percent at any angle', async (_, points) => {
  const truth = truthOf(points)
  for (const degrees of ANGLES) {
    const [measures] = (await measure(matcher, await drawn(points, degrees))).shapes
    for (const name in truth)
      expect(Math.abs(measures[name] / truth[name] - 1), `${name} at ${degrees}°`).toBeLessThan(0.005)
  }
})

test('a stack of pages says that only the first was measured, also as objects', async () => {
  const pages = [40, 60].map((side) =>
    sharp(sheet(100, 100, [[box(side, side), 0, [50, 50]]]))
      .png()
      .toBuffer(),
  )
  const stack = await sharp(await Promise.all(pages), { join: { animated: true } })
    .tiff()
    .toBuffer()
  expect((await measure(matcher, stack, { objects: true })).doubt).toMatch(/first/)
})

test('many small objects beside a large one are not passed over in silence', async () => {
  const seeds = Array.from({ length: 8 }, (_, i) => [ellipse(14, 10), 0, [40 + 50 * i, 30]])
  const file = await sharp(sheet(440, 160, [...seeds, [box(380, 50), 0, [220, 110]]]))
    .png()
    .toBuffer()
  expect((await measure(matcher, file)).doubt).toMatch(/9 objects/)
})

test('the steps of a black and white picture add nothing to a perimeter', async () => {
  for (const points of [ellipse(70, 45), regular(5, 70)]) {
    for (const degrees of ANGLES) {
      const [{ perimeter }] = (await measure(matcher, await drawn(points, degrees, { isShaded: false }))).shapes
      expect(perimeter / truthOf(points).perimeter).toBeCloseTo(1, 2)
    }
  }
})

test('nor do those of a list of pixels', () => {
  const pixels = ellipse(80, 80).flatMap((_, i) =>
    [0, 0.25, 0.5, 0.75].map((part) =>
      [Math.cos, Math.sin].map((wave) => Math.round(80 * wave(((i + part) * Math.PI) / 180))),
    ),
  )
  expect(
    measureOutline({ points: pixels.filter((pixel, i) => `${pixel}` !== `${pixels[i - 1]}`) }).perimeter /
      (160 * Math.PI),
  ).toBeCloseTo(1, 2)
})

test('geometry is measured exactly, with its holes, parts and scale', () => {
  const rings = [moved(box(20, 20), 110, 50), moved(box(80, 40), 100, 50).reverse(), moved(box(10, 40), 155, 50)]
  const [area, perimeter] = [3200 / 4, 340 / 2]
  expect(measureOutline({ rings }, { perMm: 2 })).toEqual({
    area,
    perimeter,
    length: expect.closeTo(Math.hypot(50, 20)),
    width: expect.closeTo(20),
    circularity: expect.closeTo((4 * Math.PI * area) / perimeter ** 2),
    solidity: expect.closeTo(0.8),
    holes: 1,
    x: expect.closeTo((3200 * 100 - 400 * 110 + 400 * 155) / 3200 / 2),
    y: expect.closeTo(25),
    unit: 'mm',
  })
})

test('a pen line has a length, and an area only if it closes', () => {
  const line = [0, 1, 2].map((i) => [30 * i, 40 * i])
  expect(measureOutline({ strokes: [line] })).toMatchObject({
    area: 0,
    perimeter: 100,
    length: 100,
    width: 0,
    unit: 'units',
  })
  expect(measureOutline({ strokes: [[...box(30, 20), [-15, -10]]] })).toMatchObject({ area: 600, perimeter: 100 })
})

test('each object of a scan is measured where it lies, and a stated resolution is offered but not used', async () => {
  const shapes = [
    [box(100, 40), 0, [100, 60]],
    [box(160, 3), 30, [300, 60]],
    [ellipse(40, 40), 0, [490, 60]],
  ]
  const file = await sharp(sheet(500, 140, shapes))
    .withDensity(254)
    .png()
    .toBuffer()
  const found = await measure(matcher, file, { objects: true })
  expect((await measure(matcher, file)).doubt).toMatch(/3 objects/)
  expect(found.picture.perMm).toBeCloseTo(10)
  expect(found.shapes).toMatchObject([
    { x: expect.closeTo(100, 1), y: expect.closeTo(60, 1), unit: 'px', atEdge: false },
    { area: expect.closeTo(480, -1.3), atEdge: false },
    { atEdge: true },
  ])
  expect((await measure(matcher, file, { perMm: 10, at: [100, 60] })).shapes).toMatchObject([
    { area: expect.closeTo(40, 1), unit: 'mm' },
  ])
  await expect(measure(matcher, file, { perMm: 0 })).rejects.toMatchObject({ code: 'invalid-option' })
})

test('an outline without one true area is refused', () => {
  const [a, b, c, d] = box(40, 30)
  expect(() => measureOutline({ points: [a, b, d, c] })).toThrow(/crosses itself/)
  for (const shape of [{ points: [a, b] }, { strokes: [[a]] }])
    expect(() => measureOutline(shape)).toThrow(/nothing to measure/)
})
