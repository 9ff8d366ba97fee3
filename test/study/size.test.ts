import { expect, onTestFinished, test } from 'vitest'
import { checkLibrary } from '../../src/evaluate.ts'
import { createMatcher } from '../../src/index.ts'
import { group } from '../../src/study.ts'
import { entriesOf, shapeOf } from '../engine/shapes.ts'

async function matcherOf(entries, options) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  onTestFinished(() => matcher.dispose())
  await matcher.add(entries, options)
  return matcher
}

test('under size, removed shapes leave the answer of a fresh library', async () => {
  const small = entriesOf(10, 20).map((entry) => ({ ...entry, perMm: 5 }))
  const [used, fresh] = [await matcherOf([...small, ...entriesOf(6)]), await matcherOf(entriesOf(6))]
  await used.remove(small.map(({ id }) => id))
  const options = { size: 0.5, method: 'fourier' }
  expect(await used.match(shapeOf(2), options)).toEqual(await fresh.match(shapeOf(2), options))
})

test('stored shapes are not scaled a second time', async () => {
  const matcher = await matcherOf(entriesOf(4), { perMm: 10 })
  const options = { size: true, perMm: 10 }
  expect((await matcher.match(shapeOf(1), options)).matches[0].id).toBe('s1')
  expect((await matcher.matchLibrary(options)).map(({ matches }) => matches[0]?.id)).toEqual(['s0', 's1', 's2', 's3'])
})

test('under size, one form at two sizes is no duplicate', async () => {
  const matcher = await matcherOf([1, 1, 1.5].map((perMm, i) => ({ id: `${i}`, shape: shapeOf(0), perMm })))
  expect((await checkLibrary(matcher)).duplicates).toHaveLength(3)
  expect((await checkLibrary(matcher, { size: true })).duplicates).toMatchObject([
    { first: { id: '0' }, second: { id: '1' } },
  ])
})

test.each([true, false])('group, with map %s, reports to its end and keeps no match waiting', async (map) => {
  const matcher = await matcherOf(entriesOf(40))
  const events = []
  let matching
  function onProgress(done, total) {
    events.push(done / total)
    matching ??= matcher.match(shapeOf(1)).then(() => events.push('matched'))
  }
  await group(matcher, { map, mirror: false, onProgress })
  expect(events).toContain('matched')
  expect(events.at(-1)).toBe(1)
})
