import { expect, onTestFinished, test } from 'vitest'
import { listShapeFiles } from '../../src/files.ts'
import { createMatcher } from '../../src/index.ts'
import * as study from '../../src/study.ts'
import { ellipse } from './drawn.ts'

const HOOK = [-30, -36, -14, -36, -14, 18, 18, 18, 18, -4, 52, -4, 62, 34, -30, 34]
const hook = (turn = 0, scale = 1, flip = 1, bend = 0) => ({
  points: Array.from({ length: HOOK.length / 2 }, (_, i) => {
    const [x, y] = [flip * scale * (HOOK[2 * i] + (i === 5 ? bend : 0)), scale * HOOK[2 * i + 1]]
    return [500 + x * Math.cos(turn) - y * Math.sin(turn), x * Math.sin(turn) + y * Math.cos(turn)]
  }),
})

async function holding(shapes) {
  const matcher = await createMatcher({ threads: 1, backend: 'cpu' })
  onTestFinished(() => matcher.dispose())
  await matcher.add(Object.entries(shapes).map(([id, shape]) => ({ id, shape })))
  return matcher
}

const widestGap = (a, b) => Math.max(...a.map(([x, y], i) => Math.hypot(x - b[i][0], y - b[i][1])))

test('one shape in any pose gives the same points and coefficients, within a set and across sets', async () => {
  const matcher = await holding({
    a: hook(),
    b: hook(2, 3),
    c: hook(4, 0.5, -1),
    odd: hook(1, 1, 1, 25),
    d: hook(3.3),
    oval: { points: ellipse(80, 9) },
  })
  const [, { shapes, mean }, other] = await study.align(matcher, [['oval'], ['a', 'b', 'c', 'odd'], ['d']], {
    points: 50,
    harmonics: 6,
  })
  const [a, b, c, odd] = shapes
  for (const copy of [b, c]) expect(widestGap(a.points, copy.points)).toBeLessThan(0.01)
  for (const like of [mean, other.shapes[0].points]) expect(widestGap(a.points, like)).toBeLessThan(0.1)
  for (const copy of [b, c, other.shapes[0]])
    expect(copy.coefficients.flat()).toEqual(a.coefficients.flat().map((value) => expect.closeTo(value, 2)))
  expect(shapes.map(({ mirrored }) => mirrored)).toEqual([false, false, true, false])
  expect(b.size / a.size).toBeCloseTo(3, 2)
  expect(odd.oddness).toBeGreaterThan(2 * a.oddness)
  const [kept] = await study.align(matcher, [['a', 'b', 'c']], { mirror: false })
  expect(kept.shapes[2]).toMatchObject({ mirrored: false, oddness: expect.toSatisfy((oddness) => oddness > 0.1) })
})

/** Kuhl and Giardina's sums over a polygon's sides, and their normalisation, as the paper has them. */
function kuhlGiardina(points, harmonics) {
  const sides = points.map(([x, y], i) => [
    points[(i + 1) % points.length][0] - x,
    points[(i + 1) % points.length][1] - y,
  ])
  const period = sides.reduce((sum, side) => sum + Math.hypot(...side), 0)
  const raw = Array.from({ length: harmonics }, (_, h) => {
    const [sums, rate] = [[0, 0, 0, 0], (2 * Math.PI * (h + 1)) / period]
    let t = 0
    for (const side of sides) {
      const dt = Math.hypot(...side)
      const waves = [Math.cos, Math.sin].map((wave) => wave(rate * (t + dt)) - wave(rate * t))
      sums.forEach((_, i) => (sums[i] += (2 * side[i >> 1] * waves[i & 1]) / (dt * period * rate ** 2)))
      t += dt
    }
    return sums
  })
  const times = ([a, b, c, d], [e, f, g, h]) => [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h]
  const turn = (angle) => [Math.cos(angle), -Math.sin(angle), Math.sin(angle), Math.cos(angle)]
  const [a, b, c, d] = raw[0]
  const theta = Math.atan2(2 * (a * b + c * d), a * a + c * c - b * b - d * d) / 2
  return [theta, theta + Math.PI].map((start) => {
    const [x, , y] = times(raw[0], turn(start))
    const level = (each, h) => times(turn(-Math.atan2(y, x)), times(each, turn((h + 1) * start)))
    return raw.flatMap(level).map((value) => value / Math.hypot(x, y))
  })
}

test('the coefficients are those of Kuhl and Giardina, from one end of the long axis or the other', async () => {
  const [{ shapes }] = await study.align(await holding({ a: hook(1) }), [['a']], { harmonics: 8 })
  const found = shapes[0].coefficients.flat()
  const gaps = kuhlGiardina(hook(1).points, 8).map((truth) =>
    Math.max(...truth.map((value, i) => Math.abs(value - found[i]))),
  )
  expect(Math.min(...gaps)).toBeLessThan(5e-4)
})

test('exported outlines are read back as the same specimens, at their own size from TPS', async () => {
  const matcher = await holding({ 'a b': hook(), '=oval': { points: ellipse(80, 30) } })
  const rows = study.rowsOf(await study.align(matcher, [['a b'], ['=oval']], { points: 200 }))
  for (const [path, text] of Object.entries({
    'out.tps': study.outlinesToTps(rows),
    'out.csv': study.outlinesToCsv(rows),
  })) {
    const bytes = new TextEncoder().encode(text)
    const { files } = await listShapeFiles([{ path, size: bytes.length, bytes: async () => bytes }])
    const shapes = await Promise.all(files.map((file) => file.shape()))
    const results = await matcher.matchMany(shapes, { mirror: false })
    expect(results.map(({ matches }) => matches[0].id)).toEqual(['a b', '=oval'])
    expect(results[0].matches[0].score).toBeGreaterThan(0.95)
    if (path === 'out.tps') expect(study.measureOutline(shapes[1]).length).toBeCloseTo(160, 0)
  }
})

test('the matrix is symmetric, and its names stay text', () => {
  const csv = study.distancesToCsv({ ids: ['=a', 'b,c'], values: Float32Array.of(0, 0.2, 0.4, 0) })
  expect(csv).toBe(`\ufeff,'=a,"b,c"\r\n'=a,0,0.3\r\n"b,c",0.3,0\r\n`)
})
