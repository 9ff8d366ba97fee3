// The parts into which batches are cut. Each takes a list and gives one result an item, the same on any thread.
import type { Failure } from '../../errors.ts'
import type { Query } from '../../library/method.ts'
import { dividedRecord, unpackFigure } from '../../library/record.ts'
import type { Store } from '../../library/store.ts'
import type { MatchResult, Reading, SegmentOptions, Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import { tickOf, type Job, type Parcel } from '../job.ts'
import type { Search } from '../api/match-options.ts'
import { answerOf } from '../operations/answer.ts'
import { mapRecords, readingOf, type Recorded } from '../operations/reading.ts'

export type DescribedShape = Recorded & { description: Uint8Array }

export async function describeSlice(
  engine: Engine,
  job: Job,
  parcels: (Parcel & { perMm?: number })[],
): Promise<(DescribedShape | { error: Failure })[]> {
  const outcomes = []
  for (const { perMm = 1, ...parcel } of parcels) {
    const [outcome] = await mapRecords(job, [parcel], (recorded) => {
      const record = perMm === 1 ? recorded.record : dividedRecord(recorded.record, perMm)
      return { ...recorded, record, description: engine.library.index.describe(unpackFigure(record)) }
    })
    outcomes.push(outcome)
  }
  return outcomes
}

export function readSlice(
  _engine: Engine,
  _job: Job,
  files: { shape: Shape }[],
  options: SegmentOptions,
): Promise<Reading[]> {
  return Promise.all(files.map(({ shape }) => readingOf(shape, options)))
}

export async function matchSlice(engine: Engine, job: Job, parcels: Parcel[], search: Search): Promise<MatchResult[]> {
  const read = await mapRecords(job, parcels, ({ record, doubt, isUnclear }) => ({
    figure: unpackFigure(record),
    doubt,
    isUnclear,
  }))
  return engine.use(job, async (library) => {
    const exclude = library.slotsOf(search.exclude)
    const queries = read.flatMap((item): Query[] => ('error' in item ? [] : [{ figure: item.figure, exclude }]))
    const rankings = await library.rank(job, queries, search.settings)
    const results: MatchResult[] = []
    let next = 0
    for (const [i, item] of read.entries()) {
      if ('error' in item) results.push({ label: null, confidence: 0, matches: [], visible: 1, ...item })
      else {
        const { shape } = parcels[i] as { shape: Shape }
        results.push(await answerOf(library, job, { ...item, shape, ranking: rankings[next++] }, search))
      }
    }
    return results
  })
}

function storedQuery(store: Store, id: string) {
  const slot = store.slotOf(id)
  return { slot, figure: store.figure(slot) }
}

export function matchStoredSlice(
  engine: Engine,
  job: Job,
  ids: string[],
  { settings, exclude, leaveOneOut }: Search & { leaveOneOut: boolean },
): Promise<MatchResult[]> {
  return engine.use(job, async (library) => {
    const queries = ids.map((id) => ({
      ...storedQuery(library.store, id),
      exclude: library.slotsOf(leaveOneOut ? [id, ...exclude] : exclude),
    }))
    return (await library.rank(job, queries, settings)).map((ranking) => library.resultOf(ranking))
  })
}

export function distanceSlice(engine: Engine, job: Job, ids: string[], { settings }: Search): Promise<Float32Array[]> {
  return engine.use(job, async (library) => {
    const { store, backends } = library
    const method = await library.method(job, settings.method)
    const queries = ids.map((id) => storedQuery(store, id))
    const scores = await method.scoreAll(queries, settings, backends.fastest, tickOf(job))
    const slots = store.occupied()
    return ids.map((_, row) => new Float32Array(slots.map((slot) => 1 - scores[row * store.slots + slot])))
  })
}
