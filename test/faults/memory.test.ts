import { expect, onTestFinished, test, vi } from 'vitest'
import { Heap } from '../../src/backend/heap.ts'
import { ShapevoteError } from '../../src/errors.ts'
import { createMatcher } from '../../src/index.ts'
import { entriesOf, shapeOf } from '../engine/shapes.ts'

async function matcherOf(entries) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  onTestFinished(() => matcher.dispose())
  await matcher.add(entries)
  return matcher
}

// The first shape takes a page for its details, and then one for its signature.
test.each([1, 2])('an add that finds no memory for page %i adds nothing, and a later one works', async (failing) => {
  const expected = await (await matcherOf(entriesOf(8))).match(shapeOf(3))
  const matcher = await matcherOf([])
  const { reserve } = Heap.prototype
  let pages = 0
  const refusing = vi.spyOn(Heap.prototype, 'reserve').mockImplementation(function (bytes) {
    if (new Error().stack.includes('column.ts') && ++pages === failing) throw new ShapevoteError('too-large', 'Full.')
    return reserve.call(this, bytes)
  })
  await expect(matcher.add(entriesOf(2, 20))).rejects.toMatchObject({ code: 'too-large' })
  refusing.mockRestore()
  expect(await matcher.list()).toEqual([])
  await matcher.add(entriesOf(8))
  expect(await matcher.match(shapeOf(3))).toEqual(expected)
})
