import { afterAll, expect, test } from 'vitest'
import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { openGpu } from '../../src/backend/gpu/open-gpu.ts'
import { Heap } from '../../src/backend/heap.ts'
import { Cascade } from '../../src/methods/cascade/cascade.ts'
import { searchOf } from '../../src/engine/api/match-options.ts'
import { packFigure } from '../../src/library/record.ts'
import { Store } from '../../src/library/store.ts'
import { figureOf, noTick, randomFigures } from '../sks/library.ts'

const heap = await Heap.create()
const [cpu, gpu] = [new CpuBackend(heap), await openGpu(heap)]
afterAll(() => gpu.dispose())

function cascadeOf(figures) {
  const store = new Store()
  figures.forEach((figure, i) => store.append(`${i}`, `${i}`, packFigure(figure)))
  store.remove(3)
  return new Cascade(store, heap)
}

// More shapes than one page of a column holds.
const cascade = cascadeOf(randomFigures(540))
await cascade.catchUp(cpu)
const queries = [...randomFigures(2, 530), figureOf(Float64Array.of(0, 0, 70, 30, 10, 60), 'strokes')]

test.each([{}, { rotation: 30, mirror: false }, { stretch: true }])(
  'both back ends rank alike with %o',
  async (options) => {
    const batch = queries.map((figure) => ({ figure, exclude: new Set([531]) }))
    const { settings } = searchOf({ k: 20, ...options })
    const rankings = await cascade.rank(batch, settings, gpu, noTick)
    expect(rankings).toEqual(await cascade.rank(batch, settings, cpu, noTick))
    expect(rankings[0].hits[0]).toMatchObject({ slot: 530, score: expect.closeTo(1, 6) })
  },
)

test('both back ends draw the same heatmaps', async () => {
  const { settings } = searchOf({})
  const [{ hits }] = await cascade.rank([{ figure: queries[2], exclude: new Set() }], settings, cpu, noTick)
  const [onGpu, onCpu] = await Promise.all(
    [gpu, cpu].map((backend) => cascade.explain(queries[2], hits[0], settings, backend)),
  )
  expect(onGpu).toEqual(onCpu)
})

test('both back ends build the same neighbour graph', async () => {
  const [onGpu, onCpu] = [cascadeOf(randomFigures(12)), cascadeOf(randomFigures(12))]
  await onGpu.catchUp(gpu)
  await onCpu.catchUp(cpu)
  expect(onGpu.save()).toEqual(onCpu.save())
})
