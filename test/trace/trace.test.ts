import sharp from 'sharp'
import { afterAll, expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { randomShape, seededRandom } from '../../src/outline/random-shape.ts'
import { brokenOutline, noisyShape, posed } from '../../src/trace/specimen.ts'
import { circle, errorOf, square } from './error.ts'

const matcher = await createMatcher({ backend: 'cpu' })
afterAll(() => matcher.dispose())

const DAMAGE = { missing: 0.2, salt: 0.01 }
const CLEAN = { missing: 0, salt: 0 }
const truthOf = (seed) => posed(randomShape(seed), seed, 200, 240)
const trace = (picture, points, options = {}) => matcher.trace(picture, { like: { points }, ...options })
const inverted = (picture) => ({
  ...picture,
  data: picture.data.map((level, i) => (i % 4 === 3 ? level : 255 - level)),
})
const svg = (side, body) => sharp(Buffer.from(`<svg width="${side}" height="${side}">${body}</svg>`))

test.each([1, 2, 3])('it closes on broken lines %i px wide, light or dark', async (lineWidth) => {
  for (let seed = 0; seed < 4; seed++) {
    const picture = brokenOutline(truthOf(seed), 240, { ...DAMAGE, lineWidth }, seed)
    const result = await trace(seed % 2 ? inverted(picture) : picture, randomShape(seed))
    expect(result.edges).toBe('lines')
    expect(errorOf(result, truthOf(seed))).toBeLessThan(1)
  }
})

test('bright specks do not hide a faint line', async () => {
  const faint = brokenOutline(truthOf(0), 240, { missing: 0.2, salt: 0 }, 0)
  const random = seededRandom(1)
  for (let i = 0; i < faint.data.length; i += 4) faint.data.fill(random() < 0.01 ? 255 : faint.data[i] / 4, i, i + 3)
  expect(errorOf(await trace(faint, randomShape(0)), truthOf(0))).toBeLessThan(1)
})

test('it follows the picture where the shape to look for differs, and scores that lower', async () => {
  for (let seed = 0; seed < 4; seed++) {
    const picture = brokenOutline(truthOf(seed), 240, DAMAGE, seed)
    const [right, wrong] = [await trace(picture, randomShape(seed)), await trace(picture, randomShape(seed + 20))]
    expect(errorOf(wrong, truthOf(seed))).toBeLessThan(1)
    expect(wrong.score).toBeLessThan(0.8 * right.score)
  }
})

test.each(['auto', 'canny', 'sobel', 'prewitt', 'roberts'])(
  '%s finds the edge of a noisy filled shape',
  async (edges) => {
    const result = await trace(noisyShape(truthOf(5), 240, 30, 1), randomShape(5), { edges })
    expect(result.edges).toBe(edges === 'auto' ? 'canny' : edges)
    expect(errorOf(result, truthOf(5))).toBeLessThan(1.5)
  },
)

test.each([
  ['a dashed JPEG', 240, 'fill="none" stroke="navy" stroke-dasharray="20 6"', 'white', 'jpeg'],
  ['a line on nothing', 240, 'fill="none" stroke="black" stroke-width="2" stroke-dasharray="20 6"', 'none', 'png'],
  ['red on an equally bright green', 240, 'fill="#f00"', '#008200', 'png'],
  ['a shape that the border cuts off', 240, 'fill="black" transform="translate(-20.5)"', 'white', 'png'],
  ['a picture that is shrunk for tracing', 1440, 'fill="none" stroke="black" stroke-dasharray="90 8"', 'white', 'png'],
])('it traces %s, in the picture’s own pixels', async (_, side, look, paper, format) => {
  const truth = posed(square, look.includes('translate') ? 0 : 0.4, (side * 5) / 6, side)
  const body = `<rect width="100%" height="100%" fill="${paper}"/><polygon points="${truth}" ${look}/>`
  const result = await trace(await svg(side, body).toFormat(format).toBuffer(), square)
  const shown = truth.map((value, i) => (i % 2 === 0 && look.includes('translate') ? value - 20.5 : value))
  expect(errorOf(result, shown)).toBeLessThan(1.5)
})

const comb = Float64Array.from(
  [0, 1, 2, 3].flatMap((i) => [4 * i, 6, 4 * i, 0, 4 * i + 2, 0, 4 * i + 2, 6]).concat([14, 10, 0, 10]),
)

test.each([
  ['long gaps', 'stroke-width="3" stroke-dasharray="22 18"'],
  ['dots', 'stroke-width="5" stroke-dasharray="0 16" stroke-linecap="round"'],
  ['fine dashes', 'stroke-dasharray="9 5"'],
])('a line of %s is traced whole, with a rough shape to look for or none', async (_, look) => {
  const truth = posed(comb, 0.3, 420, 480)
  const picture = await svg(480, `<polygon points="${truth}" fill="none" stroke="black" ${look}/>`)
    .flatten({ background: 'white' })
    .png()
    .toBuffer()
  for (const like of [undefined, { points: circle }, { points: Float64Array.of(0, 0, 6, 0, 6, 1, 0, 1) }]) {
    const result = await matcher.trace(picture, { like })
    expect(errorOf(result, truth)).toBeLessThan(2)
    expect(result.support).toBeLessThan(0.85)
  }
})

test('a loop round one limb of an open line does not close', async () => {
  const body =
    '<path d="M10 20V280H140V250L120 200V120L150 90L190 130V200L160 250V280H290" fill="none" stroke="black"/>'
  expect((await trace(await svg(300, body).png().toBuffer(), circle)).closed).toBe(false)
})

test('among shapes that cross each other, it traces the one that it is given', async () => {
  const [round, angular] = [posed(circle, 0, 150, 200), posed(square, 0.3, 170, 330)]
  const body = [round, angular].map(
    (ring) => `<polygon points="${ring}" fill="none" stroke="black" stroke-dasharray="22 5"/>`,
  )
  const picture = await svg(300, body.join('')).png().toBuffer()
  expect(errorOf(await trace(picture, circle), round)).toBeLessThan(1)
  expect(errorOf(await trace(picture, square), angular)).toBeLessThan(1)
})

test('unprimed, a circle’s model closes on a square, but a square’s not on a circle (figures 17 and 18)', async () => {
  const plain = (shape, model) =>
    trace(brokenOutline(posed(shape, 0, 64, 96), 96, CLEAN, 0), model, { prime: false, depth: 3, starts: 1 })
  const own = await plain(square, square)
  expect(own).toMatchObject({ closed: true, depth: 3, support: 1 })
  expect(own.hamming).toBeLessThan(0.1)
  expect((await plain(square, circle)).closed).toBe(true)
  expect((await plain(circle, square)).closed).toBe(false)
})

test('blank pictures, noise and open lines do not close', async () => {
  for (const salt of [0, 0.01, 0.1, 0.15, 0.2, 0.3, 0.5]) {
    const random = seededRandom(100 * salt)
    const { buffer } = Uint32Array.from({ length: 160 * 160 }, () => (random() < salt ? 0xffffffff : 0xff000000))
    const result = await trace({ width: 160, height: 160, data: new Uint8Array(buffer) }, randomShape(1))
    expect(result.closed).toBe(false)
    expect(result.score + result.hamming + result.support).not.toBeNaN()
  }
  expect(await trace({ width: 1, height: 1, data: new Uint8Array(4) }, circle)).toMatchObject({ score: 0, outline: [] })
  for (const path of ['M20 30L140 120', 'M20 80A60 60 0 0 1 140 80']) {
    const picture = await svg(160, `<path d="${path}" fill="none" stroke="black" stroke-width="2"/>`).png().toBuffer()
    expect((await trace(picture, circle)).closed).toBe(false)
  }
})

test('the outline goes straight to match', async () => {
  await matcher.add([0, 1, 2, 3, 4].map((seed) => ({ id: `${seed}`, shape: { points: randomShape(seed) } })))
  const { outline } = await trace(brokenOutline(truthOf(3), 240, DAMAGE, 0), circle)
  expect((await matcher.match({ points: outline })).matches[0].id).toBe('3')
})

test('it reports progress, and can be cancelled', async () => {
  const picture = brokenOutline(truthOf(0), 240, DAMAGE, 0)
  const shares = []
  await trace(picture, circle, { onProgress: (done, total) => shares.push(done / total) })
  expect(shares).toEqual(shares.toSorted((a, b) => a - b))
  expect(shares[0]).toBeLessThan(0.1)
  expect(shares.at(-1)).toBe(1)
  const stop = new AbortController()
  const cancelled = trace(picture, circle, { signal: stop.signal, onProgress: (done) => done > 0 && stop.abort() })
  await expect(cancelled).rejects.toMatchObject({ code: 'cancelled' })
})

test('bad input gets an error that names it', async () => {
  const picture = brokenOutline(truthOf(0), 240, CLEAN, 0)
  await expect(trace(picture, circle, { depth: 0 })).rejects.toThrow(/^depth must be/)
  await expect(trace(picture, circle, { edges: 'laplace' })).rejects.toThrow(/^edges must be/)
  await expect(matcher.trace(picture, { like: new Uint8Array() })).rejects.toThrow(/^The shape to look for/)
  await expect(trace({ points: square }, circle)).rejects.toMatchObject({ code: 'invalid-shape' })
})
