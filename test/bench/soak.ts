// Queries in a row, and memory as they go: node scripts/run.js test/bench/soak.ts [cpu | gpu] [QUERIES] [MOST_SECONDS]
// `gpu` needs the optional package `webgpu`. The exit status is 1 if memory grows, or an answer changes.
import { setImmediate } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { createMatcher } from '../../src/index.ts'
import { backendStatus } from '../../src/inspect.ts'
import { randomShape } from '../../src/outline/random-shape.ts'

const [backend = 'cpu', queries = 100_000, mostSeconds = Infinity] = process.argv.slice(2)
const SHAPES = 8
const SAMPLES = 10
/** Growth from the second sample on, in MiB. Over 100,000 queries, a leak of 30 bytes each shows in `live`. */
const ALLOWED = { live: 2, resident: 24 }

async function memory() {
  // Native memory goes back in finalisers, which run after the collection.
  for (let pass = 0; pass < 3; pass++) await setImmediate(globalThis.gc())
  const { heapUsed, external, rss } = process.memoryUsage()
  return { live: (heapUsed + external) / 2 ** 20, resident: rss / 2 ** 20 }
}

const matcher = await createMatcher({ backend, threads: 1 })
await matcher.add(Array.from({ length: SHAPES }, (_, i) => ({ id: `${i}`, shape: { points: randomShape(i) } })))
// Stretched copies of the library's shapes, and one stranger, which also sets off the search for partly hidden shapes.
const shapes = Array.from({ length: 128 }, (_, i) => ({
  points: randomShape(i === 0 ? SHAPES : i % SHAPES).map((value, at) => value * (at % 2 ? 1 : 1 + i / 2000)),
}))
const firstAnswers = []
const samples = []
const start = performance.now()
let [done, changed] = [0, 0]
const share = () => Math.max(done / queries, (performance.now() - start) / 1000 / mostSeconds)
while (samples.length < SAMPLES) {
  const i = done++ % shapes.length
  const answer = await matcher.match(shapes[i], { k: 1 })
  if (!isDeepStrictEqual(answer, (firstAnswers[i] ??= answer))) changed++
  if (share() < (samples.length + 1) / SAMPLES) continue
  const { live, resident } = await memory()
  samples.push({ live, resident })
  console.log(`${done} queries: ${live.toFixed(1)} MiB live, ${resident.toFixed(1)} MiB resident`)
}

const { ranking, gpu } = await backendStatus(matcher)
await matcher.dispose()
const grown = Object.keys(ALLOWED).filter((kind) => samples.at(-1)[kind] - samples[1][kind] > ALLOWED[kind])
const where = ranking === 'gpu' ? `${gpu.name}${gpu.software ? ' (a software adapter)' : ''}` : 'the CPU'
console.log(
  `${done} queries on ${where}: ${changed} answers changed; ${grown.length ? `${grown} GREW` : 'flat memory'}`,
)
if (changed > 0 || grown.length > 0 || ranking !== backend) process.exitCode = 1
