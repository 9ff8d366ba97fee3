import { expect, test } from 'vitest'
import { bullseye, checkLibrary, leaveOneOut } from '../../src/evaluate.ts'
import { createMatcher } from '../../src/index.ts'
import { classes } from './shapes.ts'

/** A matcher whose shapes are numbers, nearest first. The first letter of an id is its label. */
function onALine(places) {
  const entries = Object.keys(places).map((id) => ({ id, label: id[0] }))
  const matchLibrary = async ({ k, leaveOneOut: skipSelf }) =>
    entries.map((query) => ({
      matches: entries
        .filter((entry) => !skipSelf || entry !== query)
        .sort((a, b) => Math.abs(places[a.id] - places[query.id]) - Math.abs(places[b.id] - places[query.id]))
        .slice(0, k),
    }))
  return { size: entries.length, list: async () => entries, matchLibrary }
}

const line = onALine({ a1: 0, a2: 100, b1: 10, b2: 11, b3: 13, b4: 16 })

test('bullseye looks at twice the size of the query’s own class', async () => {
  // Each a finds only itself in its first four; each b finds all four.
  expect((await bullseye(line)).bullseye).toBeCloseTo((0.5 + 0.5 + 4) / 6)
})

test('leave one out counts each pair of true and predicted label', async () => {
  const confusion = { actual: 'a', predicted: 'b', count: 2 }
  expect(await leaveOneOut(line)).toMatchObject({
    accuracy: 4 / 6,
    labels: ['a', 'b'],
    matrix: [confusion, { actual: 'b', predicted: 'b', count: 4 }],
    confusions: [confusion],
  })
})

test('checkLibrary finds a planted mislabel and a turned copy, and nothing in a clean library', async () => {
  const matcher = await createMatcher()
  await expect(checkLibrary(matcher)).rejects.toMatchObject({ code: 'empty-library' })
  const entries = classes()
  await matcher.add(entries)
  expect(await checkLibrary(matcher)).toMatchObject({ accuracy: 1, mislabels: [], duplicates: [], singles: [] })

  const turned = { points: entries[2].shape.points.map(([x, y]) => [2 * x - y, x + 2 * y]) }
  await matcher.add([{ id: 'copy', label: 'triangle', shape: turned }])
  await matcher.relabel([{ id: 'star-1', label: 'gear' }])
  const { mislabels, duplicates } = await checkLibrary(matcher)
  expect(mislabels).toMatchObject([{ id: 'star-1', label: 'gear', suggested: 'star' }])
  expect(duplicates).toMatchObject([{ first: { id: 'triangle-2' }, second: { id: 'copy' } }])
  await expect(checkLibrary(matcher, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'cancelled' })
})
