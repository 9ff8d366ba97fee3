import { expect, test } from 'vitest'
import { bullseye, checkLibrary, leaveOneOut, trustInWords } from '../../src/evaluate.ts'
import { createMatcher } from '../../src/index.ts'
import { kinds, matcherOf, specimen } from '../cascade/kinds.ts'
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

test.each([2, 3])(
  'checkLibrary finds %i shapes that were misfiled together, and vouch for each other',
  async (count) => {
    const alike = Array.from({ length: count }, (_, i) => ({
      id: `moved-${i}`,
      label: 'k1',
      shape: specimen(0, 99, 1 + i / 50),
    }))
    const matcher = await matcherOf([...kinds(5, 6), ...alike])
    const { accuracy, mislabels } = await checkLibrary(matcher)
    expect(accuracy).toBeGreaterThan(0.96)
    expect(mislabels.map(({ id, suggested }) => [id, suggested]).sort()).toEqual(alike.map(({ id }) => [id, 'k0']))
  },
)

test('checkLibrary says how far the confidence can be trusted', async () => {
  const entries = kinds(6, 6)
  const sound = await checkLibrary(await matcherOf(entries))
  expect(sound.trust.confident.count).toBeGreaterThan(30)
  expect(sound.trust.confident.right).toBe(sound.trust.confident.count)
  expect(sound.trust.strangersConfident).toBeLessThan(0.1)
  expect(sound.trust.calibrationError).toBeLessThan(0.1)
  expect(trustInWords(sound)[0]).toContain(`${sound.trust.confident.count} of ${sound.trust.confident.count} right`)

  const singles = await checkLibrary(await matcherOf(kinds(3, 1)), { unknown: false })
  expect(trustInWords(singles)).toEqual(['No label has a second example, so the confidence cannot be checked.'])
})
