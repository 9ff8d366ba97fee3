import { afterAll, expect, test, vi } from 'vitest'
import { holding, words } from '../../src/backend/backend.ts'
import { CONTOUR_POINTS } from '../../src/methods/sks/kernels/constants.ts'
import { openGpu } from '../../src/backend/gpu/open-gpu.ts'
import { selectStep } from '../../src/backend/select.ts'
import { curvatureOf, digitised } from '../../src/methods/sks/contour.ts'
import { DEFAULTS, figureOf, libraryOf, noTick, randomFigures } from '../sks/library.ts'
import { checkSelect } from '../sks/select-cases.ts'

const { heap, cpu, sks, rank, add } = await libraryOf(randomFigures(60))
const gpu = await openGpu(heap)
afterAll(() => gpu.dispose())

const queries = [...randomFigures(2, 1000), figureOf(Float64Array.of(0, 0, 70, 30), 'strokes')]
const pick = (keys) => {
  const chosen = words(1)
  return [
    [selectStep('', holding(Uint32Array.from(keys)), chosen, { queries: 1, count: keys.length, keep: 1 })],
    [chosen],
  ]
}

test('select takes the largest keys', () => checkSelect(gpu))

test('both back ends find the same segments and curvature bins', async () => {
  const { step, segments, features } = curvatureOf([...queries, ...randomFigures(10)].map(digitised))
  const [onGpu, onCpu] = await Promise.all([gpu, cpu].map((backend) => backend.run([step], [segments, features])))
  expect(onGpu).toEqual(onCpu)
})

test.each([{}, { increment: 'box', sigma: 9, rotation: 20 }, { sigma: 30, mirror: false }, { accumulator: 'full' }])(
  'both back ends give the same hits with %o',
  async (options) => {
    const batch = queries.map((figure, q) => ({ figure, exclude: new Set([q]) }))
    const settings = { ...DEFAULTS, ...options }
    expect(await sks.rank(batch, settings, gpu, noTick)).toEqual(await sks.rank(batch, settings, cpu, noTick))
  },
)

test('both back ends draw the same heatmaps', async () => {
  const [hit] = (await rank(queries[0])).hits
  expect(await sks.explain(queries[0], hit, DEFAULTS, gpu)).toEqual(await sks.explain(queries[0], hit, DEFAULTS, cpu))
})

test('shapes that are added later reach the GPU, on the same page and on a new one', async () => {
  const added = randomFigures(470, 60)
  add(added)
  for (const slot of [60, 529]) {
    const ranking = await rank(added[slot - 60], { backend: gpu })
    expect(ranking).toEqual(await rank(added[slot - 60]))
    expect(ranking.hits[0].slot).toBe(slot)
  }
})

test('a step may need more than 65,535 workgroups', async () => {
  const square = { radius: 1, pixels: [-1, -1, 0, -1, 0, 0, -1, 0] }
  const { step, segments } = curvatureOf(Array(2050).fill(square))
  expect(step.groups).toBeGreaterThan(65_535)
  const [found] = await gpu.run([step], [segments])
  expect(found.at(-CONTOUR_POINTS)).toBe(2 | (2 << 16))
})

test('a long step ends its submission, and loses nothing', async () => {
  const [[first], [firstChosen]] = pick([1, 1, 9])
  const [[second], [secondChosen]] = pick([1, 9, 1])
  const submitted = vi.spyOn(GPUQueue.prototype, 'submit')
  const found = await gpu.run([{ ...first, isLong: true }, second], [firstChosen, secondChosen])
  expect(found.map(([index]) => index)).toEqual([2, 1])
  expect(submitted.mock.calls.filter(([buffers]) => buffers.length > 0)).toHaveLength(2)
  submitted.mockRestore()
})

test('overlapping runs keep their own results, and later runs make no new buffers', async () => {
  const results = await Promise.all([gpu.run(...pick([9, 1, 1])), gpu.run(...pick([1, 1, 9]))])
  expect(results.map(([found]) => found[0])).toEqual([0, 2])
  const created = vi.spyOn(GPUDevice.prototype, 'createBuffer')
  for (let run = 0; run < 20; run++) await gpu.run(...pick([1, 2, 3]))
  expect(created).not.toHaveBeenCalled()
  created.mockRestore()
})

test('an invalid step is an error, not zeros', async () => {
  const other = await openGpu(heap)
  const [[step], read] = pick([1])
  await expect(other.run([{ ...step, blocks: read }], read)).rejects.toMatchObject({ code: 'gpu-unavailable' })
})

test('a device that is lost during a run rejects it, and every later one', async () => {
  const requested = vi.spyOn(GPUAdapter.prototype, 'requestDevice')
  const other = await openGpu(heap)
  const device = await requested.mock.results[0].value
  requested.mockRestore()
  await other.run(...pick([1]))
  const running = other.run(...pick([1]))
  device.destroy()
  await expect(running).rejects.toMatchObject({ code: 'gpu-unavailable' })
  await expect(other.run(...pick([1]))).rejects.toMatchObject({ code: 'gpu-unavailable' })
  expect(other.lost).toBe(true)
})
