// The caller's side of `operations/records.ts`.
import type { Geometry, Matcher, Reading, Shape } from '../../types.ts'
import type { Packed, ReadSettings } from '../operations/reading.ts'
import type { RecordEntry } from '../operations/records.ts'
import { clientOf } from './client.ts'

export type { Packed, RecordEntry }
export type PackedReading = Omit<Reading, 'shape' | 'objects'> & { shape: Packed; objects: Packed[] }

/** As `read`, for outlines that are only on their way back to the engine. */
export async function readPacked(matcher: Matcher, shape: Shape): Promise<PackedReading> {
  const { call, prepare } = clientOf(matcher)
  const settings: ReadSettings = { isPacked: true }
  return (await call('read', [await prepare(shape), settings])) as unknown as PackedReading
}

export const getPacked = (matcher: Matcher, ids: string[]) => clientOf(matcher).call('getPacked', [ids])

export const recordsOf = (matcher: Matcher, ids: string[]) => clientOf(matcher).call('records', [ids])

export const copiesOf = (matcher: Matcher, shapes: (Geometry | Uint8Array)[], signal?: AbortSignal) =>
  clientOf(matcher).call('copies', [shapes], { signal })

export async function takeOut(matcher: Matcher, ids: string[]): Promise<void> {
  const removed = await clientOf(matcher).call('takeOut', [ids])
  clientOf(matcher).size -= removed
}

export async function putBack(matcher: Matcher, entries: RecordEntry[]): Promise<void> {
  await clientOf(matcher).call('putBack', [entries])
  clientOf(matcher).size += entries.length
}
