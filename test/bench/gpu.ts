// All pairs on the GPU against one CPU thread: node scripts/run.js test/bench/gpu.ts [SHAPE_COUNT | LIBRARY_FILE] [METHOD]
// It needs the optional package `webgpu`, and no data: without a file it generates its shapes.
import { readFileSync } from 'node:fs'
import { METHOD_NAMES } from '../../src/engine/methods.ts'
import { Heap } from '../../src/backend/heap.ts'
import { openGpu } from '../../src/backend/gpu/open-gpu.ts'
import { createMatcher } from '../../src/index.ts'
import { randomShape } from '../../src/outline/random-shape.ts'

/** The most that a score may differ between back ends. */
const TOLERANCE = 0.005
const WARM_UP_QUERIES = 8

async function generated(count) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(Array.from({ length: count }, (_, i) => ({ id: `${i}`, shape: { points: randomShape(i) } })))
  const bytes = await matcher.save()
  await matcher.dispose()
  return bytes
}

async function allPairs(library, backend, method) {
  const matcher = await createMatcher({ library, backend, threads: 1 })
  const some = await matcher.get((await matcher.list()).slice(0, WARM_UP_QUERIES).map(({ id }) => id))
  await matcher.matchMany(
    some.map(({ shape }) => shape),
    { method },
  )
  const start = performance.now()
  const { values } = await matcher.distances({ method })
  const seconds = (performance.now() - start) / 1000
  await matcher.dispose()
  return { values, seconds }
}

const probe = await openGpu(await Heap.create())
if (!probe) throw new Error('No WebGPU adapter. Install the package `webgpu`, on a machine with a GPU driver.')
const { name, software } = probe.info
probe.dispose()
console.log(software ? `${name}: a SOFTWARE adapter, whose times say nothing about a GPU` : name)

const source = process.argv[2] ?? '1400'
const library = /^\d+$/.test(source) ? await generated(Number(source)) : readFileSync(source)
for (const method of process.argv[3] ? [process.argv[3]] : METHOD_NAMES) {
  const gpu = await allPairs(library, 'gpu', method)
  const cpu = await allPairs(library, 'cpu', method)
  const gap = cpu.values.reduce((most, value, i) => Math.max(most, Math.abs(value - gpu.values[i])), 0)
  const times = `WebGPU ${gpu.seconds.toFixed(2)} s, one CPU thread ${cpu.seconds.toFixed(2)} s`
  const verdict = `${gap <= TOLERANCE ? 'they agree' : 'THEY DISAGREE'} (largest gap ${gap.toFixed(4)})`
  console.log(
    `${method}, ${cpu.values.length} pairs: ${times}, ratio ${(cpu.seconds / gpu.seconds).toFixed(2)}; ${verdict}`,
  )
  if (!(gap <= TOLERANCE)) process.exitCode = 1
}
