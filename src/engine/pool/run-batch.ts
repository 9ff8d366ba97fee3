import { unlessAborted } from '../../queue.ts'
import type { Engine } from '../engine.ts'
import type { Helper } from './helper.ts'
import { yieldToEvents, type Job } from '../job.ts'
import * as slices from './slices.ts'

type SliceName = keyof typeof slices
type Slice<N extends SliceName> = (typeof slices)[N]
type Items<N extends SliceName> = Parameters<Slice<N>>[2]
type Results<N extends SliceName> = Awaited<ReturnType<Slice<N>>>
type Range = [from: number, to: number]

export interface Batch<N extends SliceName> {
  slice: N
  count: number
  items(from: number, to: number): Items<N> | Promise<Items<N>>
  options: Parameters<Slice<N>>[3]
  /** Called once for each slice, in any order. `done` counts the items finished so far. */
  collect(results: Results<N>, from: number, done: number): void
}

/** How long a slice should take: short here, where cancelling and the helpers wait on it; longer on a helper. */
const SLICE_MS = { here: 15, helper: 80 }
/** A GPU needs this many queries at once to hide the cost of reading back. */
const LEAST_GPU_SLICE = 64
const LARGEST_SLICE = 256
/** Work to see before judging the pace. */
const PACE_AFTER_MS = 60
/** Until then an item is taken to need this much, so that a long batch has its helpers from the start. */
const LEAST_ITEM_MS = 0.5
/** Work left that repays starting one more helper: about twice what loading and warming its code takes. */
const HELPER_WORTH_MS = 250
/** And for each shape of a library that the helper needs: saving, sending and opening it. */
const COPY_WORTH_MS = 0.01

/** Works through a batch on this thread, and calls in helpers once the pace shows that they will pay. */
export async function runBatch<N extends SliceName>(engine: Engine, job: Job, batch: Batch<N>): Promise<void> {
  const { slice, count, options } = batch
  const usesLibrary = slice !== 'describeSlice'
  const { backends, store } = engine.library
  const left: Range[] = count > 0 ? [[0, count]] : []
  const lent = new Set<Promise<unknown>>()
  let done = 0
  let helpers = 0
  let isOver = false

  function claim(size: number): Range {
    const [from, end] = left.pop()!
    const to = Math.min(end, from + size)
    if (to < end) left.push([to, end])
    return [from, to]
  }

  /** Keeps a helper busy. What it fails to do, for any reason, goes back to be done here. */
  async function feed(helper: Helper): Promise<void> {
    for (let size = 1; left.length > 0 && !isOver;) {
      const range = claim(Math.min(size, Math.ceil((count - done) / (2 * helpers + 2))))
      const start = performance.now()
      const work = (async () => {
        const results = await helper.run(slice, await batch.items(...range), options)
        if (!isOver) batch.collect(results as Results<N>, range[0], done + range[1] - range[0])
        done += range[1] - range[0]
        return true
      })().catch(() => void left.push(range))
      lent.add(work)
      const succeeded = await work
      lent.delete(work)
      if (!succeeded) return
      size = nextSize(size, performance.now() - start, SLICE_MS.helper)
    }
  }

  async function recruit(msLeft: number): Promise<void> {
    const worthMs = HELPER_WORTH_MS + (usesLibrary ? COPY_WORTH_MS * store.size : 0)
    const wanted = Math.min(engine.threads - 1, Math.floor(msLeft / worthMs))
    if (wanted <= helpers || (usesLibrary && backends.choice === 'gpu')) return
    for (const joining of await (await engine.getPool()).enlist(job, helpers, wanted, usesLibrary)) {
      // Two slices in flight keep a helper working while this thread is busy with its own.
      void joining.then((helper) => helper && Promise.all([feed(helper), feed(helper)]))
    }
    helpers = wanted
  }

  const run = slices[slice] as (engine: Engine, job: Job, items: unknown, options: unknown) => Promise<Results<N>>
  const pace = { ms: 0, items: 0 }
  try {
    await recruit(count * LEAST_ITEM_MS)
    for (let size = 1; done < count; await yieldToEvents(job)) {
      if (left.length === 0) {
        await unlessAborted(Promise.race(lent), job.signal)
        continue
      }
      const [from, to] = claim(usesLibrary && backends.usableGpu ? Math.max(size, LEAST_GPU_SLICE) : size)
      const start = performance.now()
      const results = await run(engine, job, await batch.items(from, to), options)
      const ms = performance.now() - start
      batch.collect(results, from, (done += to - from))
      size = nextSize(to - from, ms, SLICE_MS.here)
      // The first slice pays for loading decoders, so it says little about the rest.
      if (from > 0) Object.assign(pace, { ms: pace.ms + ms, items: pace.items + to - from })
      if (pace.ms > PACE_AFTER_MS) await recruit((pace.ms / pace.items) * (count - done))
    }
  } finally {
    isOver = true
  }
}

const nextSize = (size: number, ms: number, targetMs: number): number =>
  Math.min(Math.ceil((size * targetMs) / ms), 2 * size, LARGEST_SLICE)
