import { expect, onTestFinished, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { crop } from '../../src/raster/samples.ts'

const box = (x, y, width, height = width) => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
]
const tiles = (count) => Array.from({ length: count }, (_, i) => box(10 * (i % 25), 10 * Math.floor(i / 25), 6))

test.each(['rings', 'strokes'])('a shape of more %s than are matched says so', async (kind) => {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  onTestFinished(() => matcher.dispose())
  const shape = { [kind]: tiles(513) }
  const said = new RegExp(`513 ${kind}.*512`)
  expect((await matcher.add([{ id: 'a', shape }])).added[0].outlineDoubt).toMatch(said)
  expect((await matcher.match(shape)).outlineDoubt).toMatch(said)
  expect((await matcher.read(shape)).doubt).toMatch(said)
  expect((await matcher.read({ [kind]: tiles(512) })).doubt).toBeUndefined()
})

test.each([1, 2, 3, 4])('a block of %i-channel pixels shrinks to its mean, also where it is cut off', (channels) => {
  const [width, height, factor] = [40, 11, 4]
  const data = Uint8Array.from({ length: width * height * channels }, (_, i) => (i * i) % 251)
  const region = { left: 3, top: 1, width: 37, height: 10 }
  const small = crop({ width, height, channels, data }, region, factor)
  const sources = [
    [0, 0, 0],
    [0, 0, 0, 1],
    [0, 1, 2],
    [0, 1, 2, 3],
  ][channels - 1]
  const expected = Array.from(small.data, (_, i) => {
    if (sources[i & 3] === undefined) return 255
    const [left, top] = [3 + factor * ((i >> 2) % 10), 1 + factor * Math.floor((i >> 2) / 10)]
    const block = data.filter((_, at) => {
      const [x, y] = [Math.floor(at / channels) % width, Math.floor(at / channels / width)]
      return at % channels === sources[i & 3] && x >= left && x < left + factor && y >= top && y < top + factor
    })
    return Math.round(block.reduce((a, b) => a + b) / block.length)
  })
  expect([small.width, small.height, ...small.data]).toEqual([10, 3, ...expected])
})

test('a row that was laid by hand is numbered as one row, also beside a tall ruler', async () => {
  const row = (y) => [box(0, y + 30, 40, 20), box(60, y, 40, 20), box(120, y, 20, 60), box(180, y + 45, 40, 20)]
  const objects = (await readShape({ rings: [...row(0), ...row(100), ...row(200), box(300, 0, 8, 260)] })).objects()
  expect(objects.map(({ paths }) => paths[0][0])).toEqual([0, 60, 120, 180, 0, 60, 120, 180, 300, 0, 60, 120, 180])
})
