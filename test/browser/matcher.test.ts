import { expect, test, vi } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { backendStatus, chooseBackend, inspect, race } from '../../src/inspect.ts'
import '../engine/matcher-contract.ts'
import { classes, entriesOf, shapeOf } from '../engine/shapes.ts'

test('an SVG file is drawn on the page’s thread and matched in the worker', async () => {
  const matcher = await createMatcher()
  await matcher.add(classes())
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99"><path d="M9 80H89L49 9Z"/></svg>'
  expect((await matcher.match(new Blob([svg]))).matches[0].label).toBe('triangle')
  await matcher.dispose()
})

test('when the worker fails, running and later calls say so', async () => {
  const listen = vi.spyOn(Worker.prototype, 'addEventListener')
  const matcher = await createMatcher()
  const running = matcher.add(entriesOf(50))
  listen.mock.contexts[0].dispatchEvent(new ErrorEvent('error', { message: 'out of memory' }))
  listen.mockRestore()
  await expect(running).rejects.toMatchObject({ code: 'worker-failed', message: expect.stringContaining('memory') })
  await expect(matcher.list()).rejects.toMatchObject({ code: 'worker-failed' })
})

test('a worker that ends without an error event fails its calls too', async () => {
  const listen = vi.spyOn(Worker.prototype, 'addEventListener')
  const matcher = await createMatcher()
  const [worker] = listen.mock.contexts
  listen.mockRestore()
  const adding = matcher.add(entriesOf(200), { onProgress: () => worker.terminate() })
  await expect(adding).rejects.toMatchObject({ code: 'worker-failed' })
  await expect(matcher.list()).rejects.toMatchObject({ code: 'worker-failed' })
})

test('a worker starts helpers of its own, which give the answers of one thread', async () => {
  const matcher = await createMatcher({ backend: 'cpu', threads: 2 })
  await matcher.add(entriesOf(8))
  const queries = [shapeOf(1), shapeOf(20), shapeOf(21)]
  const expected = await matcher.matchMany(queries)
  // Each worker holds a lock. Batches grow until one is worth a helper, and the helper is ready for the next.
  const workers = async () => (await navigator.locks.query()).held.map(({ name }) => name)
  const before = new Set(await workers())
  for (let copies = 30, isHelped = false; !isHelped; copies += 30) {
    isHelped = (await workers()).some((name) => !before.has(name))
    const repeated = (list) => Array(copies).fill(list).flat()
    expect(await matcher.matchMany(repeated(queries))).toEqual(repeated(expected))
  }
  await matcher.dispose()
})

test('auto passes over a software adapter, gpu takes it, and the race finds that they agree', async () => {
  const matcher = await createMatcher()
  await matcher.add(entriesOf(8))
  const { gpu, heatmaps } = await backendStatus(matcher)
  expect(heatmaps).toBe(gpu.software ? 'cpu' : 'gpu')

  expect(await chooseBackend(matcher, 'gpu')).toMatchObject({ ranking: 'gpu', heatmaps: 'gpu' })
  const { result, explanation } = await inspect(matcher, shapeOf(2), { method: 'sks', k: 8, chosen: 's5' })
  expect([result.label, explanation.id]).toEqual(['l2', 's5'])

  const seen = []
  const laps = await race(matcher, shapeOf(2), { sizes: [12], method: 'sks' }, (lap) => seen.push(lap))
  expect(seen).toEqual(laps)
  expect(laps).toMatchObject([{ size: 12, agreement: { sameRanking: true } }])
  expect(laps[0].gpu.stages.map(({ stage }) => stage)).toEqual(laps[0].cpu.stages.map(({ stage }) => stage))
  expect(matcher.size).toBe(8)
  await matcher.dispose()
})
