import type { Backend } from '../../backend/backend.ts'
import type { Query, Ranking, Settings } from '../../library/method.ts'
import { packFigure, unpackFigure } from '../../library/record.ts'
import type { Figure } from '../../outline/figure.ts'
import { deformed } from '../../outline/random-shape.ts'
import type { Shape } from '../../types.ts'
import { MAX_SHAPES } from '../operations/changes.ts'
import type { Engine } from '../engine.ts'
import type { Lap } from './inspection.ts'
import { yieldToEvents, type Job } from '../job.ts'
import { IndexedLibrary } from '../indexed-library.ts'
import type { Search } from '../api/match-options.ts'
import { check } from '../api/options.ts'
import { checkMethod } from '../operations/queries.ts'
import { recordOf } from '../operations/reading.ts'
import { StageTimer } from './stage-timer.ts'

/** A software adapter gets less work: it is many times slower than the CPU path, and shows only that they agree. */
const COURSES = {
  hardware: { sizes: [100, 1000, 10_000], batch: 16 },
  software: { sizes: [50, 200, 800], batch: 1 },
}
/** Rounds of timing for each back end and size, unless they take longer than `ROUNDS_MS` together. */
const ROUNDS = 5
const ROUNDS_MS = 1000
/** On a software adapter, no further size is started after this long. */
const SOFTWARE_RACE_MS = 10_000
/** Scores nearer than this count as a tie, which the back ends may order either way. */
const TIE = 0.005

export async function race(engine: Engine, job: Job, shape: Shape, search: Search, sizes?: number[]): Promise<Lap[]> {
  checkMethod(search)
  for (const size of sizes ?? []) check('Each size', size, size <= MAX_SHAPES, `at most ${MAX_SHAPES}`)
  const figure = unpackFigure((await recordOf(shape)).record)
  const began = performance.now()
  const track = await IndexedLibrary.open()
  try {
    const gpu = await track.backends.findGpu()
    const course = gpu?.info.software ? COURSES.software : COURSES.hardware
    const queries = Array.from({ length: course.batch }, (_, i) => ({
      figure: i === 0 ? figure : deformed(figure, -i),
      exclude: new Set<number>(),
    }))
    const laps: Lap[] = []
    for (const size of (sizes ?? course.sizes).toSorted((a, b) => a - b)) {
      await fill(track, size, engine, job, figure)
      const [onCpu, cpu] = await time(track, job, queries, search.settings, track.backends.cpu)
      const [onGpu, gpuTimes] = gpu ? await time(track, job, queries, search.settings, gpu) : [null, null]
      laps.push({ size, batch: queries.length, cpu, gpu: gpuTimes, agreement: onGpu && agreement(onCpu, onGpu) })
      job.report(laps.at(-1))
      if (gpu?.info.software && performance.now() - began > SOFTWARE_RACE_MS) break
    }
    return laps
  } finally {
    track.backends.dispose()
  }
}

/** Grows the track with the matcher's shapes, then with deformed copies of them, or of the query if it has none. */
async function fill(track: IndexedLibrary, size: number, engine: Engine, job: Job, query: Figure): Promise<void> {
  const { store, slots } = await engine.use(job, (library) => ({ ...library, slots: library.store.occupied() }))
  for (let i = track.store.size; i < size; i++) {
    const slot = slots[i % slots.length]
    const own = slots.length > 0 ? store.figure(slot) : query
    const record = packFigure(i < slots.length ? own : deformed(own, i))
    track.append(`${i}`, store.labels[slot] ?? `${i}`, record, track.index.describe(unpackFigure(record)))
    await yieldToEvents(job)
  }
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]

async function time(
  track: IndexedLibrary,
  job: Job,
  queries: Query[],
  settings: Settings,
  backend: Backend,
): Promise<[Ranking[], Lap['cpu']]> {
  async function timeOn(runner: Backend): Promise<number> {
    await yieldToEvents(job)
    const start = performance.now()
    await track.rank(job, queries, settings, runner)
    return performance.now() - start
  }
  // This one also warms up: it compiles shaders and copies the library to the GPU.
  const rankings = await track.rank(job, queries, settings, backend)
  const totals: number[] = []
  const splits: Map<string, number>[] = []
  for (const end = performance.now() + ROUNDS_MS; totals.length < ROUNDS;) {
    totals.push(await timeOn(backend))
    const timer = new StageTimer(backend)
    const ms = await timeOn(timer)
    splits.push(timer.ms.set('script', ms - timer.spentMs))
    if (performance.now() > end) break
  }
  const ms = median(totals) / queries.length
  // Stages are timed in runs of their own, and a GPU is waited for after each. So they give shares, not times.
  const names = [...splits[0].keys()]
  const weights = names.map((stage) => Math.max(0, median(splits.map((split) => split.get(stage) ?? 0))))
  const sum = weights.reduce((a, b) => a + b)
  const shareOf = (i: number) => (sum > 0 ? weights[i] / sum : 1 / names.length)
  return [rankings, { ms, stages: names.map((stage, i) => ({ stage, ms: ms * shareOf(i) })) }]
}

function agreement(cpu: Ranking[], gpu: Ranking[]): Lap['agreement'] {
  let sameRanking = true
  let largestScoreGap = 0
  cpu.forEach(({ hits }, query) => {
    const others = gpu[query].hits
    sameRanking &&= hits.length === others.length
    hits.slice(0, others.length).forEach((hit, place) => {
      const twin = others.find(({ slot }) => slot === hit.slot) ?? others[place]
      largestScoreGap = Math.max(largestScoreGap, Math.abs(hit.score - twin.score))
      sameRanking &&= hit.slot === others[place].slot || Math.abs(hit.score - others[place].score) <= TIE
    })
  })
  return { sameRanking, largestScoreGap }
}
