import { expect, onTestFinished, test, vi } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { copiesOf, getPacked, putBack, readPacked, recordsOf, takeOut } from '../../src/inspect.ts'
import { Cascade } from '../../src/methods/cascade/cascade.ts'
import { star } from './shapes.ts'

const entries = Array.from({ length: 12 }, (_, i) => ({
  id: `star-${i}`,
  label: `${3 + (i % 4)} tips`,
  shape: star(3 + (i % 4), 0.3 + 0.04 * i),
}))

async function library() {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  onTestFinished(() => matcher.dispose())
  await matcher.add(entries)
  return matcher
}

async function takenOut(matcher, some) {
  const ids = some.map(({ id }) => id)
  const records = await recordsOf(matcher, ids)
  await takeOut(matcher, ids)
  return some.map(({ id, label }, i) => ({ id, label, record: records[i] }))
}

test('shapes that are put back are not described again, and give the answers that they gave', async () => {
  const matcher = await library()
  const before = await matcher.match(star(5, 0.41))
  const removed = await takenOut(matcher, entries.slice(2, 9))
  expect(matcher.size).toBe(5)
  expect(await matcher.match(star(5, 0.41))).not.toEqual(before)
  const describing = vi.spyOn(Cascade.prototype, 'describe')
  await putBack(matcher, removed)
  expect(describing).not.toHaveBeenCalled()
  describing.mockRestore()
  expect(matcher.size).toBe(12)
  expect(await matcher.match(star(5, 0.41))).toEqual(before)
})

test('another shape that had the id meanwhile does not lend its description', async () => {
  const matcher = await library()
  const removed = await takenOut(matcher, [entries[0]])
  await matcher.add([{ id: 'star-0', shape: star(9, 0.8) }])
  await expect(putBack(matcher, removed)).rejects.toMatchObject({ code: 'duplicate-id' })
  await takeOut(matcher, ['star-0'])
  await putBack(matcher, removed)
  const [best] = (await matcher.match(entries[0].shape, { rerank: false })).matches
  expect([best.id, best.score > 0.999]).toEqual(['star-0', true])
})

test('a copy is the very same outline, read from a file or given as a record', async () => {
  const matcher = await library()
  const { shape } = await readPacked(matcher, new TextEncoder().encode(JSON.stringify(entries[3].shape)))
  const [[stored], [record]] = [await getPacked(matcher, ['star-3']), await recordsOf(matcher, ['star-4'])]
  for (const packed of [shape, stored]) expect(packed.rings[0]).toBeInstanceOf(Float64Array)
  expect(await copiesOf(matcher, [shape, record, star(6, 0.4201)])).toEqual([['star-3'], ['star-4'], []])
})
