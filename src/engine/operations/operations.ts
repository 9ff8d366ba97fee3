import type { LocateSettings } from '../../locate/limits.ts'
import { toOutline } from '../../outline/figure.ts'
import type { BackendChoice, Entry, Outline, Shape } from '../../types.ts'
import { add, relabel, remove } from './changes.ts'
import type { Engine, Opening } from '../engine.ts'
import type { Job } from '../job.ts'
import type { Search } from '../api/match-options.ts'
import { distances, match, matchLibrary, matchMany, read } from './queries.ts'
import * as slices from '../pool/slices.ts'
import type { TraceRequest } from './tracing.ts'

const locating = () => import('./locating.ts')
const inspector = () => import('../inspect/inspector.ts')

/** All that a client can ask of an engine. Arguments and results are plain data, so they can cross between threads. */
const operations = {
  add,
  remove,
  relabel,
  read,
  match,
  matchMany,
  matchLibrary,
  distances,
  ...slices,

  open: (engine: Engine, job: Job, opening: Opening) => engine.use(job, () => engine.open(opening)),
  save: (engine: Engine, job: Job) => engine.inTurn(job, () => engine.saveLibrary(job)),

  list: (engine: Engine, job: Job): Promise<Entry[]> =>
    engine.useInTurn(job, ({ store }) =>
      store.occupied().map((slot) => ({ id: store.ids[slot], label: store.labels[slot] })),
    ),

  get: (engine: Engine, job: Job, ids: string[]): Promise<(Entry & { shape: Outline })[]> =>
    engine.use(job, ({ store }) =>
      ids.map((id) => {
        const slot = store.slotOf(id)
        return { id, label: store.labels[slot], shape: toOutline(store.figure(slot)) }
      }),
    ),

  locate: async (engine: Engine, job: Job, picture: Shape, settings: LocateSettings) =>
    (await locating()).locate(engine, job, picture, settings),

  inspectLocate: async (engine: Engine, job: Job, picture: Shape, settings: LocateSettings) =>
    (await locating()).inspectLocate(engine, job, picture, settings),

  inspect: async (engine: Engine, job: Job, shape: Shape, search: Search, chosen?: string) =>
    (await inspector()).inspect(engine, job, shape, search, chosen),

  pixels: async (_engine: Engine, _job: Job, shape: Shape) => (await inspector()).pixelsOf(shape),

  chooseBackend: async (engine: Engine, job: Job, choice?: BackendChoice) =>
    (await inspector()).chooseBackend(engine, job, choice),

  trace: async (_engine: Engine, job: Job, picture: Shape, request: TraceRequest) =>
    (await import('./tracing.ts')).inspectTrace(job, picture, request),

  describeForLab: async (engine: Engine, job: Job, shape: Shape, search: Search) =>
    (await import('../inspect/describe-for-lab.ts')).describeForLab(engine, job, shape, search),

  race: async (engine: Engine, job: Job, shape: Shape, search: Search, sizes?: number[]) =>
    (await import('../inspect/race.ts')).race(engine, job, shape, search, sizes),
}

export type Operations = typeof operations

export async function perform(engine: Engine, name: string, args: unknown[], job: Job): Promise<unknown> {
  return (operations[name as keyof Operations] as (...all: unknown[]) => unknown)(engine, job, ...args)
}
