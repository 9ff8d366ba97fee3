import { expect, test } from 'vitest'
import { crop, samplesOf } from '../../src/raster/samples.ts'
import { clutteredScene } from '../bench/clutter.ts'
import { asPiece, draw, graded, place, SIMPLE } from '../bench/scenes.ts'
import { star } from '../engine/shapes.ts'
import { matcherOf, piecesOf, texture } from './pieces.ts'

const pieces = piecesOf(6)
const photos = [texture(0), texture(1)]
const pieceOf = (id, ring) => asPiece({ id, label: id, shape: { rings: [ring] } })
const oval = (squeeze) =>
  pieceOf(
    'oval',
    SIMPLE[0].shape.rings[0].map(([x, y]) => [x, squeeze * y]),
  )

test('shapes are found in clutter, in colour and in grey, to a fraction of a pixel', async () => {
  const matcher = await matcherOf(pieces)
  const [shapes, finds] = [[], []]
  for (let seed = 0; seed < 6; seed++) {
    const { picture, truth } = clutteredScene(seed, pieces, piecesOf(3, 100), photos, { sizes: [100, 150] })
    const marks = graded(truth, (await matcher.locate(picture)).found, pieces)
    shapes.push(...marks.shapes)
    finds.push(...marks.finds)
  }
  expect(shapes.length).toBeGreaterThan(10)
  expect(shapes.filter(({ isFound }) => !isFound).length).toBeLessThanOrEqual(1)
  for (const { error } of finds) expect(Math.max(error.place, error.angle)).toBeLessThan(0.4)
})

test('a photo of something else gives no find', async () => {
  const matcher = await matcherOf(pieces)
  expect((await (await matcherOf([])).locate(photos[0])).found).toEqual([])
  for (const photo of photos) expect(await matcher.locate(photo)).toEqual({ found: [], uncounted: [] })
})

test('a grey pattern is found turned and as a negative, by its pixels or by its box', async () => {
  const [ground, source] = photos
  const like = crop(samplesOf(source), { left: 100, top: 100, width: 90, height: 70 })
  const picture = { ...ground, data: ground.data.slice() }
  for (let i = 0; i < like.data.length; i++) {
    const [x, y, c] = [(i >> 2) % 90, Math.floor(i / 4 / 90), i & 3]
    picture.data[4 * ((40 + y) * 480 + 30 + x) + c] = like.data[i]
    picture.data[4 * ((200 + x) * 480 + 369 - y) + c] = c < 3 ? 230 - 0.7 * like.data[i] : 255
  }
  const matcher = await matcherOf([])
  for (const each of [like, { x: 30, y: 40, width: 90, height: 70 }]) {
    const { found } = await matcher.locate(picture, { like: each })
    const poses = found.map(({ label, pose }) => [
      label,
      ...[pose.x, pose.y, pose.angle].map((value) => Math.round(value) + 0),
    ])
    expect(poses.sort((a, b) => a[1] - b[1])).toEqual([
      ['like', 75, 75, 0],
      ['like', 335, 245, 90],
    ])
  }
  expect((await matcher.locate(picture, { like, angle: [-20, 20] })).found).toHaveLength(1)
  expect((await matcher.locate(ground, { like })).found).toEqual([])
})

test('what cannot be looked for is refused, with its cause', async () => {
  const matcher = await matcherOf([])
  const blank = { width: 40, height: 40, data: new Uint8ClampedArray(6400).fill(255) }
  await expect(matcher.locate(photos[0], { like: blank })).rejects.toThrow(/shape to look for.*blank/)
  await expect(matcher.locate(photos[0], { like: { x: 900, y: 0, width: 50, height: 50 } })).rejects.toThrow(
    /box must cover/,
  )
  await expect(matcher.locate(photos[0], { frame: -1 })).rejects.toMatchObject({ code: 'invalid-option' })
})

test('tiny specimens are all counted, and what is unlike them is listed', async () => {
  const seeds = Array.from({ length: 60 }, (_, i) =>
    place(oval(0.5 + 0.02 * (i % 5)), {
      x: 20 + 24.3 * (i % 10),
      y: 20 + 24.7 * Math.floor(i / 10),
      angle: 37 * i,
      scale: 0.06,
    }),
  )
  const other = place(pieceOf('star', star(5, 0.4).points), {
    x: 130,
    y: 215,
    scale: 25 / pieceOf('', star(5, 0.4).points).frame.radius,
  })
  const { picture } = draw([...seeds, other], 260)
  const matcher = await matcherOf([])
  const { shape } = await matcher.read(picture, { at: [20, 20] })
  const { found, uncounted } = await matcher.locate(picture, { like: shape })
  expect(found).toHaveLength(60)
  expect(uncounted.map(({ y }) => y > 180)).toEqual([true])
})

test('nothing is lost to shrinking', async () => {
  const pills = Array.from({ length: 12 }, (_, i) =>
    place(oval(0.5), { x: 100 + 150 * i, y: 100 + 140 * i, angle: 50 * i, scale: 0.15 }),
  )
  expect((await (await matcherOf([oval(0.5)])).locate(draw(pills, 2000).picture)).found).toHaveLength(12)
})

test('in a video, five frames find what one search finds, and what was found stays found', async () => {
  const matcher = await matcherOf(pieces)
  const { picture } = clutteredScene(2, pieces, pieces, photos, { sizes: [100, 150] })
  const labels = (finds) => finds.map(({ label }) => label).sort()
  const whole = labels((await matcher.locate(picture)).found)
  expect(whole).toHaveLength(3)
  let previous = []
  for (let frame = 0; frame < 10; frame++) {
    previous = (await matcher.locate(picture, { frame, previous })).found
    if (frame >= 4) expect(labels(previous)).toEqual(whole)
  }
})

test('match answers by the edges where a photo has no clear outline', async () => {
  const matcher = await matcherOf(pieces)
  const { picture, truth } = clutteredScene(4, pieces, pieces, photos, { count: 1, sizes: [130, 150] })
  const [{ label, outlineDoubt, matches }] = await matcher.matchMany([picture])
  expect([label, typeof outlineDoubt]).toEqual([truth[0].piece.label, 'string'])
  expect(Math.hypot(matches[0].pose.x - truth[0].x, matches[0].pose.y - truth[0].y)).toBeLessThan(1)
})
