import { Worker } from 'node:worker_threads'
import { afterEach, expect, test, vi } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { entriesOf, outlineOf } from './shapes.ts'

const entries = entriesOf(1000)

/** The operations sent to helpers; `onSend` gets each with its worker. */
function watchHelpers(onSend = () => {}) {
  const names = new Set()
  const { postMessage } = Worker.prototype
  vi.spyOn(Worker.prototype, 'postMessage').mockImplementation(function (message, transfer) {
    const name = message.argumentList?.[1]?.value
    names.add(name)
    postMessage.call(this, message, transfer)
    onSend(name, this)
  })
  return names
}
afterEach(() => vi.restoreAllMocks())

async function answersOn(threads) {
  const matcher = await createMatcher({ backend: 'cpu', threads })
  await matcher.add(entries)
  const first = await matcher.matchLibrary({ leaveOneOut: true, k: 2 })
  await matcher.remove(['s1', 's500'])
  await matcher.relabel([{ id: 's999', label: 'renamed' }])
  const second = await matcher.matchMany(entries.map(({ shape }) => shape))
  await matcher.dispose()
  return JSON.stringify([first, second])
}

test('helpers give the answers of one thread, after changes too, and even when they die', async () => {
  const none = watchHelpers()
  const alone = await answersOn(1)
  expect(none.size).toBe(0)

  vi.restoreAllMocks()
  let isKilled = false
  const used = watchHelpers((name, worker) => {
    if (name !== 'matchStoredSlice' || isKilled) return
    isKilled = true
    worker.terminate()
  })
  expect((await answersOn(2)) === alone).toBe(true)
  expect([...used]).toEqual(expect.arrayContaining(['matchStoredSlice', 'matchSlice']))
}, 180_000)

test('overlapping reads go to helpers, with the same results and errors', async () => {
  const used = watchHelpers()
  const matcher = await createMatcher({ threads: 2 })
  const file = new Blob([JSON.stringify(outlineOf(1))])
  const expected = await matcher.read(file)
  await vi.waitFor(
    async () => {
      const outcomes = await Promise.allSettled([file, new Blob([]), file].map((shape) => matcher.read(shape)))
      expect(outcomes).toMatchObject([
        { value: expected },
        { reason: { code: 'unreadable-file' } },
        { value: expected },
      ])
      expect(used).toContain('readSlice')
    },
    { timeout: 30_000 },
  )
  await matcher.dispose()
})
