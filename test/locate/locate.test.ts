import { expect, test } from 'vitest'
import { survey } from '../../src/inspect.ts'
import { asPiece, graded, noise, randomScene, SIMPLE } from '../bench/scenes.ts'
import { star } from '../engine/shapes.ts'
import { matcherOf, piecesOf, sceneOf } from './pieces.ts'

const pieces = piecesOf(12)
const [a, , c, d, b] = pieces
const [circle, square, bar] = SIMPLE
/** Two that overlap, one mirrored, and one that runs off the edge. */
const { picture, truth } = sceneOf([
  [a, 130, 130, 200, { angle: 20 }],
  [b, 230, 170, 180, { angle: -100 }],
  [c, 140, 390, 120, { angle: 175, mirrored: true }],
  [d, 465, 380, 220, { angle: 60 }],
])
const idsIn = async (matcher, scene, options = {}) =>
  (await matcher.locate(scene, options)).found.map(({ id }) => id).sort()
const pieceOf = (id, ...rings) => asPiece({ id, label: id, shape: { rings } })

test('each find has its label, its pose to a fraction of a pixel and its visible share, the best first', async () => {
  const { found } = await (await matcherOf(pieces)).locate(picture)
  expect(found.map(({ label }) => label).sort()).toEqual(['l0', 'l2', 'l3', 'l4'])
  for (const { error, shape, visible, pose } of graded(truth, found, pieces).finds) {
    expect(Math.max(error.angle, error.place)).toBeLessThan(0.3)
    expect(error.scale).toBeLessThan(1)
    expect(pose.mirrored).toBe(shape.mirrored)
    expect(Math.abs(visible - shape.visible)).toBeLessThan(0.06)
  }
  expect(found).toEqual(found.toSorted((p, q) => q.score - p.score))
})

test('random heaps with strangers in them', async () => {
  const matcher = await matcherOf(pieces)
  const strangers = [4, 7, 11].map((corners) => pieceOf('star', star(corners, 0.6, 1.4).points))
  const [shapes, finds] = [[], []]
  for (let seed = 0; seed < 10; seed++) {
    const scene = randomScene(seed, pieces, strangers, { mirror: true })
    const marks = graded(scene.truth, (await matcher.locate(scene.picture)).found, pieces)
    shapes.push(...marks.shapes.filter(({ visible }) => visible >= 0.6))
    finds.push(...marks.finds)
  }
  expect(shapes.length).toBeGreaterThan(10)
  expect(shapes.filter(({ isFound }) => !isFound).length).toBeLessThanOrEqual(1)
  expect(finds.filter(({ shape }) => !shape).length).toBeLessThanOrEqual(1)
})

test('the options narrow the search', async () => {
  const matcher = await matcherOf(pieces)
  const { found } = await matcher.locate(picture)
  expect(await idsIn(matcher, picture, { mirror: false })).toEqual(['s0', 's3', 's4'])
  expect(await idsIn(matcher, picture, { angle: [0, 90] })).toEqual(['s0', 's3'])
  expect(await idsIn(matcher, picture, { angle: [170, -90] })).toEqual(['s2', 's4'])
  expect(await idsIn(matcher, picture, { scale: [0.97 * truth[2].scale, 1.03 * truth[2].scale] })).toEqual(['s2'])
  expect(await idsIn(matcher, picture, { maxOverlap: 0 })).toHaveLength(3)
  expect((await matcher.locate(picture, { maxMatches: 2 })).found).toEqual(found.slice(0, 2))
  expect(await idsIn(matcher, picture, { minScore: (found[2].score + found[3].score) / 2 })).toHaveLength(3)
})

test.each([
  { minScore: 2 },
  { maxMatches: 0 },
  { maxOverlap: -1 },
  { angle: 30 },
  { angle: [0, NaN] },
  { scale: [2, 1] },
  { mirror: 'no' },
  { minscore: 0.5 },
])('%o is refused', async (options) => {
  await expect((await matcherOf([a])).locate(picture, options)).rejects.toMatchObject({ code: 'invalid-option' })
})

test('what is no picture is refused', async () => {
  await expect((await matcherOf([a])).locate(null)).rejects.toMatchObject({ code: 'invalid-shape' })
})

test('blank pictures, noise and an empty library give no finds', async () => {
  const matcher = await matcherOf([...SIMPLE, ...pieces])
  expect(
    await idsIn(
      matcher,
      noise(256, 1, () => 255),
    ),
  ).toEqual([])
  expect(
    await idsIn(
      matcher,
      noise(256, 1, (value) => 255 * value),
    ),
  ).toEqual([])
  const blocks = noise(256, 4, (value) => 255 * Math.round(value))
  expect(await idsIn(await matcherOf([circle]), blocks)).toEqual([])
  expect(await idsIn(await matcherOf([]), picture)).toEqual([])
})

test.each([circle, square, bar])(
  'a $id is found in a heap, but not in the limbs and corners of others',
  async (simple) => {
    const matcher = await matcherOf([simple])
    const ell = pieceOf('ell', [
      [0, 0],
      [50, 0],
      [50, 110],
      [170, 110],
      [170, 160],
      [0, 160],
    ])
    const spiky = pieceOf('star', star(7, 0.4).points)
    const others = [
      [ell, 130, 130, 220, { angle: 15 }],
      [spiky, 380, 130, 220],
      [a, 130, 380, 220],
      [b, 380, 380, 220],
    ]
    expect(await idsIn(matcher, sceneOf(others).picture)).toEqual([])
    const heap = sceneOf([
      [spiky, 200, 250, 220],
      [simple, 340, 250, 160, { angle: 70 }],
    ])
    expect(await idsIn(matcher, heap.picture)).toEqual([simple.id])
  },
)

test('a plain shape that fills the scene is found once, as rings or as a stroke', async () => {
  for (const { shape } of [...SIMPLE, c]) {
    const [ring] = shape.rings
    for (const whole of [shape, { strokes: [[...ring, ring[0]]] }]) {
      const { found } = await (await matcherOf([{ id: 'it', shape: whole }])).locate(whole)
      expect(found.map(({ pose }) => pose.scale)).toEqual([expect.closeTo(1, 1)])
    }
  }
})

test('touching specimens are counted, though none is a copy', async () => {
  const bean = (stretch) => pieceOf('bean', star(24, 1, stretch).points)
  const row = [1.22, 1.36, 1.26, 1.34, 1.3].map((stretch, i) => [
    bean(stretch),
    110 + 68 * i,
    250 + 14 * (i % 2),
    92,
    { angle: 80 + 9 * i },
  ])
  expect(await idsIn(await matcherOf([bean(1.3)]), sceneOf(row).picture)).toHaveLength(5)
})

test('a drawing is found with its inner lines, which are no finds of their own', async () => {
  const wall = [
    [0, 0],
    [100, -70],
    [200, 0],
    [200, 150],
    [0, 150],
  ]
  const porthole = circle.shape.rings[0].map(([x, y]) => [100 + x / 2, 60 + y / 2])
  const drawn = (id, ...rings) => ({ id, label: id, shape: { strokes: rings.map((ring) => [...ring, ring[0]]) } })
  const house = drawn('house', wall, porthole)
  const matcher = await matcherOf([house, drawn('pentagon', wall), drawn('circle', porthole)])
  expect(await idsIn(matcher, house.shape)).toEqual(['house'])
  expect(await idsIn(matcher, sceneOf([[pieceOf('solid', wall), 250, 250, 200]]).picture)).toEqual(['pentagon'])
})

test('among hundreds that share an outline, the one with the right holes is found', async () => {
  const hole = (cell) =>
    square.shape.rings[0].map(([x, y]) => [x / 6 + 40 * ((cell % 3) - 1), y / 6 + 40 * (Math.floor(cell / 3) - 1)])
  const plate = (cells) =>
    pieceOf(`${cells}`, square.shape.rings[0], ...[...Array(9).keys()].filter((cell) => (cells >> cell) & 1).map(hole))
  const plates = Array.from({ length: 210 }, (_, i) => plate(i + 1))
  const scene = sceneOf([[plates[190], 250, 250, 300, { angle: 30 }]])
  const { found } = await (await matcherOf(plates)).locate(scene.picture)
  expect(found.map(({ visible }) => visible > 0.95)).toEqual([true])
  // Its turned and mirrored forms are as good, and have as many holes.
  expect(plates.find(({ id }) => id === found[0].id).paths).toHaveLength(plates[190].paths.length)
})

test('adding and removing take effect at once', async () => {
  const matcher = await matcherOf([a, ...piecesOf(140, 100)])
  expect(await idsIn(matcher, picture)).toEqual(['s0'])
  await matcher.add([{ id: b.id, shape: b.shape }])
  await matcher.remove([a.id])
  expect(await idsIn(matcher, picture)).toEqual(['s4'])
})

test('progress rises to its total, and a cancelled search leaves the matcher sound', async () => {
  const matcher = await matcherOf(pieces)
  const stop = new AbortController()
  const onProgress = (done) => done > 10 && stop.abort()
  await expect(matcher.locate(picture, { signal: stop.signal, onProgress })).rejects.toMatchObject({
    code: 'cancelled',
  })
  const shares = []
  expect(await idsIn(matcher, picture, { onProgress: (done, total) => shares.push(done / total) })).toHaveLength(4)
  expect(shares.length).toBeGreaterThan(3)
  expect(shares).toEqual(shares.toSorted((p, q) => p - q))
  expect(shares.at(-1)).toBe(1)
})

test('a survey has the hidden parts, and votes at the centres', async () => {
  const { found, votes, box } = await survey(await matcherOf(pieces), picture)
  const hidden = Object.fromEntries(found.map(({ id, hidden }) => [id, hidden.strokes.flat().length > 10]))
  expect(hidden).toEqual({ s0: true, s4: true, s2: false, s3: true })
  const votesAt = (x, y) =>
    votes.values[
      Math.floor((y * votes.rows) / box.height) * votes.columns + Math.floor((x * votes.columns) / box.width)
    ]
  for (const { x, y } of truth) expect(votesAt(x, y)).toBeGreaterThan(0.1)
  expect(votesAt(450, 50)).toBeLessThan(0.02)
})
