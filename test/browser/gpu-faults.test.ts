import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { backendStatus } from '../../src/inspect.ts'
import { entriesOf, shapeOf } from '../engine/shapes.ts'

// The engine runs on this thread, as in Node, so that its device is within reach.
vi.mock('#connect', () => import('../../src/engine/transport/connect-here.ts'))
afterEach(() => vi.restoreAllMocks())

const FAULTS = {
  'is lost while it works': (device) => queueMicrotask(() => device.destroy()),
  'runs out of memory': (device) => {
    // 256 GiB: within every limit, and more than any adapter has.
    device.createTexture({ size: [8192, 8192, 256], format: 'rgba32float', usage: GPUTextureUsage.COPY_DST })
  },
}

/** Brings the fault on the runs that `isDue` picks by number. Returns the devices that it met. */
function strike(fault, isDue) {
  const { createCommandEncoder } = GPUDevice.prototype
  const struck = []
  let runs = 0
  vi.spyOn(GPUDevice.prototype, 'createCommandEncoder').mockImplementation(function () {
    if (isDue(++runs)) {
      struck.push(this)
      fault(this)
    }
    return createCommandEncoder.call(this)
  })
  return struck
}

async function matcherOn(backend, library?) {
  const matcher = await createMatcher({ backend, library, threads: 1 })
  onTestFinished(() => matcher.dispose())
  return matcher
}

const entries = entriesOf(4)
const queries = [shapeOf(1), shapeOf(9)]
const reference = await createMatcher({ backend: 'cpu' })
await reference.add(entries)
const library = await reference.save()
// The GPU takes 64 queries at a time.
const batch = [...queries, ...Array(62).fill({ points: [] }), ...queries]
const expected = await reference.matchMany(batch)
await reference.dispose()

test.each(Object.keys(FAULTS))('a device that %s in mid-add leaves the same library', async (name) => {
  const matcher = await matcherOn('gpu')
  const struck = strike(FAULTS[name], (run) => run === 1)
  await matcher.add(entries)
  expect(await struck[0].lost).toMatchObject({ reason: 'destroyed' })
  expect(await matcher.save()).toEqual(library)
})

test.each(Object.keys(FAULTS))('a device that %s in mid-batch changes no answer, and is replaced', async (name) => {
  const matcher = await matcherOn('gpu', library)
  const struck = strike(FAULTS[name], (run) => run === 2)
  expect(await matcher.matchMany(batch)).toEqual(expected)
  expect(await struck[0].lost).toMatchObject({ reason: 'destroyed' })
  expect(await backendStatus(matcher)).toMatchObject({ ranking: 'gpu' })
  expect(await matcher.match(queries[0])).toEqual(expected[0])
})

test('a GPU that always runs out of memory is given up, and says so', async () => {
  const matcher = await matcherOn('gpu', library)
  const struck = strike(FAULTS['runs out of memory'], () => true)
  while ((await backendStatus(matcher)).gpu) expect(await matcher.match(queries[0])).toEqual(expected[0])
  expect(struck).toHaveLength(3)
  expect(await backendStatus(matcher)).toMatchObject({ ranking: 'cpu', reason: expect.stringContaining('lost') })
})

test('disposing while the device works ends the call, and frees the device', async () => {
  const matcher = await matcherOn('gpu', library)
  const struck = strike(() => queueMicrotask(matcher.dispose), Boolean)
  await expect(matcher.matchMany(queries)).rejects.toMatchObject({ code: 'disposed' })
  expect(await struck[0].lost).toMatchObject({ reason: 'destroyed' })
})
