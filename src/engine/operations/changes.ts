import { ShapevoteError, type Failure } from '../../errors.ts'
import { stageOf } from '../../library/method.ts'
import type { AddResult, Entry } from '../../types.ts'
import type { Engine } from '../engine.ts'
import { reporterOf, yieldToEvents, type Job } from '../job.ts'
import { IndexedLibrary } from '../indexed-library.ts'
import type { Naming } from '../api/options.ts'
import type { DescribedShape } from '../pool/slices.ts'
import { runBatch } from '../pool/run-batch.ts'

export const MAX_SHAPES = 250_000
/** The share of `add`'s progress that reading and describing stand for; the rest is finding neighbours. */
const DESCRIBING_SHARE = 0.8
/** Fewer empty slots than this cost less than reopening the library would. */
const LEAST_RECLAIMED = 256

export function add(engine: Engine, job: Job, namings: Naming[], skipBad: boolean): Promise<AddResult> {
  return engine.inTurn(job, async () => {
    const count = namings.length
    refuseClashes(engine.library, namings)
    // The last step is reported only once the shapes are in.
    const report = stageOf(reporterOf(job, count), 0, 1 - 1 / count)

    const outcomes: (DescribedShape | { error: Failure })[] = Array.from({ length: count })
    await runBatch(engine, job, {
      slice: 'describeSlice',
      count,
      items: async (from, to) =>
        (await job.take(from, to)).map((parcel, i) => ({ ...parcel, perMm: namings[from + i].perMm })),
      options: undefined,
      collect(results, from, done) {
        results.forEach((outcome, i) => {
          if ('error' in outcome && !skipBad) throw refusal(namings[from + i].id, outcome.error)
          outcomes[from + i] = outcome
        })
        stageOf(report, 0, DESCRIBING_SHARE)(done, count)
      },
    })

    const result = await engine.change(job, async () => {
      // An earlier `add` that was cancelled may have left many.
      await reclaimSlots(engine, job)
      const { library } = engine
      const { added, failed }: AddResult = { added: [], failed: [] }
      try {
        for (const [i, outcome] of outcomes.entries()) {
          const { id, label, fallbackLabel } = namings[i]
          if ('error' in outcome) failed.push({ id, error: outcome.error })
          else {
            const doubt = outcome.doubt && { outlineDoubt: outcome.doubt }
            added.push({ id, label: label ?? outcome.label ?? fallbackLabel ?? id, ...doubt })
            library.append(id, added.at(-1)!.label, outcome.record, outcome.description)
          }
          await yieldToEvents(job)
        }
        outcomes.length = 0
        await library.catchUp(job, stageOf(report, DESCRIBING_SHARE, 1))
        job.signal.throwIfAborted()
      } catch (error) {
        for (const { id } of added) library.store.remove(library.store.slotOf(id))
        throw error
      }
      return { added, failed }
    })
    job.report(count, count)
    return result
  })
}

const refusal = (id: string, { code, message }: Failure): ShapevoteError =>
  new ShapevoteError(code, `Nothing was added, because of "${id}": ${message}`)

export function refuseClashes({ store }: IndexedLibrary, namings: Naming[]): void {
  if (store.size + namings.length > MAX_SHAPES) {
    const found = `That would make ${store.size + namings.length} shapes; a library holds at most ${MAX_SHAPES}`
    throw new ShapevoteError('too-large', `${found}. Split them between several libraries.`)
  }
  const seen = new Set<string>()
  for (const { id } of namings) {
    if (seen.has(id))
      throw new ShapevoteError('duplicate-id', `The id "${id}" is given twice. Give each shape its own.`)
    if (store.find(id) !== undefined) {
      throw new ShapevoteError('duplicate-id', `The library already has the id "${id}". Remove it, or use another id.`)
    }
    seen.add(id)
  }
}

/** Returns how many shapes were removed. */
export function remove(engine: Engine, job: Job, ids: string[]): Promise<number> {
  return engine.inTurn(job, () =>
    engine.change(job, async ({ store }) => {
      const slots = new Set(ids.map((id) => store.slotOf(id)))
      for (const slot of slots) store.remove(slot)
      await reclaimSlots(engine, job)
      return slots.size
    }),
  )
}

/** Reopens the library from its own save once empty slots outnumber the rest. If that fails, the old one still works. */
export async function reclaimSlots(engine: Engine, job: Job): Promise<void> {
  const { backends, store } = engine.library
  if (store.removed.size <= Math.max(store.size, LEAST_RECLAIMED)) return
  const library = await engine.library
    .save(job)
    .then(IndexedLibrary.open)
    .catch(() => {})
  if (!library || engine.isDisposed) return
  engine.library = library
  library.backends.choice = backends.choice
  const hadGpu = backends.usableGpu !== null
  backends.dispose()
  if (hadGpu) await library.backends.findGpu()
}

export function relabel(engine: Engine, job: Job, entries: Entry[]): Promise<void> {
  return engine.inTurn(job, () =>
    engine.change(job, ({ store }) => {
      const slots = entries.map(({ id }) => store.slotOf(id))
      slots.forEach((slot, i) => store.relabel(slot, entries[i].label))
    }),
  )
}
