// The GPU against one CPU thread, on generated shapes: node scripts/run.js test/bench/gpu.ts [SHAPES] [SECONDS_A_JOB]
// It needs the optional package `webgpu`, and fails if the answers differ or the CPU stood in for the GPU.
import { isDeepStrictEqual } from 'node:util'
import { createMatcher } from '../../src/index.ts'
import { backendStatus } from '../../src/inspect.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { asPiece, randomScene } from './scenes.ts'

const [size = 1400, seconds = 10] = process.argv.slice(2).map(Number)
const BATCH = Math.min(size, 256)
const SCENE_SHAPES = 8

const shapesFrom = (first, count) => Array.from({ length: count }, (_, i) => ({ points: randomShape(first + i) }))
const entriesFrom = (first, count) => shapesFrom(first, count).map((shape, i) => ({ id: `${first + i}`, shape }))

const piecesFrom = (first, count) =>
  entriesFrom(first, count).map(({ id, shape }) =>
    asPiece({ id, shape: toOutline({ kind: 'rings', paths: [shape.points] }) }),
  )

async function libraryOf(entries) {
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(entries)
  return matcher.save().finally(() => matcher.dispose())
}

const library = await libraryOf(entriesFrom(0, size))
const queries = shapesFrom(0, BATCH)
const pieces = piecesFrom(0, SCENE_SHAPES)
const { picture } = randomScene(1, pieces, piecesFrom(100, 3), { side: 700 })

const JOBS = [
  ...['cascade', 'sks'].flatMap((method) => [
    { name: `${method}, one query`, library, run: (matcher) => matcher.match(queries[0], { method }) },
    { name: `${method}, a batch of ${BATCH}`, library, run: (matcher) => matcher.matchMany(queries, { method }) },
  ]),
  {
    name: `adding ${BATCH}`,
    library,
    run: (matcher, round) =>
      matcher.add(entriesFrom(size + round * BATCH, BATCH)).then(() => matcher.match(queries[0])),
  },
  { name: 'locate', library: await libraryOf(pieces), run: (matcher) => matcher.locate(picture) },
]

/** The first answer, and the median time of the rounds after it: the first compiles shaders, and the CPU repeats it. */
async function time({ library, run }, backend) {
  const matcher = await createMatcher({ library, backend, threads: 1 })
  const answer = await run(matcher, 0)
  const times = []
  for (const end = performance.now() + 1000 * seconds; times.length < 100 && performance.now() < end;) {
    const start = performance.now()
    await run(matcher, 1 + times.length)
    times.push(performance.now() - start)
  }
  const status = await backendStatus(matcher)
  await matcher.dispose()
  return { answer, status, ms: times.sort((a, b) => a - b)[times.length >> 1] }
}

function faultOf(gpu, cpu) {
  if (gpu.status.gpuFailures > 0) return `THE GPU WAS DROPPED. ${gpu.status.reason}`
  if (gpu.status.gpuRuns === 0) return 'THE GPU NEVER RAN'
  return isDeepStrictEqual(gpu.answer, cpu.answer) ? undefined : 'THE ANSWERS DIFFER'
}

for (const job of JOBS) {
  const [gpu, cpu] = [await time(job, 'gpu'), await time(job, 'cpu')]
  const adapter = gpu.status.gpu
  if (job === JOBS[0] && adapter) {
    console.log(
      adapter.software ? `${adapter.name}: a SOFTWARE adapter, whose times say nothing about a GPU` : adapter.name,
    )
  }
  const fault = faultOf(gpu, cpu)
  const times = `WebGPU ${gpu.ms.toFixed(1)} ms, one CPU thread ${cpu.ms.toFixed(1)} ms, ratio ${(cpu.ms / gpu.ms).toFixed(2)}`
  console.log(`${job.name}: ${fault ?? `${times}; the same answers`}`)
  if (fault) process.exitCode = 1
}
