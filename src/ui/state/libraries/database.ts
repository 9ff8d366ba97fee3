import type { DBSchema } from 'idb'
import type { Entry, Geometry } from '../../../index.ts'
import type { RecordEntry } from '../../../inspect.ts'
import { messageOf } from '../../util/format.ts'
import { Database, type Transaction } from '../storage.ts'

// A library is a snapshot (a library file) plus the numbered changes made since. A change is only ever appended, in
// one transaction, so tabs cannot overwrite each other and a failed write leaves what was there.

export type Example = Entry & { shape: Geometry }
export type Change = { add: Example[] } | { remove: string[] } | { relabel: Entry[] } | { putBack: RecordEntry[] }

export type Snapshot = Blob | ArrayBuffer

export interface LibraryRecord {
  id: string
  /** Null for a library that came with the page, whose snapshot is its file. */
  name: string | null
  /** The number of the last change, and of the last one that the snapshot includes. */
  revision: number
  snapshotRevision: number
}

interface Schema extends DBSchema {
  libraries: { key: string; value: LibraryRecord }
  snapshots: { key: string; value: Snapshot }
  changes: { key: [id: string, revision: number]; value: Change }
}

const database = new Database<Schema>('shapevote', ['libraries', 'snapshots', 'changes'])

const changesBetween = (id: string, after: number, last = Infinity) => IDBKeyRange.bound([id, after], [id, last], true)

async function write<T>(work: (transaction: Transaction<Schema>) => Promise<T>): Promise<T> {
  try {
    return await database.write(work)
  } catch (error) {
    const cause =
      (error as Error).name === 'QuotaExceededError'
        ? 'This browser’s storage is full. Delete a library or free some disk space, then try again.'
        : messageOf(error)
    throw new Error(`Nothing was saved, and your libraries are as they were. ${cause}`, { cause: error })
  }
}

/** A Blob is stored without holding up the page, but Safari's private tabs take only bytes. */
const asBlobOrBytes = (file: Blob | undefined, store: (snapshot?: Snapshot) => Promise<void>) =>
  store(file).catch(async (error) => (file ? store(await file.arrayBuffer()) : Promise.reject(error)))

async function existing(transaction: Transaction<Schema>, id: string): Promise<LibraryRecord> {
  const record = await transaction.objectStore('libraries').get(id)
  if (!record) throw new Error('The library was deleted in another tab.')
  return record
}

export const listLibraries = async (): Promise<LibraryRecord[]> =>
  (await database.read()).objectStore('libraries').getAll()

/** What has happened since a revision. Where changes that old are gone, it starts from the snapshot. */
export async function readSince(id: string, since: number | null) {
  const transaction = await database.read()
  const { revision = 0, snapshotRevision = 0 } = (await transaction.objectStore('libraries').get(id)) ?? {}
  const changesAfter = (after: number) => transaction.objectStore('changes').getAll(changesBetween(id, after))
  if (since !== null) {
    const changes = await changesAfter(since)
    if (since + changes.length === revision) return { revision, changes, restart: null }
  }
  const snapshot = await transaction.objectStore('snapshots').get(id)
  return { revision, changes: await changesAfter(snapshotRevision), restart: { snapshot } }
}

/** Does nothing if the library is there already. */
export const createLibrary = (id: string, name: string | null, file?: Blob) =>
  asBlobOrBytes(file, (snapshot) =>
    write(async (transaction) => {
      if (await transaction.objectStore('libraries').getKey(id)) return
      await transaction.objectStore('libraries').put({ id, name, revision: 0, snapshotRevision: 0 }, id)
      if (snapshot) await transaction.objectStore('snapshots').put(snapshot, id)
    }),
  )

export const renameLibrary = (id: string, name: string) =>
  write(async (transaction) =>
    transaction.objectStore('libraries').put({ ...(await existing(transaction, id)), name }, id),
  )

export const deleteLibrary = (id: string) =>
  write(async (transaction) => {
    await transaction.objectStore('libraries').delete(id)
    await transaction.objectStore('snapshots').delete(id)
    await transaction.objectStore('changes').delete(changesBetween(id, 0))
  })

/** Forgets every change to a library that came with the page. Skipping a revision makes each tab start afresh. */
export const resetLibrary = (id: string) =>
  write(async (transaction) => {
    const record = await transaction.objectStore('libraries').get(id)
    if (!record) return
    const revision = record.revision + 1
    await transaction.objectStore('libraries').put({ ...record, revision, snapshotRevision: revision }, id)
    await transaction.objectStore('changes').delete(changesBetween(id, 0))
  })

/** Stores nothing, and resolves with false, if the library is no longer at the revision that the changes were meant for. */
export const appendChanges = (id: string, revision: number, changes: Change[]) =>
  write(async (transaction) => {
    const record = await existing(transaction, id)
    if (record.revision !== revision) return false
    for (const change of changes) await transaction.objectStore('changes').add(change, [id, ++record.revision])
    await transaction.objectStore('libraries').put(record, id)
    return true
  })

/** Keeps the changes since the snapshot before, so that a tab which is a little behind can still follow. */
export const replaceSnapshot = (id: string, revision: number, file: Blob) =>
  asBlobOrBytes(file, (snapshot) =>
    write(async (transaction) => {
      const record = await existing(transaction, id)
      if (record.snapshotRevision >= revision) return
      await transaction.objectStore('snapshots').put(snapshot!, id)
      await transaction.objectStore('changes').delete(changesBetween(id, -1, record.snapshotRevision))
      await transaction.objectStore('libraries').put({ ...record, snapshotRevision: revision }, id)
    }),
  )
