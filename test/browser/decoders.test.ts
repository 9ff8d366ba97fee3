import { zlibSync } from 'fflate'
import UTIF from 'utif2'
import { expect, test } from 'vitest'
import { drawSvg } from '../../src/input/draw-svg.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { boundsOf } from '../../src/outline/measure.ts'
import {
  awkwardFlags,
  flagValues,
  toTiff,
  bytesOf,
  FLAG,
  flagError,
  flagPixels,
  inFlag,
  paint,
  toBmp,
  toPnm,
  utf16Svg,
} from '../input/fixtures.ts'

const pixels = flagPixels()
const sideways = paint((x, y) => (inFlag(160 - y, x) ? 0 : 255), 120, 160)

function encoded({ width, height, data }, type) {
  const canvas = new OffscreenCanvas(width, height)
  canvas.getContext('2d').putImageData(new ImageData(data, width, height), 0, 0)
  return canvas.convertToBlob({ type })
}

function tiffOf(strip, compression) {
  const file = UTIF.encodeImage(new Uint8Array(strip), 160, 120, { t259: [compression], t279: [strip.length] })
  return new Uint8Array(file)
}

/** An EXIF segment that holds only orientation 6. */
const EXIF = new Uint8Array([
  0xff,
  0xe1,
  0,
  34,
  ...bytesOf('Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0'),
])

test.each(
  Object.entries({
    PNG: () => encoded(pixels, 'image/png'),
    WebP: () => encoded(pixels, 'image/webp'),
    'sideways JPEG': async () => {
      const jpeg = await encoded(sideways, 'image/jpeg')
      return new Blob([jpeg.slice(0, 2), EXIF, jpeg.slice(2)])
    },
    TIFF: () => UTIF.encodeImage(pixels.data, 160, 120),
    'sideways TIFF': () => UTIF.encodeImage(sideways.data, 120, 160, { t274: [6] }),
    'Deflate TIFF': () => tiffOf(zlibSync(new Uint8Array(pixels.data)), 8),
    'UTF-16 SVG': () => utf16Svg(),
    BMP: () => toBmp(pixels),
    PBM: () => toPnm(pixels, 4),
    ImageData: () => new ImageData(pixels.data, 160, 120),
  }),
)('the flag is found in a %s', async (_, encode) => {
  expect(flagError((await readShape(await drawSvg(await encode()))).figure)).toBeLessThan(0.02)
})

test.each(Object.entries(awkwardFlags()))('the flag is found in a %s, as in Node', async (_, bytes) => {
  expect(flagError((await readShape(structuredClone(await drawSvg(bytes)))).figure)).toBeLessThan(0.02)
})

test('a hairline is drawn, and a drawing is found far from the origin', async () => {
  const line = `<polygon points="${FLAG.join(' ')}" transform="translate(-9000 70000)" fill="none" stroke="red" stroke-width=".001"/>`
  const { figure } = await readShape(await drawSvg(bytesOf(`<svg>${line}</svg>`)))
  const { left, bottom } = boundsOf(figure.paths)
  expect([figure.kind, Math.round(left), Math.round(bottom)]).toEqual(['strokes', -8970, 70_105])
})

test('a WebP is turned upright by its EXIF orientation, and refused if cut short', async () => {
  const webp = new Uint8Array(await (await encoded(sideways, 'image/webp')).arrayBuffer())
  const file = new Uint8Array(
    [...webp, ...bytesOf('EXIF'), 32, 0, 0, 0, ...EXIF.slice(4), 0, 0].slice(0, webp.length + 40),
  )
  new DataView(file.buffer).setUint32(4, file.length - 8, true)
  file[20] |= 8
  expect(flagError((await readShape(file)).figure)).toBeLessThan(0.02)
  await expect(readShape(webp.slice(0, -20))).rejects.toMatchObject({ code: 'unreadable-file' })
})

test.each(['image/jpeg', 'image/png'])('a small flag in a large %s is traced at full size', async (type) => {
  const canvas = new OffscreenCanvas(2000, 1500)
  const context = canvas.getContext('2d')
  context.fillStyle = '#fff'
  context.fillRect(0, 0, 2000, 1500)
  context.putImageData(new ImageData(pixels.data, 160, 120), 901, 702)
  const { figure, picture } = await readShape(await canvas.convertToBlob({ type }))
  expect(flagError(figure, (x, y) => [x + 901, y + 702])).toBeLessThan(0.002)
  expect(picture.pixel).toBe(1)
})

test.each([
  ['BigTIFF', bytesOf('II+\0\x08\0\0\0\x10\0\0\0\0\0\0\0')],
  ['YCbCr', toTiff(flagValues(Uint8Array, [0, 128, 128], [255, 128, 128]), 160, 120, { 262: 6, 277: 3 })],
])('%s is refused by name', async (name, bytes) => {
  await expect(readShape(bytes)).rejects.toMatchObject({
    code: 'unsupported-format',
    message: expect.stringContaining(name),
  })
})

test('an SVG becomes pixels that a worker can take, and runs no script', async () => {
  const script = `<script>top.ran = true; document.querySelector('polygon').remove()</script>`
  const svg = `\ufeff\n<svg viewBox="10 0 160 120"><polygon points="${FLAG.join(' ')}"/>${script}</svg>`
  const drawn = structuredClone(await drawSvg(new Blob([svg])))
  expect(drawn.width).toBe(800)
  expect(flagError((await readShape(drawn)).figure)).toBeLessThan(0.01)
  expect(window.ran).toBeUndefined()
})

test('a TIFF whose compression is unknown is refused by name', async () => {
  await expect(readShape(tiffOf(pixels.data, 50_000))).rejects.toThrow(/TIFF with compression 50000/)
})

test('damaged and oversized pictures get the same codes as in Node', async () => {
  const png = new Uint8Array(await (await encoded(pixels, 'image/png')).arrayBuffer())
  await expect(readShape(png.slice(0, png.length / 2))).rejects.toMatchObject({ code: 'unreadable-file' })
  for (const offset of [16, 20]) new DataView(png.buffer).setUint32(offset, 20_000)
  await expect(readShape(png)).rejects.toMatchObject({ code: 'too-large' })
})
