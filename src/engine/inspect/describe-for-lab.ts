import type { Method } from '../../library/method.ts'
import { unpackFigure } from '../../library/record.ts'
import { picturesOf } from '../../methods/pictures.ts'
import type { Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import type { Portrait } from './inspection.ts'
import { tickOf, type Job } from '../job.ts'
import type { Search } from '../api/match-options.ts'
import { checkMethod } from '../operations/queries.ts'
import { recordOf } from '../operations/reading.ts'

/** Methods that have answered once. The first answer mostly waits for its code to be compiled, so it is not timed. */
const warm = new WeakSet<Method>()

export async function describeForLab(engine: Engine, job: Job, shape: Shape, search: Search): Promise<Portrait> {
  checkMethod(search)
  const { settings } = search
  const figure = unpackFigure((await recordOf(shape)).record)
  return engine.use(job, async (library) => {
    const { backends, store } = library
    // With no query the method only describes the library, which is thereby kept out of the time.
    const method = await library.method(job, settings.method)
    if (store.size > 0 && method !== library.index) await method.rank([], settings, backends.cpu, tickOf(job))
    const pictures = await picturesOf(figure, settings, backends.cpu)
    const query = { figure, exclude: library.slotsOf(search.exclude) }
    if (!warm.has(method)) await library.rank(job, [query], settings)
    warm.add(method)
    const start = performance.now()
    const [ranking] = await library.rank(job, [query], settings)
    return { result: library.resultOf(ranking), ms: performance.now() - start, pictures }
  })
}
