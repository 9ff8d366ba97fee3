import type { Backend } from '../../backend/backend.ts'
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
import { runLap } from './lap.ts'

/** A software adapter gets less work: it is many times slower than the CPU path, and shows only that they agree. */
const COURSES = {
  hardware: { sizes: [100, 1000, 10_000], batch: 16 },
  software: { sizes: [50, 200, 800], batch: 1 },
}
/** On a software adapter, no further size is started after this long. */
const SOFTWARE_RACE_MS = 10_000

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
    const rank = async (backend: Backend) =>
      (await track.rank(job, queries, search.settings, backend)).map((ranking) => track.resultOf(ranking).matches)
    const laps: Lap[] = []
    for (const size of (sizes ?? course.sizes).toSorted((a, b) => a - b)) {
      await fill(track, size, engine, job, figure)
      laps.push({ size, ...(await runLap(job, rank, track.backends.cpu, gpu)) })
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
