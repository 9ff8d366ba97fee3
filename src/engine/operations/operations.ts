import { toOutline } from '../../outline/figure.ts'
import type { Entry, Outline, Shape } from '../../types.ts'
import { add, relabel, remove } from './changes.ts'
import type { Engine, Opening } from '../engine.ts'
import type { Job } from '../job.ts'
import { distances, match, matchLibrary, matchMany, read } from './queries.ts'
import * as slices from '../pool/slices.ts'
import type { TraceRequest } from './tracing.ts'

type Operation = (...args: unknown[]) => unknown

/** Operations whose module is loaded at the first call of one. */
function onDemand<Module, Name extends keyof Module>(load: () => Promise<Module>, names: Name[]): Pick<Module, Name> {
  const loading =
    (name: Name): Operation =>
    async (...args) =>
      ((await load())[name] as Operation)(...args)
  return Object.fromEntries(names.map((name) => [name, loading(name)])) as Pick<Module, Name>
}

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

  ...onDemand(() => import('./records.ts'), ['getPacked', 'records', 'copies', 'takeOut', 'putBack']),
  ...onDemand(() => import('./locating.ts'), ['locate', 'inspectLocate']),
  ...onDemand(() => import('./study.ts'), ['measure', 'group', 'align', 'duplicates', 'duplicatePairs']),
  ...onDemand(() => import('../inspect/inspector.ts'), ['inspect', 'pixels', 'chooseBackend']),
  ...onDemand(() => import('../inspect/describe-for-lab.ts'), ['describeForLab']),
  ...onDemand(() => import('../inspect/race.ts'), ['race']),
  ...onDemand(() => import('../inspect/race-locate.ts'), ['raceLocate']),
  trace: async (_engine: Engine, job: Job, picture: Shape, request: TraceRequest) =>
    (await import('./tracing.ts')).inspectTrace(job, picture, request),
}

export type Operations = typeof operations

export async function perform(engine: Engine, name: string, args: unknown[], job: Job): Promise<unknown> {
  return (operations[name as keyof Operations] as Operation)(engine, job, ...args)
}
