import { encode } from 'fast-png'
import sharp from 'sharp'
import { describe, expect, test } from 'vitest'
import { readShape } from '../../src/input/read-shape.ts'
import { boundsOf } from '../../src/outline/measure.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { areasOf, disc, FLAG, flagError, inFlag, middleOf, paint } from './fixtures.ts'

const random = seededRandom(2)
const drawn = (width, height, ground, body) =>
  sharp(
    Buffer.from(
      `<svg width="${width}" height="${height}"><rect width="100%" height="100%" fill="${ground}"/>${body}</svg>`,
    ),
  )
const read = async (picture, format = 'png') => readShape(await picture.toFormat(format).toBuffer())
const flag = `<polygon points="${FLAG.join(' ')}"/>`
const repeated = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('')

test.each([
  [8, [1, 2, 3]],
  [8, [60, 120, 250]],
  [16, [1000, 1001, 1002]],
])('in a mask of %i bits, the values %j are objects even where they touch', async (depth, values) => {
  const valueAt = (x, y) => (y < 20 || y >= 50 ? 0 : (values[Math.floor((x - 10) / 30)] ?? 0))
  const data = (depth === 8 ? Uint8Array : Uint16Array).from({ length: 120 * 90 }, (_, i) =>
    valueAt(i % 120, Math.floor(i / 120)),
  )
  const found = await readShape(encode({ width: 120, height: 90, channels: 1, depth, data }))
  expect(found.objects().map(middleOf)).toEqual([25, 55, 85].map((x) => [x, 35]))
})

test('the shades along a smoothed edge are no instances', async () => {
  const found = await read(
    drawn(600, 120, '#000', `<path fill="#fff" d="M20 20H300L303 50V100H20zM350 20h90v80h-90z"/>`),
  )
  expect(found.objects()).toHaveLength(2)
})

describe('a small object in a large picture', () => {
  test('is read from the right place in a JPEG that lies on its side', async () => {
    const upright = await drawn(1200, 1600, '#fff', `<g transform="translate(201 1102)">${flag}</g>`).png().toBuffer()
    const { figure } = await read(sharp(upright).rotate(-90).withMetadata({ orientation: 6 }), 'jpeg')
    expect(flagError(figure, (x, y) => [x + 201, y + 1102])).toBeLessThan(0.01)
  })

  const teeth = repeated(60, (i) => `<rect x="48" y="-1.2" width="8" height="2.4" transform="rotate(${6 * i})"/>`)
  const gear = `<circle r="28" fill="none" stroke="#000" stroke-width="44"/>${teeth}`

  test.each([
    ['png', 2000, 1400, '#fff'],
    ['png', 2000, 1400, 'none'],
    ['jpeg', 2000, 1500, '#fed'],
  ])('keeps its teeth and its hole in a %s of %i × %i on %s', async (format, width, height, ground) => {
    const at = (x, y) => `<g transform="translate(${x} ${y})">${gear}</g>`
    const cropped = await read(drawn(160, 160, ground, at(80, 80)), format)
    const { figure, picture } = await read(drawn(width, height, ground, at(1200, 400)), format)
    const [length, area] = [(of) => of.paths[0].length, (of) => areasOf(of)[0]].map(
      (of) => of(figure) / of(cropped.figure),
    )
    expect([figure.paths.length, picture.pixel, middleOf(figure)]).toEqual([2, 1, [1200, 400]])
    expect(length).toBeCloseTo(1, 1)
    expect(area).toBeCloseTo(1, 2)
  })
})

test.each([
  ['a ruler', '<rect x="20" y="20" width="860" height="150"/>', 1],
  ['a plate', '<circle cx="200" cy="100" r="95"/><circle cx="650" cy="170" r="165"/>', 8],
])('seeds beside %s are objects', async (_, large, count) => {
  const seeds = repeated(count, (i) => `<ellipse cx="${60 + 45 * i}" cy="${i ? 500 : 215}" rx="9" ry="5"/>`)
  const objects = (await read(drawn(900, 600, '#fff', large + seeds))).objects()
  expect(objects.filter((object) => areasOf(object)[0] < 200)).toHaveLength(count)
})

test('5,000 dots are 5,000 objects', async () => {
  const dots = paint((x, y) => (disc(6, 6, 3)(x % 12, y % 12) ? 0 : 255), 1200, 600)
  expect((await readShape(dots)).objects()).toHaveLength(5000)
})

describe('round one object', () => {
  const card = (attributes) => `<rect x="12" y="8" width="136" height="104" ${attributes}/>`
  test.each([
    ['a frame', '#fff', card('fill="none" stroke="#000" stroke-width="2"')],
    ['a card askew on nothing', 'none', card('fill="#fff" transform="rotate(3 80 60)"')],
    ['a card on a table', '#875', card('fill="#fff"')],
    ['a light frame', '#000', card('fill="none" stroke="#fff" stroke-width="2"') + '<style>polygon{fill:#fff}</style>'],
    ['a dark card', '#fff', card('fill="#37c"')],
    ['a window', '#468', `${card('fill="#eee"')}<rect x="12" y="2" width="136" height="8" fill="#bbb"/>`],
  ])('%s is not the object', async (_, ground, surround) => {
    expect(flagError((await read(drawn(160, 120, ground, surround + flag))).figure)).toBeLessThan(0.04)
  })

  test('nor is a small sheet of paper', async () => {
    const sheet = `<rect x="12" y="8" width="136" height="104" fill="#fff" transform="rotate(3 80 60)"/>`
    expect(flagError((await read(drawn(500, 400, '#000', sheet + flag))).figure)).toBeLessThan(0.04)
  })

  test.each([
    ['a plate with a hole', `${card('')}<circle cx="80" cy="60" r="20" fill="#fff"/>`, 2],
    [
      "an icon's box",
      `<rect x="30" y="10" width="100" height="100" fill="none" stroke="#000" stroke-width="11"/><circle cx="80" cy="60" r="25"/>`,
      3,
    ],
  ])('%s is', async (_, body, rings) => {
    expect((await read(drawn(160, 120, '#fff', body))).figure.paths).toHaveLength(rings)
  })
})

describe('in a phone photo', () => {
  const photo = (levelAt) => paint((x, y) => levelAt(x, y) * (1 - x / 2500) + 4 * (random() - 0.5), 480, 360)
  const inLarge = (x, y) => inFlag((x - 80) / 2, (y - 70) / 2)
  /** Lighter than the background here, darker there, and the same between, with a thin dark rim. */
  const steel = (x, y) =>
    [-2, 2].every((by) => inLarge(x + by, y) && inLarge(x, y + by)) ? 160 + 70 * Math.sin(x / 14 + y / 19) : 105

  test('a small thing is preferred to the table beside the paper', async () => {
    const found = await readShape(photo((x, y) => (disc(250, 220, 20)(x, y) ? 70 : y < 90 - x / 7 ? 110 : 220)))
    expect([middleOf(found.figure), found.doubt]).toEqual([[250, 220], undefined])
  })

  test('polished steel is whole, though it lies against a rail', async () => {
    const isRail = (x, y) => [50, 283].some((level) => Math.abs(y - level + ((x - 160) / 120) ** 2) < 4)
    const found = await readShape(photo((x, y) => (inLarge(x, y) ? steel(x, y) : isRail(x, y) ? 60 : 160)))
    expect(flagError(found.figure, (x, y) => [2 * x + 80, 2 * y + 70])).toBeLessThan(0.08)
    expect(boundsOf(found.figure.paths).left).toBeGreaterThan(135)
  })

  test.each([
    ['a shadow alone', (x, y) => (disc(480, 360, 260)(x, y) ? 70 + y / 6 : 220), /shadow/],
    [
      'a patterned cloth',
      (x, y) => (disc(240, 180, 60)(x, y) ? 30 : 190 + 30 * Math.sin(x / 2) * Math.sin(y / 2)),
      /not plain/,
    ],
  ])('%s is in doubt', async (_, levelAt, reason) => {
    expect((await readShape(photo(levelAt))).doubt).toMatch(reason)
  })
})
