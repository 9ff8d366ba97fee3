// The table between visits. Each file is a record of its own, so a correction writes little and two tabs lose nothing.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb'
import type { Leftovers } from '../../io/read-files.ts'
import type { Source } from './source.ts'

interface Schema extends DBSchema {
  sources: { key: string; value: Source }
  leftovers: { key: 0; value: Leftovers }
}

const STORES = ['sources', 'leftovers'] as const

let opened: Promise<IDBPDatabase<Schema>> | undefined
const database = async () =>
  (opened ??= openDB<Schema>('shapevote-batch', 1, {
    upgrade: (db) => STORES.forEach((store) => db.createObjectStore(store)),
    terminated: () => (opened = undefined),
  }))

export async function load(): Promise<{ sources: Source[]; leftovers?: Leftovers }> {
  const db = await database()
  return { sources: await db.getAll('sources'), leftovers: await db.get('leftovers', 0) }
}

export async function save(changed: Source[], removed: Source[], leftovers: Leftovers): Promise<void> {
  const transaction = (await database()).transaction(STORES, 'readwrite')
  const sources = transaction.objectStore('sources')
  await Promise.all([
    ...changed.map((source) => sources.put(source, source.key)),
    ...removed.map(({ key }) => sources.delete(key)),
    transaction.objectStore('leftovers').put(leftovers, 0),
    transaction.done,
  ])
}
