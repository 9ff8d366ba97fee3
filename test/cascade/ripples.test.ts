import { expect, test } from 'vitest'
import { ripplesOf } from '../../src/methods/cascade/ripples.ts'
import { resample } from '../../src/outline/resample.ts'

function gear(teeth, depth, from = 0) {
  const ring = Array.from({ length: 4096 }, (_, i) => {
    const angle = from + (2 * Math.PI * i) / 4096
    const radius = 1 + depth * Math.cos(teeth * angle)
    return [radius * Math.cos(angle), radius * Math.sin(angle)]
  })
  return resample(Float64Array.from(ring.flat()), true, 512)
}
const counts = (ring) => ripplesOf(ring).map((log) => Math.exp(log) - 1)

test('a smooth ring has no ripples', () => {
  expect(Math.max(...counts(gear(2, 0.1)))).toBe(0)
})

test.each([12, 20, 31])('a gear with %i teeth has as many ripples, wherever it starts', (teeth) => {
  for (const from of [0, 0.1, 1]) expect(counts(gear(teeth, 0.06, from))[4]).toBeCloseTo(teeth, 3)
})

test('shallow teeth count as faint ripples, and not as bold ones', () => {
  const [faint, bold] = counts(gear(30, 0.005)).slice(4)
  expect(faint).toBeGreaterThan(25)
  expect(bold).toBeLessThan(10)
})
