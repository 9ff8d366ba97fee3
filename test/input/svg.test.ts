import { crc32, gzipSync } from 'node:zlib'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { readShape } from '../../src/input/read-shape.ts'
import { boundsOf, pathLength } from '../../src/outline/measure.ts'
import { bytesOf, FLAG, flagError } from './fixtures.ts'

const text = (body, root = 'viewBox="0 0 160 120"') => `<svg xmlns="http://www.w3.org/2000/svg" ${root}>${body}</svg>`
const svg = (...parts) => bytesOf(text(...parts))
const polygon = (attributes = '') => `<polygon points="${FLAG.join(' ')}" ${attributes}/>`

test.each([
  'stroke-width="0.001"',
  'stroke-width="0.1" stroke-dasharray="3 5"',
  'style="stroke-width: 0.7; stroke-dasharray: 0 4; stroke-linecap: round"',
])('a line with %s is read whole', async (style) => {
  const { figure } = await readShape(svg(polygon(`fill="none" stroke="red" ${style}`)))
  const length = figure.paths.reduce((sum, path) => sum + pathLength(path, false), 0)
  expect(figure.kind).toBe('strokes')
  expect(length / pathLength(new Float64Array(FLAG.flat()), true)).toBeCloseTo(1, 1)
})

test('parts that lie far apart are one shape, and separate objects', async () => {
  const found = await readShape(svg('<circle cx="10" cy="60" r="5"/><circle cx="150" cy="60" r="6"/>'))
  expect([found.figure.paths.length, found.objects().length]).toEqual([2, 2])
})

test('a drawing of no stated size is found at map coordinates', async () => {
  const { figure } = await readShape(svg(polygon('transform="translate(-412000 5300000) scale(20)"'), ''))
  expect(flagError(figure, (x, y) => [20 * x - 412_000, 20 * y + 5_300_000])).toBeLessThan(0.01)
})

test('a viewBox cuts what lies beyond it, and a size on paper gives the scale', async () => {
  const { figure, picture } = await readShape(svg(polygon(), 'viewBox="0 0 80 120" width="4cm" height="6cm"'))
  expect(boundsOf(figure.paths).right).toBeCloseTo(80)
  expect(picture.perMm).toBeCloseTo(2)
})

test('an attribute may be longer than 10 MB', async () => {
  const path = `<path d="M${FLAG.join(' ')}${' '.repeat(12e6)}z"/>`
  expect(flagError((await readShape(svg(path))).figure)).toBeLessThan(0.01)
})

async function hugePicture() {
  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
    .png()
    .toBuffer()
  for (const offset of [16, 20]) png.writeUInt32BE(9000, offset)
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29)
  return `<image width="9" height="9" href="data:image/png;base64,${png.toString('base64')}"/>`
}
const doublings = (level) => `<circle id="n0" r="9"/>${Array.from({ length: 30 }, (_, i) => level(i + 1, i)).join('')}`

test.each(
  Object.entries({
    'a huge picture': async () => svg(await hugePicture()),
    'a huge picture in an embedded drawing': async () =>
      svg(`<image href="data:image/svg+xml;base64,${btoa(text(await hugePicture()))}"/>`),
    'copies of copies': () => svg(doublings((n, of) => `<g id="n${n}"><use href="#n${of}"/><use href="#n${of}"/></g>`)),
    'masks of masks': () =>
      svg(doublings((n, of) => `<mask id="n${n}">${`<g mask="url(#n${of})"/>`.repeat(2)}</mask>`)),
    'a group that holds itself': () => svg(`<g id="loop">${polygon()}<use href="#loop"/></g>`),
    'too much once unpacked': () => gzipSync(Buffer.alloc(2 ** 27 + 1, '<'), { level: 1 }),
  }),
)('an SVG with %s is too large', async (_, make) => {
  await expect(readShape(await make())).rejects.toMatchObject({ code: 'too-large' })
})
