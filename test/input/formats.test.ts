import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { crc32 } from 'node:zlib'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { readShape } from '../../src/input/read-shape.ts'
import { awkwardFlags, bytesOf, FLAG, flagError, flagPixels, toBmp, toPnm, utf16Svg } from './fixtures.ts'

const pixels = flagPixels()
const picture = () => sharp(pixels.data, { raw: { width: 160, height: 120, channels: 4 } }).removeAlpha()
const svg = (attributes, body) => bytesOf(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`)
const polygon = `<polygon points="${FLAG.join(' ')}"/>`

test.each(
  Object.entries({
    PNG: () => picture().png().toBuffer(),
    '16-bit grey PNG': () => picture().toColourspace('grey16').png().toBuffer(),
    'JPEG that rings': () => picture().jpeg({ quality: 25 }).toBuffer(),
    'CMYK JPEG': () => picture().toColourspace('cmyk').jpeg().toBuffer(),
    GIF: () => picture().gif().toBuffer(),
    WebP: () => picture().webp().toBuffer(),
    'fax TIFF': () => picture().toColourspace('b-w').tiff({ compression: 'ccittfax4', bitdepth: 1 }).toBuffer(),
    BMP: () => toBmp(pixels),
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((kind) => [`P${kind}`, () => toPnm(pixels, kind)])),
    '16-bit PGM': () => toPnm(pixels, 5, 4095),
    SVG: () => svg('width="160" height="120"', polygon),
    'SVG on a white sheet': () =>
      svg('viewBox="0 0 160 120"', `<rect width="100%" height="100%" fill="#fff"/>${polygon}`),
    'SVG after a long comment': () =>
      bytesOf(`<?xml version="1.0"?><!-- <svg> ${'x'.repeat(2000)}--><svg viewBox="0,0,160,120">${polygon}</svg>`),
    'UTF-16 SVG': utf16Svg,
    Blob: async () => new Blob([await picture().png().toBuffer()], { type: 'image/jpeg' }),
    ArrayBuffer: () => toBmp(pixels).buffer,
  }),
)('the flag is found in a %s', async (_, encode) => {
  const found = await readShape(await encode())
  expect(flagError(found.figure)).toBeLessThan(0.02)
  expect(found.picture).toMatchObject({ x: 0, y: 0, width: 160, height: 120, threshold: 0.5 })
})

test.each(Object.entries(awkwardFlags()))('the flag is found in a %s', async (_, bytes) => {
  expect(flagError((await readShape(bytes)).figure)).toBeLessThan(0.02)
})

test.each(['png', 'jpeg', 'tiff'])('the resolution that a %s file states is passed on', async (format) => {
  const bytes = await picture().withMetadata({ density: 254 }).toFormat(format).toBuffer()
  expect((await readShape(bytes)).picture.perMm).toBeCloseTo(10)
})

test.each(['tiff', 'gif', 'webp'])('a %s of several pictures says that only the first was read', async (format) => {
  const pages = await Promise.all([picture(), picture().flop()].map((page) => page.png().toBuffer()))
  const stack = await sharp(pages, { join: { animated: true } })
    .toFormat(format)
    .toBuffer()
  const { doubt, isUnclear, figure } = await readShape(stack)
  expect(doubt).toMatch(/first/)
  expect(isUnclear).toBe(false)
  expect(flagError(figure)).toBeLessThan(0.02)
  expect((await readShape(await picture().toFormat(format).toBuffer())).doubt).toBeUndefined()
})

test('an animated PNG says that only the first frame was read, and an animated AVIF is refused by name', async () => {
  const still = await picture().png().toBuffer()
  const control = Buffer.from('\0\0\0\x08acTL\0\0\0\x02\0\0\0\0\0\0\0\0', 'latin1')
  control.writeUInt32BE(crc32(control.subarray(4, 16)), 16)
  const animated = Buffer.concat([still.subarray(0, 33), control, still.subarray(33)])
  expect((await readShape(animated)).doubt).toMatch(/frames/)
  expect((await readShape(still)).doubt).toBeUndefined()
  await expect(readShape(bytesOf('\0\0\0\x18ftypavis\0\0\0\0avifavis'))).rejects.toThrow(/animated AVIF/)
})

test('a JPEG is turned upright by its EXIF orientation', async () => {
  const sideways = await picture().rotate(-90).withMetadata({ orientation: 6 }).jpeg().toBuffer()
  expect(flagError((await readShape(sideways)).figure)).toBeLessThan(0.02)
})

test('a large picture keeps its own coordinates, as a file and as pixels', async () => {
  const large = picture().resize(2400, 1800).ensureAlpha()
  for (const shape of [
    await large.jpeg().toBuffer(),
    { width: 2400, height: 1800, data: await large.raw().toBuffer() },
  ]) {
    expect(flagError((await readShape(shape)).figure, (x, y) => [15 * x, 15 * y])).toBeLessThan(0.02)
  }
})

test('a tiny SVG is drawn large, in the units of its viewBox', async () => {
  const icon = svg(
    'width="8" height="6" viewBox="-1 2 1.6 1.2"',
    `<g transform="translate(-1 2) scale(.01)">${polygon}</g>`,
  )
  expect(flagError((await readShape(icon)).figure, (x, y) => [x / 100 - 1, y / 100 + 2])).toBeLessThan(0.01)
})

test('an SVG loads neither a local file nor a URL', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
  const file = join(folder, 'sheet.png')
  await picture().negate().toFile(file)
  let requests = 0
  const server = createServer((_, response) => response.end(String(++requests)))
  onTestFinished(() => (server.close(), rmSync(folder, { recursive: true })))
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  const links = [file, pathToFileURL(file), `http://127.0.0.1:${server.address().port}/`]
  const images = links.map((link) => `<image href="${link}" x="100" width="60" height="120"/>`)
  expect(flagError((await readShape(svg('viewBox="0 0 160 120"', polygon + images.join('')))).figure)).toBeLessThan(
    0.02,
  )
  expect(requests).toBe(0)
})

test.each([
  ['HEIC', bytesOf('\0\0\0\x18ftypheic\0\0\0\0mif1heic'), 'unsupported-format', /HEIC.*JPEG/],
  ['PDF', bytesOf('%PDF-1.7\n1 0 obj'), 'unsupported-format', /PDF/],
  ['a library', readFileSync('test/engine/format-1.shapevote'), 'unsupported-format', /a library.*-l/],
  ['a note', bytesOf('Collected in 2019 by the river.\nSee page 4.'), 'unsupported-format', /neither a picture/],
  ['binary junk', new Uint8Array(500).map((_, i) => i * 7), 'unsupported-format', /neither a picture/],
  ['an empty file', new Uint8Array(), 'unreadable-file', /empty/],
  ['half a PGM', toPnm(pixels, 5).slice(0, 9000), 'unreadable-file', /PNM.*cut short/],
  ['broken SVG', svg('viewBox="0 0 9 9"', '<g>'), 'unreadable-file', /SVG/],
  ['a huge PGM', bytesOf('P5 90000 90000 255 '), 'too-large', /90000 × 90000/],
  ['RGB pixels', { width: 2, height: 2, data: new Uint8Array(12) }, 'invalid-shape', /RGBA/],
  ['a path', 'leaf.png', 'invalid-shape', /type string/],
])('%s gets an error that names the cause', async (_, shape, code, message) => {
  await expect(readShape(shape)).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
})

test.each(['png', 'jpeg', 'webp'])('half a %s file is refused', async (format) => {
  const bytes = await picture().toFormat(format).toBuffer()
  await expect(readShape(bytes.subarray(0, bytes.length * 0.7))).rejects.toMatchObject({ code: 'unreadable-file' })
})

test('a picture past the limit is refused from its header', async () => {
  const png = await picture().png().toBuffer()
  for (const offset of [16, 20]) png.writeUInt32BE(20_000, offset)
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29)
  const bmp = Buffer.from(toBmp(pixels))
  for (const offset of [18, 22]) bmp.writeUInt32LE(20_000, offset)
  for (const bytes of [png, bmp]) await expect(readShape(bytes)).rejects.toMatchObject({ code: 'too-large' })
})

test('an SVG that one rectangle fills is that rectangle, unless it is white', async () => {
  const filled = (fill) => bytesOf(`<svg viewBox="5 0 24 12"><rect x="5" width="24" height="12" fill="${fill}"/></svg>`)
  expect([...(await readShape(filled('navy'))).figure.paths[0]]).toEqual([5, 0, 29, 0, 29, 12, 5, 12])
  await expect(readShape(filled('white'))).rejects.toMatchObject({ code: 'blank-picture' })
})
