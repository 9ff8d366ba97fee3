import { afterAll, expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { classes } from '../engine/shapes.ts'

const matcher = await createMatcher({ backend: 'cpu' })
await matcher.add(classes())
afterAll(() => matcher.dispose())

const TRIANGLE = 'M10 160H170L90 20Z'
const labelOf = async (shape) => (await matcher.match(shape)).matches[0].label

function painted(canvas) {
  Object.assign(canvas, { width: 180, height: 180 }).getContext('2d').fill(new Path2D(TRIANGLE))
  return canvas
}
const canvas = () => painted(document.createElement('canvas'))

async function video() {
  const source = canvas()
  const context = source.getContext('2d')
  context.globalCompositeOperation = 'destination-over'
  context.fillStyle = 'white'
  context.fillRect(0, 0, 180, 180)
  const element = Object.assign(document.createElement('video'), { muted: true, srcObject: source.captureStream() })
  await element.play()
  return element
}

function inlineSvg() {
  const holder = document.createElement('div')
  holder.innerHTML = `<svg viewBox="0 0 180 180"><path d="${TRIANGLE}"/></svg>`
  return holder.innerHTML
}

test.each([
  ['DOMPoints', () => ({ points: [new DOMPoint(10, 160), new DOMPoint(170, 160), new DOMPoint(90, 20)] })],
  ['the text of an inline SVG', inlineSvg],
  ['a canvas', canvas],
  ['an offscreen canvas', () => painted(new OffscreenCanvas(1, 1))],
  ['an image that is still loading', () => Object.assign(new Image(20, 90), { src: canvas().toDataURL() })],
  ['a bitmap', () => createImageBitmap(canvas())],
  ['a video', video],
])('a shape may be %s, in its own coordinates', async (_, make) => {
  const shape = await make()
  expect(await labelOf(shape)).toBe('triangle')
  const xs = (await matcher.read(shape)).shape.rings[0].map(([x]) => x)
  expect(Math.abs(Math.max(...xs) - 170)).toBeLessThan(3)
})

test('a canvas is read as it was at the call', async () => {
  const element = canvas()
  const label = labelOf(element)
  element.width = 180
  expect(await label).toBe('triangle')
})

test.each([
  ['a video without a frame', () => document.createElement('video')],
  ['a broken image', () => Object.assign(new Image(), { src: 'data:image/png;base64,AAAA' })],
  ['a canvas of no size', () => Object.assign(document.createElement('canvas'), { width: 0 })],
])('%s is refused with the cause', async (_, make) => {
  const error = { code: 'unreadable-file', message: expect.stringContaining('shows no picture') }
  await expect(matcher.match(make())).rejects.toMatchObject(error)
})
