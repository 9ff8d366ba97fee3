import { Worker } from 'node:worker_threads'
import { afterEach, expect, test, vi } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { entriesOf, outlineOf } from './shapes.ts'

const entries = entriesOf(150)

/** The operations sent to helpers; `onSend` gets each with its worker. */
function watchHelpers(onSend = () => {}) {
  const names = []
  const { postMessage } = Worker.prototype
  vi.spyOn(Worker.prototype, 'postMessage').mockImplementation(function (message, transfer) {
    const name = message.argumentList?.[1]?.value
    names.push(name)
    postMessage.call(this, message, transfer)
    onSend(name, this)
  })
  return names
}
afterEach(() => vi.restoreAllMocks())

const countOf = (used, slice) => used.filter((name) => name === slice).length

/** With `used`, every batch seems long, and dawdles until a helper has taken `least` slices: so any machine shares the work. */
async function answersOn(threads, used, least) {
  const start = Date.now()
  if (used) vi.spyOn(performance, 'now').mockImplementation(() => 1000 * (Date.now() - start))
  const dawdle = (slice) => ({
    onProgress: () =>
      used && countOf(used, slice) < least && Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100),
  })
  const matcher = await createMatcher({ backend: 'cpu', threads })
  await matcher.add(entries, dawdle('describeSlice'))
  const stored = await matcher.matchLibrary({ leaveOneOut: true, ...dawdle('matchStoredSlice') })
  await matcher.remove(['s1', 's50'])
  await matcher.relabel([{ id: 's149', label: 'renamed' }])
  const shapes = [...entries.map(({ shape }) => shape), { points: [] }, new Blob([JSON.stringify(outlineOf(7))])]
  const given = await matcher.matchMany(shapes, dawdle('matchSlice'))
  const { values } = await matcher.distances(dawdle('distanceSlice'))
  await matcher.dispose()
  return { stored, given, values }
}

const SLICES = ['describeSlice', 'matchStoredSlice', 'matchSlice', 'distanceSlice']

test('helpers give the answers of one thread, after changes too', async () => {
  const used = watchHelpers()
  const alone = await answersOn(1)
  expect(used).toEqual([])
  // A helper is sent two slices at first, and a third only once it has done one.
  expect(await answersOn(2, used, 3)).toEqual(alone)
  expect(SLICES.filter((slice) => countOf(used, slice) < 3)).toEqual([])
})

test('the work of a helper that dies is done again', async () => {
  const used = watchHelpers((name, worker) => SLICES.includes(name) && worker.terminate())
  const alone = await answersOn(1)
  expect(await answersOn(2, used, 1)).toEqual(alone)
  expect(used).toEqual(expect.arrayContaining(SLICES))
})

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
