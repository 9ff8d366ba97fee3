import type { Backend } from '../../backend/backend.ts'
import type { LocateSettings } from '../../locate/limits.ts'
import type { Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import type { Job } from '../job.ts'
import { locate } from '../operations/locating.ts'
import type { Lap } from './inspection.ts'
import { runLap } from './lap.ts'

/** Both back ends look for the library's shapes in one picture. */
export async function raceLocate(engine: Engine, job: Job, picture: Shape, settings: LocateSettings): Promise<Lap> {
  const { backends, store } = engine.library
  const find = async (backend: Backend) => [(await locate(engine, job, picture, settings, backend)).found]
  return { size: store.size, ...(await runLap(job, find, backends.cpu, await backends.findGpu())) }
}
