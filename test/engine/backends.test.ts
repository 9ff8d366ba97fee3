import { afterEach, expect, test, vi } from 'vitest'
import { Heap } from '../../src/backend/heap.ts'
import { Backends } from '../../src/backend/backends.ts'
import { StageTimer } from '../../src/engine/inspect/stage-timer.ts'
import { ShapevoteError } from '../../src/errors.ts'

vi.mock('#platform/gpu', () => ({ mayHaveGpu: () => true }))

let clock = 0
afterEach(() => vi.restoreAllMocks())

const steps = (groups, stage = 'vote') => [{ kernel: 'vote', stage, blocks: [], parameters: [], groups }]

const answer = (name, word) => Object.assign([Int32Array.of(1, word)], { name })
const nameOf = async (backend, groups) => (await backend.run(steps(groups), [])).name

/** On a made-up clock: the CPU takes 1 ms a group; the GPU, 50 ms a run. Each answers with its name. */
async function withFakeGpu({ software = false, isLost = () => false, wordOf = () => 7 } = {}) {
  vi.spyOn(performance, 'now').mockImplementation(() => clock)
  async function run([{ groups }]) {
    if (isLost()) throw new ShapevoteError('gpu-unavailable', 'Lost.')
    clock += 50
    return answer('gpu', wordOf(groups))
  }
  const open = vi.fn(async () => ({ name: 'gpu', info: { software }, dispose() {}, run }))
  const backends = new Backends(await Heap.create(), open)
  backends.cpu.run = async ([{ groups }]) => ((clock += groups), answer('cpu', 7))
  return { backends, open }
}

async function settled(backend, groups) {
  for (let i = 0; i < 10; i++) await backend.run(steps(groups), [])
  return nameOf(backend, groups)
}

test('auto looks for a GPU only after much work, then gives each class of job to the faster', async () => {
  const { backends, open } = await withFakeGpu()
  expect(await settled(backends.fastest, 10)).toBe('cpu')
  expect(open).not.toHaveBeenCalled()
  expect(await settled(backends.fastest, 1000)).toBe('gpu')
  expect(await settled(backends.fastest, 10)).toBe('cpu')
  expect(await nameOf(backends.drawing, 10)).toBe('gpu')
})

test('a software adapter is used only when the GPU is insisted on', async () => {
  const { backends } = await withFakeGpu({ software: true })
  await backends.findGpu()
  expect([await settled(backends.fastest, 1000), await settled(backends.drawing, 1000)]).toEqual(['cpu', 'cpu'])
  await backends.choose('gpu')
  expect(await nameOf(backends.fastest, 1)).toBe('gpu')
})

test('insisting on a GPU where there is none fails, and changes nothing', async () => {
  const backends = new Backends(await Heap.create(), async () => null)
  await expect(backends.choose('gpu')).rejects.toMatchObject({ code: 'gpu-unavailable' })
  expect(backends.choice).toBe('auto')
})

test('a lost device loses no work, is reopened, and is given up after three losses', async () => {
  let lost = true
  const { backends, open } = await withFakeGpu({ isLost: () => lost })
  await backends.choose('gpu')
  expect(await nameOf(backends.fastest, 1)).toBe('cpu')
  lost = false
  expect(await settled(backends.fastest, 1)).toBe('gpu')
  lost = true
  expect(await settled(backends.fastest, 1)).toBe('cpu')
  expect([open.mock.calls.length, backends.gpu]).toEqual([3, null])
})

test('a GPU that gets a class of job wrong is given up at once, and its answer is not used', async () => {
  const { backends, open } = await withFakeGpu({ wordOf: (groups) => (groups < 100 ? 7 : 8) })
  await backends.choose('gpu')
  const checks = vi.spyOn(backends.cpu, 'run')
  expect(await settled(backends.fastest, 1)).toBe('gpu')
  expect(checks).toHaveBeenCalledOnce()
  expect([await nameOf(backends.fastest, 1000), await settled(backends.fastest, 1)]).toEqual(['cpu', 'cpu'])
  expect([open.mock.calls.length, backends.gpuWasWrong]).toEqual([1, true])
  await expect(backends.choose('gpu')).rejects.toThrow('has failed')
})

test('a GPU that goes wrong after its first job of a class is caught by a later check', async () => {
  let word = 7
  const { backends } = await withFakeGpu({ wordOf: () => word })
  await backends.choose('gpu')
  expect(await settled(backends.fastest, 1)).toBe('gpu')
  word = 8
  for (let i = 0; i < 6; i++) await settled(backends.fastest, 1)
  expect([backends.gpuWasWrong, await nameOf(backends.fastest, 1)]).toEqual([true, 'cpu'])
})

test('the stage timer gives each stage its own share of a run', async () => {
  vi.spyOn(performance, 'now').mockImplementation(() => clock)
  const timer = new StageTimer({ run: async (all) => (all.forEach(({ groups }) => (clock += groups)), 'blocks') })
  const run = [...steps(2, 'sieve'), ...steps(3, 'sieve'), ...steps(7, 'vote'), ...steps(1, 'sieve')]
  expect(await timer.run(run, [])).toBe('blocks')
  expect(Object.fromEntries(timer.ms)).toEqual({ sieve: 6, vote: 7 })
})
