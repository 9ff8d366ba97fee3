import { mayHaveGpu } from '#platform/gpu'
import type { Backend, Scratch, Step } from './backend.ts'
import { CpuBackend } from './cpu/cpu-backend.ts'
import type { openGpu } from './gpu/open-gpu.ts'
import type { Heap } from './heap.ts'
import { ShapevoteError, toFailure } from '../errors.ts'
import type { BackendChoice, BackendName } from '../types.ts'
import { classOf, Pacer } from './pacer.ts'

export type Gpu = NonNullable<Awaited<ReturnType<typeof openGpu>>>

/** Under `auto`, CPU time spent in kernels before looking for a GPU. Less work could not repay loading its driver. */
const GPU_SEARCH_AFTER_MS = 1000
/** A device that is lost this often is left alone. */
const MOST_LOSSES = 3

/** The CPU repeats the first job of each class, and then one in so many. */
const JOBS_A_CHECK = 64

const loadGpu = async (heap: Heap): Promise<Gpu | null> => (await import('./gpu/open-gpu.ts')).openGpu(heap)

const areSame = (blocks: Int32Array[], others: Int32Array[]): boolean =>
  blocks.every((block, b) => block.every((word, i) => word === others[b][i]))

/**
 * The back ends of one heap, and the choice between them. Work on a lost device is done again on the CPU. So is a
 * sample of each class of job: a driver can get a shader wrong without any error, and such a GPU is not used again.
 */
export class Backends {
  choice: BackendChoice = 'auto'
  readonly cpu: Backend
  /** Null until `findGpu` has found one, and while it is lost. */
  gpu: Gpu | null = null
  hasSearched = false
  gpuRuns = 0
  losses = 0
  gpuWasWrong = false
  /** For ranking and indexing: under `auto`, whichever has proved faster at such steps. */
  readonly fastest = this.#named((steps, read) => this.#runFastest(steps, read))
  /** For live curvature and heatmaps: under `auto`, any hardware GPU. */
  readonly drawing = this.#named((steps, read) => this.#runOn(this.usableGpu, steps, read))
  readonly #open: () => Promise<Gpu | null>
  readonly #pacer = new Pacer()
  /** How many jobs of each class the GPU has answered. */
  readonly #answered = new Map<string, number>()
  #search?: Promise<void>
  #cpuMs = 0
  #isDisposed = false

  constructor(heap: Heap, open = loadGpu) {
    this.cpu = new CpuBackend(heap)
    this.#open = () => open(heap)
  }

  /** The GPU, if the choice allows it. */
  get usableGpu(): Gpu | null {
    return this.choice === 'gpu' || (this.choice === 'auto' && !this.gpu?.info.software) ? this.gpu : null
  }

  async choose(choice: BackendChoice): Promise<void> {
    if (choice === 'gpu' && !(await this.findGpu())) {
      const absent = 'There is no WebGPU adapter here. A browser needs HTTPS or localhost; Node, the package "webgpu".'
      const cause = this.losses > 0 ? 'The GPU has failed, and is no longer used.' : absent
      throw new ShapevoteError('gpu-unavailable', `${cause} Use the back end "auto" or "cpu".`)
    }
    this.choice = choice
  }

  async findGpu(): Promise<Gpu | null> {
    await (this.#search ??= this.#open().then(
      (gpu) => void (this.#isDisposed ? gpu?.dispose() : (this.gpu = gpu)),
      () => {},
    ))
    this.hasSearched = true
    return this.gpu
  }

  dispose(): void {
    this.#isDisposed = true
    this.gpu?.dispose()
    this.gpu = null
  }

  #named(run: Backend['run']): Backend {
    const name = (): BackendName => (this.usableGpu ? 'gpu' : 'cpu')
    return {
      run,
      get name() {
        return name()
      },
    }
  }

  async #runFastest(steps: Step[], read: Scratch[]): Promise<Int32Array[]> {
    if (this.choice !== 'auto') return this.#runOn(this.usableGpu, steps, read)
    const plan = this.usableGpu && this.#pacer.plan(steps)
    const start = performance.now()
    const blocks = await this.#runOn(plan?.name === 'gpu' ? this.gpu : null, steps, read)
    const ms = performance.now() - start
    plan?.record(ms)
    const wasEarly = this.#cpuMs < GPU_SEARCH_AFTER_MS
    if ((this.#cpuMs += ms) >= GPU_SEARCH_AFTER_MS && wasEarly && mayHaveGpu()) void this.findGpu()
    return blocks
  }

  async #runOn(gpu: Gpu | null, steps: Step[], read: Scratch[]): Promise<Int32Array[]> {
    if (!gpu) return this.cpu.run(steps, read)
    try {
      const blocks = await gpu.run(steps, read)
      const jobClass = classOf(steps)
      const answered = this.#answered.get(jobClass) ?? 0
      if (answered % JOBS_A_CHECK > 0 || areSame(blocks, await this.cpu.run(steps, read))) {
        this.#answered.set(jobClass, answered + 1)
        this.gpuRuns++
        return blocks
      }
      this.gpuWasWrong = true
    } catch (error) {
      if (toFailure(error).code !== 'gpu-unavailable') throw error
    }
    if (this.gpu === gpu) this.#replace(gpu)
    return this.cpu.run(steps, read)
  }

  #replace(lost: Gpu): void {
    lost.dispose()
    this.gpu = null
    // The next adapter may be another one.
    this.#answered.clear()
    if (++this.losses >= MOST_LOSSES || this.gpuWasWrong) return
    this.#search = undefined
    void this.findGpu()
  }
}
