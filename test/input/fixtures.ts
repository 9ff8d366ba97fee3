import { encode as encodePng } from 'fast-png'
import { gzipSync } from 'fflate'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { boundsOf, ringContains, signedArea } from '../../src/outline/measure.ts'

/** A flag on a pole: it looks different under every turn and flip. */
export const FLAG = [
  [30, 15],
  [130, 40],
  [50, 65],
  [50, 105],
  [30, 105],
]
const FLAG_AREA = 3425
const flag = new Float64Array(FLAG.flat())
export const inFlag = (x, y) => ringContains(flag, x, y)

/** Pixels from a function of a pixel's centre that gives a grey, or RGB with an optional alpha. */
export function paint(colourAt, width = 160, height = 120) {
  const data = new Uint8ClampedArray(4 * width * height).fill(255)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const colour = colourAt(x + 0.5, y + 0.5)
      data.set(typeof colour === 'number' ? [colour, colour, colour] : colour, 4 * (y * width + x))
    }
  }
  return { width, height, data }
}

export const flagPixels = () => paint((x, y) => (inFlag(x, y) ? 0 : 255))
export const disc = (cx, cy, radius) => (x, y) => Math.hypot(x - cx, y - cy) < radius
export const bytesOf = (text) => new TextEncoder().encode(text)
export const areasOf = ({ paths }) => paths.map((ring) => Math.abs(signedArea(ring)))

/** The share of the flag's area in which a figure differs from it. `place` takes the flag's coordinates to the figure's. */
export function flagError({ kind, paths }, place = (x, y) => [x, y]) {
  if (kind !== 'rings') return Infinity
  let wrong = 0
  for (let y = 0.5; y < 120; y++) {
    for (let x = 0.5; x < 160; x++) {
      const inside = paths.filter((ring) => ringContains(ring, ...place(x, y))).length % 2 === 1
      wrong += +(inside !== inFlag(x, y))
    }
  }
  return wrong / FLAG_AREA
}

export function middleOf({ paths }) {
  const { left, top, right, bottom } = boundsOf(paths)
  return [Math.round((left + right) / 2), Math.round((top + bottom) / 2)]
}

/** An uncompressed 24-bit BMP. */
export function toBmp({ width, height, data }) {
  const stride = Math.ceil((3 * width) / 4) * 4
  const bytes = new Uint8Array(54 + stride * height)
  const view = new DataView(bytes.buffer)
  bytes.set(bytesOf('BM'))
  const fields = { 2: bytes.length, 10: 54, 14: 40, 18: width, 22: height, 26: 1 | (24 << 16) }
  for (const [offset, value] of Object.entries(fields)) view.setInt32(+offset, value, true)
  for (let i = 0; i < width * height; i++) {
    const at = 54 + (height - 1 - Math.floor(i / width)) * stride + 3 * (i % width)
    bytes.set([data[4 * i + 2], data[4 * i + 1], data[4 * i]], at)
  }
  return bytes
}

/** A black and white picture as Netpbm kind 1 to 6. */
export function toPnm({ width, height, data }, kind, white = 255) {
  const bilevel = kind % 3 === 1
  const header = bytesOf(`P${kind}\n# a comment\n${width} ${height}\n${bilevel ? '' : `${white}\n`}`)
  const dark = Array.from({ length: width * height }, (_, i) => +(data[4 * i] < 128))
  const samples = bilevel ? dark : dark.flatMap((bit) => Array(kind % 3 ? 1 : 3).fill(bit ? 0 : white))
  let body = white > 255 ? samples.flatMap((value) => [value >> 8, value & 255]) : samples
  if (kind <= 3) body = [...bytesOf(samples.join(bilevel ? '' : ' '))]
  if (kind === 4) {
    const stride = Math.ceil(width / 8)
    body = Array(stride * height).fill(0)
    dark.forEach(
      (bit, i) => (body[Math.floor(i / width) * stride + ((i % width) >> 3)] |= bit << (7 - ((i % width) & 7))),
    )
  }
  return new Uint8Array([...header, ...body])
}

export function utf16Svg() {
  const svg = `<svg viewBox="0 0 160 120"><polygon points="${FLAG.join(' ')}"/></svg>`
  const text = `\ufeff<?xml version="1.0" encoding="UTF-16"?>\n${svg}`
  return Uint16Array.from(text, (character) => character.charCodeAt(0)).buffer
}

/** Copies of a file with a few bytes changed, repeated or cut. */
export function* mutations(bytes, count, seed) {
  const random = seededRandom(seed)
  const below = (limit) => Math.floor(random() * limit)
  const marks = bytesOf('0123456789,.;-e"[]{}<> \t\n#')
  for (let n = 0; n < count; n++) {
    const copy = [...bytes]
    for (let edits = 1 + below(4); edits > 0; edits--) {
      const inserted = Array.from({ length: below(3) }, () =>
        random() < 0.8 ? marks[below(marks.length)] : below(256),
      )
      copy.splice(below(copy.length * random()), below(3), ...inserted)
    }
    yield new Uint8Array(random() < 0.1 ? copy.slice(0, below(copy.length)) : copy)
  }
}

/** An uncompressed TIFF of one strip. `tags` maps each further tag to one short number. */
export function toTiff(values, width, height, tags) {
  const all = Object.entries({ 256: width, 257: height, 258: 8 * values.BYTES_PER_ELEMENT, 262: 1, 273: 256, ...tags })
  const bytes = new Uint8Array(256 + values.byteLength)
  const view = new DataView(bytes.buffer)
  bytes.set([0x49, 0x49, 42, 0, 8, 0, 0, 0, all.length])
  all.forEach(([tag, value], i) =>
    [+tag, 3, 1, 0, value].forEach((n, j) => view.setUint16(10 + 12 * i + 2 * j, n, true)),
  )
  bytes.set(new Uint8Array(values.buffer), 256)
  return bytes
}

/** The flag as numbers of any type: those of `inside` for each of its pixels, and of `outside` for the others. */
export function flagValues(Numbers, inside, outside = [0]) {
  const places = Array.from({ length: 160 * 120 }, (_, i) => inFlag((i % 160) + 0.5, Math.floor(i / 160) + 0.5))
  return Numbers.from(places.flatMap((isIn) => (isIn ? inside : outside)))
}

/** Files that the page and Node must read alike: each shows the flag. */
export function awkwardFlags() {
  const tiff = (values, tags) => toTiff(values, 160, 120, tags)
  const polygon = (attributes = '') => `<polygon points="${FLAG.join(' ')}" ${attributes}/>`
  const svg = (body, root = 'viewBox="0 0 160 120"') =>
    bytesOf(`<svg xmlns="http://www.w3.org/2000/svg" ${root}>${body}</svg>`)
  const png = (data, depth) => encodePng({ width: 160, height: 120, channels: 1, depth, data })
  const pgm = (header) => new Uint8Array([...bytesOf(header), ...flagValues(Uint8Array, [0], [255])])
  const halves = `${polygon('opacity=".2"')}<rect x="30" y="70" width="20" height="35"/>`
  return {
    'PNG of 0 and 1': png(flagValues(Uint8Array, [1]), 8),
    'PNG of 1 and 2': png(flagValues(Uint8Array, [2], [1]), 8),
    '16-bit PNG of 0 and 7': png(flagValues(Uint16Array, [7]), 16),
    '16-bit TIFF': tiff(flagValues(Uint16Array, [300])),
    'TIFF of floats': tiff(flagValues(Float32Array, [0.5], [NaN]), { 339: 3 }),
    'TIFF of signed numbers': tiff(flagValues(Int32Array, [-70_000], [90_000]), { 339: 2 }),
    'TIFF of grey and alpha': tiff(flagValues(Uint8Array, [0, 255], [0, 0]), { 277: 2, 338: 2 }),
    'CMYK TIFF': tiff(flagValues(Uint8Array, [0, 255, 255, 0], [0, 0, 0, 0]), { 262: 5, 277: 4 }),
    'PGM with comments': pgm('P5#first\n160 120\n255#last\n\n'),
    'PGM from Windows': pgm('P5\r\n160 120\r\n255\r\n'),
    SVGZ: gzipSync(svg(polygon())),
    'SVG with a pale part': svg(halves),
    'SVG with a pale part on a sheet': svg(`<rect width="100%" height="100%" fill="#fff"/>${halves}`),
    'SVG on a card': svg(`<rect x="5" y="5" width="150" height="110" rx="9" fill="gold"/>${polygon()}`),
    'SVG in a frame': svg(`<rect x="1" y="1" width="158" height="118" fill="none" stroke="#000"/>${polygon()}`),
    'SVG with HTML in it': svg(
      `<switch><foreignObject width="9" height="9"><p>Hi</p></foreignObject>${polygon()}</switch>`,
    ),
    'SVG on a vast page': svg(polygon(), 'viewBox="-30000 -9000 60000 40000"'),
    'SVG that overflows its size': svg(polygon(), 'width="80" height="80"'),
    'SVG beside its page': svg(polygon(), 'viewBox="900 900 10 10"'),
    'SVG of no size': svg(polygon(), 'width="100%"'),
  }
}
