import { countCores } from '#platform/scheduler'
import { Queue } from '../queue.ts'
import type { BackendChoice, MatcherOptions } from '../types.ts'
import type { Job } from './job.ts'
import { IndexedLibrary } from './indexed-library.ts'
import type { Pool } from './pool/pool.ts'

export interface Opening extends Omit<MatcherOptions, 'backend'> {
  backend: BackendChoice
}

/** The state behind one matcher. What can be done with it is in `operations.ts`. */
export class Engine {
  library!: IndexedLibrary
  threads = 1
  /** How many calls of `read` are under way here, and how many have overlapped another so far. */
  readonly reads = { running: 0, overlapped: 0 }
  /** Counts changes to the library, so that the pool can tell when its copies are old. */
  revision = 0
  /** Held for the whole of a change or a batch: they happen in the order asked, and a batch sees one library. */
  readonly #turn = new Queue()
  /** Held while the library is in use, so nobody sees half a change. Single queries slip in between a batch's slices. */
  readonly #access = new Queue()
  isDisposed = false
  #pool?: Pool

  /** Replaces the library, and returns its size. */
  async open({ backend, library: file, threads = countCores() }: Opening): Promise<number> {
    const bytes = file instanceof Blob ? await file.arrayBuffer() : file
    const library = await IndexedLibrary.open(bytes && (ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes)))
    await library.backends.choose(backend)
    this.library?.backends.dispose()
    this.library = library
    this.threads = threads
    return library.store.size
  }

  /** Runs work that changes the library. */
  change<T>(job: Job, work: (library: IndexedLibrary) => T | Promise<T>): Promise<T> {
    return this.use(job, (library) => {
      this.revision++
      return work(library)
    })
  }

  use<T>(job: Job, work: (library: IndexedLibrary) => T | Promise<T>): Promise<T> {
    return this.#access.run(() => work(this.library), job.signal)
  }

  inTurn<T>(job: Job, work: () => Promise<T>): Promise<T> {
    return this.#turn.run(work, job.signal)
  }

  /** Runs work once every change asked for so far is made. */
  useInTurn<T>(job: Job, work: (library: IndexedLibrary) => T | Promise<T>): Promise<T> {
    return this.inTurn(job, () => this.use(job, work))
  }

  saveLibrary(job: Job): Promise<Uint8Array<ArrayBuffer>> {
    return this.use(job, (library) => library.save(job))
  }

  async getPool(): Promise<Pool> {
    const { Pool } = await import('./pool/pool.ts')
    return (this.#pool ??= new Pool(this))
  }

  dispose(): void {
    this.isDisposed = true
    this.#pool?.dispose()
    this.library?.backends.dispose()
  }
}
