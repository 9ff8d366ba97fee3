import { Heap } from '../backend/heap.ts'
import { Cascade } from '../methods/cascade/cascade.ts'
import { withOutlineDoubt } from '../library/confidence.ts'
import { readLibrary, writeLibrary } from '../library/file.ts'
import { labelsFirst } from '../library/labels-first.ts'
import type { Method, Query, Ranking, Settings } from '../library/method.ts'
import { Store } from '../library/store.ts'
import type { BackendName, MatchResult, MethodName } from '../types.ts'
import { Backends } from '../backend/backends.ts'
import { yieldToEvents, tickOf, type Job } from './job.ts'
import { LAZY_METHODS } from '../methods/loaders.ts'

/** The cascade sees to `distinct` itself. Any other method is asked for this many times as many matches. */
const DISTINCT_DEPTH = 3

/** The shapes, with all that is derived from them and the back ends that work on it. */
export class IndexedLibrary {
  readonly store = new Store()
  readonly index: Cascade
  readonly backends: Backends
  /** What last ranked a single query. */
  rankedOn: BackendName = 'cpu'
  readonly #heap: Heap
  readonly #methods = new Map<MethodName, Method>()
  /** Some stored shapes have no description yet, so the next ones cannot be admitted. */
  #isBehind = false

  static async open(file?: Uint8Array): Promise<IndexedLibrary> {
    const heap = await Heap.create()
    const library = new IndexedLibrary(heap)
    const derived = file && readLibrary(file, library.store).get('cascade')
    if (derived?.version === library.index.version) {
      // Growing the heap sets off a garbage collection, so it grows once, with room for pages that are part full.
      heap.temporarily(() => heap.reserve(1.25 * derived.bytes.length))
      library.#isBehind = !library.index.load(derived.bytes)
    } else library.#isBehind = library.store.size > 0
    return library
  }

  private constructor(heap: Heap) {
    this.#heap = heap
    this.index = new Cascade(this.store, heap)
    this.backends = new Backends(heap)
  }

  append(id: string, label: string, record: Uint8Array, description: Uint8Array): void {
    this.store.append(id, label, record)
    if (this.#isBehind) return
    // It stays set if memory runs out.
    this.#isBehind = true
    this.index.admit(description)
    this.#isBehind = false
  }

  async catchUp(job: Job, onProgress?: (done: number, total: number) => void): Promise<void> {
    await this.index.catchUp(this.backends.fastest, (done = 0, total = 1) => {
      onProgress?.(done, total)
      return yieldToEvents(job)
    })
    this.#isBehind = false
  }

  /** The method, ready to rank. */
  async method(job: Job, name: MethodName): Promise<Method> {
    if (name === 'cascade') {
      await this.catchUp(job)
      return this.index
    }
    if (!this.#methods.has(name)) this.#methods.set(name, new (await LAZY_METHODS[name]())(this.store, this.#heap))
    return this.#methods.get(name)!
  }

  /** The slots of those ids that are in the library. */
  slotsOf(ids: string[]): Set<number> {
    return new Set(ids.flatMap((id) => this.store.find(id) ?? []))
  }

  async rank(job: Job, queries: Query[], settings: Settings, backend = this.backends.fastest): Promise<Ranking[]> {
    if (Object.keys(settings.tuning).length > 0)
      (await import('../methods/tuning.ts')).tuningOf(settings.method, settings.tuning)
    const { size } = this.store
    if (size === 0 || queries.length === 0) return queries.map(() => ({ hits: [], known: false, confidence: 0 }))
    const method = await this.method(job, settings.method)
    if (settings.size)
      queries = (await import('../study/size.ts')).ofTheirSize(this.store, queries, settings.size, settings.perMm)
    const { gpuRuns } = this.backends
    const isDeeper = settings.distinct && method !== this.index
    const k = Math.min(isDeeper ? DISTINCT_DEPTH * settings.k : settings.k, size)
    const rankings = await method.rank(queries, { ...settings, k }, backend, tickOf(job))
    for (const ranking of isDeeper ? rankings : []) {
      ranking.hits = labelsFirst(ranking.hits, ({ slot }) => this.store.labels[slot]).slice(0, settings.k)
    }
    if (queries.length === 1) this.rankedOn = this.backends.gpuRuns > gpuRuns ? 'gpu' : 'cpu'
    return rankings
  }

  resultOf({ hits, known, confidence, visible = 1 }: Ranking, outlineDoubt?: string): MatchResult {
    const { ids, labels } = this.store
    const matches = hits.map(({ slot, score, pose }) => ({ id: ids[slot], label: labels[slot], score, pose }))
    const label = known && matches.length > 0 ? matches[0].label : null
    return withOutlineDoubt({ label, confidence, visible, matches }, outlineDoubt)
  }

  async save(job: Job): Promise<Uint8Array<ArrayBuffer>> {
    await this.catchUp(job)
    return writeLibrary(this.store, [{ name: 'cascade', version: this.index.version, parts: this.index.save() }])
  }
}
