import { expect, test } from 'vitest'
import { Steady } from '../../src/ui/views/match/steady.ts'

/** An answer about a circle of radius 100, centred at x. */
function answer(label, x = 0) {
  const angles = Array.from({ length: 400 }, (_, i) => (i * Math.PI) / 200)
  const points = angles.flatMap((angle) => [x + 100 * Math.cos(angle), 100 * Math.sin(angle)])
  return { result: { label }, contour: { points, curvature: angles } }
}

function shownFor(frames) {
  const steady = new Steady()
  return frames.map((frame) => (steady.see(frame), steady.shown))
}

test('one or two odd frames change nothing, and a third in a row does', () => {
  const labels = 'aaaaaaaab.aaaaaabbaaaaaaaabbbb'
  const shown = shownFor([...labels].map((label) => (label === '.' ? null : answer(label))))
  expect(shown.map(({ result }) => result.label).join('')).toBe(`${'a'.repeat(28)}bb`)
})

test('an outline that trembles is held, one that moves is followed, and one that has gone is dropped', () => {
  const frames = [0, 1, -1, 0, 1, 10].map((x) => answer('a', x))
  const shown = shownFor([...frames, null, null, null])
  expect(shown.map((each) => frames.indexOf(each))).toEqual([0, 0, 0, 0, 0, 5, 5, 5, -1])
})
