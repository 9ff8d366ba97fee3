import { contentOf } from '../../input/read-shape.ts'
import { unpackFigure } from '../../library/record.ts'
import { toOutline } from '../../outline/figure.ts'
import { crop } from '../../raster/samples.ts'
import { contourOf } from '../../methods/sks/contour.ts'
import type { BackendChoice, Shape } from '../../types.ts'
import type { Engine } from '../engine.ts'
import type { BackendStatus, Inspection, PlacedPixels, StageTime } from './inspection.ts'
import type { Job } from '../job.ts'
import type { IndexedLibrary } from '../indexed-library.ts'
import type { Search } from '../api/match-options.ts'
import { checkMethod } from '../operations/queries.ts'
import { recordOf } from '../operations/reading.ts'

export async function inspect(
  engine: Engine,
  job: Job,
  shape: Shape,
  search: Search,
  chosen?: string,
): Promise<Inspection> {
  checkMethod(search)
  const { settings } = search
  const stages: StageTime[] = []
  async function timed<T>(stage: string, work: () => Promise<T>): Promise<T> {
    const start = performance.now()
    const result = await work()
    stages.push({ stage, ms: performance.now() - start })
    return result
  }

  const { record, doubt } = await timed('read', () => recordOf(shape))
  const figure = unpackFigure(record)
  return engine.use(job, async (library) => {
    const { backends, store } = library
    const query = { figure, exclude: library.slotsOf(search.exclude) }
    const [ranking] = await timed('rank', () => library.rank(job, [query], settings))
    const contour = await timed('curvature', () => contourOf(figure, backends.drawing))
    const hit = ranking.hits.find(({ slot }) => store.ids[slot] === chosen) ?? ranking.hits.at(0)
    let explanation: Inspection['explanation'] = null
    const method = await library.method(job, settings.method)
    if (hit && method.explain) {
      const why = await timed('heatmaps', () => method.explain!(figure, hit, settings, backends.drawing))
      explanation = { ...why, id: store.ids[hit.slot] }
    }
    // Not awaited: the first answer comes from the CPU while the GPU starts.
    if (backends.choice === 'auto') void backends.findGpu()
    const result = library.resultOf(ranking, doubt)
    return { result, shape: toOutline(figure), contour, explanation, backend: statusOf(library), stages }
  })
}

export async function pixels(_engine: Engine, _job: Job, shape: Shape, side?: number): Promise<PlacedPixels | null> {
  const content = await contentOf(shape)
  if (!('data' in content)) return null
  const { source } = content
  const original = side && (await content.original?.())
  const { width, height, data } = original
    ? crop(original, undefined, Math.ceil(Math.max(original.width, original.height) / side))
    : content
  const [x, y] = source.matrix.slice(4)
  return { width, height, data, bounds: { x, y, width: source.width, height: source.height } }
}

/** Without a choice, it only reports. */
export async function chooseBackend(engine: Engine, job: Job, choice?: BackendChoice): Promise<BackendStatus> {
  // Searching first, outside the lock, holds up no query; taking the lock at once keeps a choice in its order.
  if (!choice) await engine.library.backends.findGpu()
  return engine.use(job, async (library) => {
    await library.backends.findGpu()
    if (choice) await library.backends.choose(choice)
    return statusOf(library)
  })
}

function statusOf({ backends, rankedOn }: IndexedLibrary): BackendStatus {
  const { choice, gpu, usableGpu, gpuRuns, losses, gpuWasWrong, hasSearched } = backends
  const heatmaps = usableGpu ? 'gpu' : 'cpu'
  const ranking = choice === 'auto' && usableGpu ? rankedOn : heatmaps
  function reason(): string {
    if (choice === 'cpu') return 'The CPU was chosen.'
    if (gpuWasWrong) return 'The GPU gave a wrong result in a check, so the CPU has taken over.'
    if (!gpu && losses > 0) return 'The GPU was lost, so the CPU has taken over.'
    if (!gpu) return hasSearched ? 'There is no WebGPU here, so the CPU does the work.' : 'Looking for a GPU.'
    if (choice === 'gpu') return `The GPU was chosen${gpu.info.software ? ', though it is a software adapter' : ''}.`
    if (gpu.info.software) return 'WebGPU offers only a software adapter here, so the CPU does the work.'
    if (ranking === 'gpu') return 'The GPU draws the heatmaps, and ranks wherever timing shows it to be faster.'
    return 'The GPU draws the heatmaps; the CPU ranks until timing shows the GPU to be faster.'
  }
  return {
    choice,
    gpu: gpu && { name: gpu.info.name, software: gpu.info.software },
    ranking,
    heatmaps,
    gpuRuns,
    gpuFailures: losses,
    reason: reason(),
  }
}
