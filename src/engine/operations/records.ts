// Shapes as the very bytes that the library keeps, so that the page can know one again and undo its removal exactly.
import { crc32 } from '#platform/checksum'
import { unpackFigure } from '../../library/record.ts'
import type { Entry, Geometry } from '../../types.ts'
import type { Engine } from '../engine.ts'
import { yieldToEvents, type Job } from '../job.ts'
import { reclaimSlots, refuseClashes } from './changes.ts'
import { recordOf, toPacked, type Packed } from './reading.ts'

export type RecordEntry = Entry & { record: Uint8Array }

const isSame = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && a.every((byte, i) => byte === b[i])

export const getPacked = (engine: Engine, job: Job, ids: string[]): Promise<Packed[]> =>
  engine.use(job, ({ store }) => ids.map((id) => toPacked(store.figure(store.slotOf(id)))))

export const records = (engine: Engine, job: Job, ids: string[]): Promise<Uint8Array[]> =>
  engine.use(job, ({ store }) => ids.map((id) => store.record(store.slotOf(id)).slice()))

/** For each outline or record, the ids of the stored shapes that are exactly it. */
export async function copies(engine: Engine, job: Job, shapes: (Geometry | Uint8Array)[]): Promise<string[][]> {
  const wanted: Uint8Array[] = []
  for (const shape of shapes) {
    wanted.push(shape instanceof Uint8Array ? shape : (await recordOf(shape)).record)
    await yieldToEvents(job)
  }
  return engine.use(job, ({ store }) => {
    const lengths = new Set(wanted.map(({ length }) => length))
    const slots = new Map<number, number[]>(wanted.map((record) => [crc32(record), []]))
    for (const slot of store.occupied()) {
      const record = store.record(slot)
      if (lengths.has(record.length)) slots.get(crc32(record))?.push(slot)
    }
    return wanted.map((record) =>
      slots.get(crc32(record))!.flatMap((slot) => (isSame(store.record(slot), record) ? store.ids[slot] : [])),
    )
  })
}

/** As `remove`, but the emptied slots stay until the next `add`, for `putBack`. */
export const takeOut = (engine: Engine, job: Job, ids: string[]): Promise<number> =>
  engine.inTurn(job, () =>
    engine.change(job, ({ store }) => {
      const slots = new Set(ids.map((id) => store.slotOf(id)))
      for (const slot of slots) store.remove(slot)
      return slots.size
    }),
  )

/**
 * Adds all of the shapes or none. One that was taken out is not described again, and, as after a removal, links
 * are mended when next needed.
 */
export const putBack = (engine: Engine, job: Job, entries: RecordEntry[]): Promise<void> =>
  engine.inTurn(job, () =>
    engine.change(job, async (library) => {
      const { store, index } = library
      refuseClashes(library, entries)
      const emptied = new Map([...store.removed].map((slot) => [store.ids[slot], slot]))
      const first = store.slots
      try {
        for (const { id, label, record } of entries) {
          const slot = emptied.get(id)
          const kept = slot !== undefined && isSame(store.record(slot), record) && index.descriptionOf(slot)
          library.append(id, label, record, kept || index.describe(unpackFigure(record)))
          await yieldToEvents(job)
        }
      } catch (error) {
        for (let slot = first; slot < store.slots; slot++) store.remove(slot)
        throw error
      }
      // One removal, undone, is not worth mending every link for.
      if (store.removed.size > 2 * store.size) await reclaimSlots(engine, job)
    }),
  )
