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

function labelsShownFor(labels) {
  const shown = shownFor([...labels].map((label) => (label === '.' ? null : answer(label))))
  return shown.map((each) => each?.result.label ?? '.').join('')
}

test('odd frames change nothing, nor do two labels that take turns', () => {
  expect(labelsShownFor('aaaaaab.aabbbaaabababbaabbab')).toMatch(/^a+$/)
})

test.each(['b', '.'])('a lasting change to "%s" shows on its ninth frame', (next) => {
  expect(labelsShownFor('a'.repeat(50) + next.repeat(10))).toBe('a'.repeat(58) + next.repeat(2))
})

test('an outline that trembles is held, and one that moves is followed', () => {
  const frames = [0, 1, -1, 0, 1, 10].map((x) => answer('a', x))
  expect(shownFor(frames).map((each) => frames.indexOf(each))).toEqual([0, 0, 0, 0, 0, 5])
})
