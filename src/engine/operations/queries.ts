import { ShapevoteError } from '../../errors.ts'
import { unpackFigure } from '../../library/record.ts'
import type { MatchResult, Reading, SegmentOptions, Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import type { Job } from '../job.ts'
import { LAZY_METHODS } from '../../methods/loaders.ts'
import type { Search } from '../api/match-options.ts'
import { check, oneOf } from '../api/options.ts'
import { answerOf } from './answer.ts'
import { readingOf, recordOf } from './reading.ts'
import { runBatch } from '../pool/run-batch.ts'

/** Its square is 1 GiB of distances. */
const MOST_MATRIX_ROWS = 16_384
/** This many overlapping calls of `read` mean that the caller is working through a folder. */
const READS_WORTH_HELP = 8

export const checkMethod = ({ settings }: Search): void =>
  void oneOf('method', settings.method, ['cascade', ...Object.keys(LAZY_METHODS)])
const idsOf = ({ library: { store } }: Engine): string[] => store.occupied().map((slot) => store.ids[slot])

export async function read(engine: Engine, _job: Job, shape: Shape, options: SegmentOptions): Promise<Reading> {
  const { reads } = engine
  if (reads.running > 0 && engine.threads > 1 && shape instanceof Blob && ++reads.overlapped > READS_WORTH_HELP) {
    const helper = (await engine.getPool()).spare()
    // Whatever a helper fails at is tried again here.
    const readings = await helper?.run('readSlice', [{ shape }], options).catch(() => {})
    if (readings) return (readings as Reading[])[0]
  }
  reads.running++
  return readingOf(shape, options).finally(() => reads.running--)
}

export async function match(engine: Engine, job: Job, shape: Shape, search: Search): Promise<MatchResult> {
  checkMethod(search)
  const { record, doubt, isUnclear } = await recordOf(shape)
  const figure = unpackFigure(record)
  return engine.use(job, async (library) => {
    const [ranking] = await library.rank(job, [{ figure, exclude: library.slotsOf(search.exclude) }], search.settings)
    return answerOf(library, job, { shape, doubt, isUnclear, ranking }, search)
  })
}

function collector(job: Job, count: number) {
  const results: MatchResult[] = Array.from({ length: count })
  function collect(slice: MatchResult[], from: number, done: number): void {
    slice.forEach((result, i) => (results[from + i] = result))
    job.report(done, count)
  }
  return { results, collect }
}

export function matchMany(engine: Engine, job: Job, count: number, options: Search): Promise<MatchResult[]> {
  checkMethod(options)
  return engine.inTurn(job, async () => {
    const { results, collect } = collector(job, count)
    await runBatch(engine, job, { slice: 'matchSlice', count, items: job.take, options, collect })
    return results
  })
}

export function matchLibrary(
  engine: Engine,
  job: Job,
  options: Search & { leaveOneOut: boolean },
): Promise<MatchResult[]> {
  checkMethod(options)
  return engine.inTurn(job, async () => {
    const ids = idsOf(engine)
    const { results, collect } = collector(job, ids.length)
    const items = (from: number, to: number) => ids.slice(from, to)
    await runBatch(engine, job, { slice: 'matchStoredSlice', count: ids.length, items, options, collect })
    return results
  })
}

export function distances(engine: Engine, job: Job, options: Search): Promise<{ ids: string[]; values: Float32Array }> {
  checkMethod(options)
  for (const name of ['stretch', 'size'] as const)
    check(name, options.settings[name], !options.settings[name], 'false for distances')
  return engine.inTurn(job, async () => {
    const ids = idsOf(engine)
    const count = ids.length
    if (count > MOST_MATRIX_ROWS) {
      const found = `The library has ${count} shapes; a distance matrix takes at most ${MOST_MATRIX_ROWS}`
      throw new ShapevoteError('too-large', `${found}. Use matchLibrary for each shape's nearest.`)
    }
    const values = new Float32Array(count * count)
    await runBatch(engine, job, {
      slice: 'distanceSlice',
      count,
      items: (from, to) => ids.slice(from, to),
      options,
      collect(rows, from, done) {
        rows.forEach((row, i) => values.set(row, (from + i) * count))
        job.report(done, count)
      },
    })
    return { ids, values }
  })
}
