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
