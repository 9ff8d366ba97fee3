// Shapes as the very bytes that the library keeps, so that the page can know one again and undo its removal exactly.
import { crc32 } from '#platform/checksum'
import { unpackFigure } from '../../library/record.ts'
import type { Entry, Geometry } from '../../types.ts'
import type { Engine } from '../engine.ts'
import { yieldToEvents, type Job } from '../job.ts'
import { recordOf } from './reading.ts'

export type RecordEntry = Entry & { record: Uint8Array }

const isSame = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && a.every((byte, i) => byte === b[i])

/** An outline in flat arrays, which are several times smaller to hold and quicker to send than lists of points. */
export type Packed = { rings: Flat[] } | { strokes: Flat[] }
type Flat = Float32Array | Float64Array

export const getPacked = (engine: Engine, job: Job, ids: string[]): Promise<Packed[]> =>
  engine.use(job, ({ store }) =>
    ids.map((id) => {
      const { kind, paths } = store.figure(store.slotOf(id))
      return kind === 'rings' ? { rings: paths } : { strokes: paths }
    }),
  )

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
export const takeOut = (engine: Engine, job: Job, ids: string[]): Promise<void> =>
  engine.inTurn(job, () =>
    engine.change(job, ({ store }) => ids.map((id) => store.slotOf(id)).forEach((slot) => store.remove(slot))),
  )

/**
 * Adds shapes under ids that are free. One that was taken out is not described again, and, as after a removal, links
 * are mended when next needed.
 */
export const putBack = (engine: Engine, job: Job, entries: RecordEntry[]): Promise<void> =>
  engine.inTurn(job, () =>
    engine.change(job, async (library) => {
      const { index } = library
      for (const { id, label, record } of entries) {
        library.append(id, label, record, index.describe(unpackFigure(record)))
        await yieldToEvents(job)
      }
    }),
  )
