import { expect, test } from 'vitest'
import { boundaryPoints } from '../../src/methods/classical/common/signatures.ts'
import { spectrumOf } from '../../src/outline/spectrum.ts'
import { cyclicEditDistance } from '../../src/methods/classical/space-domain/edit-distance.ts'
import { generalised, walk } from '../../src/methods/classical/space-domain/grid-walk.ts'
import { parse } from '../../src/methods/classical/space-domain/parse.ts'
import polygon from '../../src/methods/classical/space-domain/polygon.descriptor.ts'
import { maximaOf } from '../../src/methods/classical/space-domain/scale-image.ts'
import { splitAndMerge } from '../../src/methods/classical/space-domain/split-merge.ts'
import { chainCode, firstDifference } from '../../src/outline/chain-code.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { resample, startingAt } from '../../src/outline/resample.ts'
import { CIRCLE, distanceBetween, ELL, figureOf, oblong, ringOf, SQUARE } from './figures.ts'

// prettier-ignore
const FIGURE_6 = Float64Array.of(0,0, 2,0, 2,1, 4,1, 4,4, 3,4, 3,3, 1,3, 1,4, -1,4, -1,2, 0,2)
const codeOf = (corners) => chainCode(resample(corners, true, 20).map(Math.round), 4)

test("chain-code: the boundary of Levner's figure 6 has the printed code and first difference", () => {
  const code = codeOf(FIGURE_6)
  expect([...code]).toEqual([0, 0, 3, 0, 0, 3, 3, 3, 2, 1, 2, 2, 3, 2, 2, 1, 1, 0, 1, 1])
  const printed = [0, 3, -3, 0, 3, 0, 0, -1, -1, 1, 0]
  expect([...firstDifference(code, 4).subarray(0, 11)]).toEqual(printed.map((turn) => (turn + 4) % 4))
})

test('chain-code: a quarter turn changes the code, and not its first difference', () => {
  const turned = codeOf(FIGURE_6.map((_, i) => (i & 1 ? FIGURE_6[i - 1] : -FIGURE_6[i + 1])))
  expect(turned).toEqual(codeOf(FIGURE_6).map((link) => (link + 3) % 4))
  expect(firstDifference(turned, 4)).toEqual(firstDifference(codeOf(FIGURE_6), 4))
})

test('chain-code: the generalised code numbers the 16 cells two steps away', () => {
  const pairs = Array.from({ length: 16 }, (_, link) => [link >> 1, ((link + 1) >> 1) % 8])
  expect([...generalised(Uint8Array.from(pairs.flat()), 2)]).toEqual([...pairs.keys()])
})

test.each([
  [10, 8, 6],
  [20, 16, 12],
])('chain-code: a 4 × 3 oblong, %i cells across its diagonal, has sides of %i and %i links', (grid, long, short) => {
  const { links } = walk(figureOf(oblong(4, 3)), { directions: 4, grid, difference: false })
  expect([0, 1, 2, 3].map((direction) => links.filter((link) => link === direction).length)).toEqual([
    long,
    short,
    long,
    short,
  ])
})

test('chain-code: teeth much finer than the grid leave its size alone', () => {
  const toothed = resample(oblong(4, 3), true, 1400).map((value, i) => value + (i & 2 ? 0.04 : -0.04))
  const lengthOf = (ring) => walk(figureOf(ring), { directions: 4, grid: 10, difference: false }).links.length
  expect(lengthOf(toothed)).toBe(lengthOf(oblong(4, 3)))
})

test('the cyclic edit distance is the least plain edit distance over every start', () => {
  const random = seededRandom(1)
  const costs = (length) => Int32Array.from({ length }, () => 10 * random())
  for (let trial = 0; trial < 200; trial++) {
    const [remove, insert] = [costs(1 + (trial % 7)), costs(1 + (trial % 5))]
    const substitute = Array.from(remove, () => costs(insert.length))
    const from = (start, i, j) => {
      const symbol = (start + j) % insert.length
      const [canRemove, canInsert] = [i < remove.length, j < insert.length]
      if (!canRemove && !canInsert) return 0
      return Math.min(
        canRemove ? remove[i] + from(start, i + 1, j) : Infinity,
        canInsert ? insert[symbol] + from(start, i, j + 1) : Infinity,
        canRemove && canInsert ? substitute[i][symbol] + from(start, i + 1, j + 1) : Infinity,
      )
    }
    const least = Math.min(...insert.map((_, start) => from(start, 0, 0)))
    const within = (limit) => cyclicEditDistance({ substitute, remove, insert }, limit)
    expect([Infinity, least, least - 1].map(within)).toEqual([least, least, Infinity])
  }
})

test('syntactic: a circle is all arc, and an L is lines between five convex right angles and one concave', () => {
  expect(new Set(parse(figureOf(CIRCLE)).primitives.map(({ letter }) => letter))).toEqual(new Set(')'))
  const { primitives } = parse(figureOf(ELL))
  const sentence = primitives.map(({ letter }) => letter).join('')
  expect(sentence.repeat(2).replaceAll(/\|+/g, '|')).toContain('<|>|>|>|>|>|<')
  const corners = primitives.filter(({ letter }) => letter !== '|')
  expect(corners.map(({ bend }) => Math.abs(bend))).toEqual(Array(6).fill(expect.closeTo(Math.PI / 2, 0)))
})

test("polygon: split and merge finds an L's six corners, even from a start in the middle of a side", () => {
  const corners = splitAndMerge(startingAt(resample(ELL, true, 80), 10), 0.01)
  const listed = (ring) =>
    Array.from({ length: ring.length / 2 }, (_, i) => `${ring[2 * i].toFixed(3)} ${ring[2 * i + 1].toFixed(3)}`)
  expect(listed(corners).sort()).toEqual(listed(ELL).sort())
})

test('polygon: a square and a 3 × 1 oblong head a right angle apart for a quarter of the way round', () => {
  // The deviation of a gap that is π/2 with probability 1/4, and otherwise 0.
  const expected = (Math.PI / 2) * Math.sqrt((1 / 4) * (3 / 4))
  expect(distanceBetween(polygon({ tolerance: 1 }), SQUARE, oblong(3, 1))).toBeCloseTo(expected, 1)
})

test('scale-space: an ellipse has no arch', () => {
  expect(
    maximaOf(spectrumOf(boundaryPoints(figureOf(ringOf(99, (t) => [3 * Math.cos(t), Math.sin(t)])), 256), 64)),
  ).toEqual([])
})

test('scale-space: each dent of a three-lobed curve vanishes where, and at the σ that, analysis says', () => {
  // z = exp(it) + a exp(−2it) has dents while 4a > 1, and blurring multiplies a by exp(−6π²σ²).
  const a = 0.4
  const lobed = ringOf(256, (t) => [Math.cos(t) + a * Math.cos(2 * t), Math.sin(t) - a * Math.sin(2 * t)])
  const maxima = maximaOf(spectrumOf(lobed, 64))
  expect(maxima.map(({ place }) => place).sort()).toEqual([1 / 6, 3 / 6, 5 / 6].map((at) => expect.closeTo(at, 2)))
  for (const { sigma } of maxima) expect(sigma).toBeCloseTo(Math.sqrt(Math.log(4 * a) / 6) / Math.PI, 2)
})
