import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb'
import type { Entry, Geometry } from '../../../index.ts'
import { messageOf } from '../../util/format.ts'

// A library is a snapshot (a library file) plus the numbered changes made since. A change is only ever appended, in
// one transaction, so tabs cannot overwrite each other and a failed write leaves what was there.

export type Example = Entry & { shape: Geometry }
export type Change = { add: Example[] } | { remove: string[] } | { relabel: Entry[] }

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
  snapshots: { key: string; value: Blob }
  changes: { key: [id: string, revision: number]; value: Change }
}

const STORES = ['libraries', 'snapshots', 'changes'] as const
type Transaction = IDBPTransaction<Schema, typeof STORES, 'readwrite'>

let opened: Promise<IDBPDatabase<Schema>> | undefined
const forget = () => (opened = undefined)

/** A connection that fails, is cut, or stands in the way of another tab's upgrade is given up until next needed. */
async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>('shapevote', 1, {
    upgrade: (db) => STORES.forEach((store) => db.createObjectStore(store)),
    terminated: forget,
    blocking(_version, _wanted, { target }) {
      forget()
      ;(target as IDBDatabase).close()
    },
  })
  opened.catch(forget)
  return opened
}

const changesBetween = (id: string, after: number, last = Infinity) => IDBKeyRange.bound([id, after], [id, last], true)

async function write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
  try {
    const transaction = (await database()).transaction(STORES, 'readwrite', { durability: 'strict' })
    const working = work(transaction)
    // A request that fails aborts by itself, but after an error thrown between requests the earlier ones would commit.
    working.catch(() => transaction.abort()).catch(() => {})
    const [result] = await Promise.all([working, transaction.done])
    return result
  } catch (error) {
    const cause =
      (error as Error).name === 'QuotaExceededError'
        ? 'This browser’s storage is full. Delete a library or free some disk space, then try again.'
        : messageOf(error)
    throw new Error(`Nothing was saved, and your libraries are as they were. ${cause}`, { cause: error })
  }
}

async function existing(transaction: Transaction, id: string): Promise<LibraryRecord> {
  const record = await transaction.objectStore('libraries').get(id)
  if (!record) throw new Error('The library was deleted in another tab.')
  return record
}

export const listLibraries = async (): Promise<LibraryRecord[]> => (await database()).getAll('libraries')

/** What has happened since a revision. Where changes that old are gone, it starts from the snapshot. */
export async function readSince(id: string, since: number | null) {
  const transaction = (await database()).transaction(STORES)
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
export const createLibrary = (id: string, name: string | null, snapshot?: Blob) =>
  write(async (transaction) => {
    if (await transaction.objectStore('libraries').getKey(id)) return
    await transaction.objectStore('libraries').put({ id, name, revision: 0, snapshotRevision: 0 }, id)
    if (snapshot) await transaction.objectStore('snapshots').put(snapshot, id)
  })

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

/** Resolves with the change's revision. */
export const appendChange = (id: string, change: Change) =>
  write(async (transaction) => {
    const record = await existing(transaction, id)
    const revision = record.revision + 1
    await transaction.objectStore('changes').add(change, [id, revision])
    await transaction.objectStore('libraries').put({ ...record, revision }, id)
    return revision
  })

/** Keeps the changes since the snapshot before, so that a tab which is a little behind can still follow. */
export const replaceSnapshot = (id: string, revision: number, snapshot: Blob) =>
  write(async (transaction) => {
    const record = await existing(transaction, id)
    if (record.snapshotRevision >= revision) return
    await transaction.objectStore('snapshots').put(snapshot, id)
    await transaction.objectStore('changes').delete(changesBetween(id, -1, record.snapshotRevision))
    await transaction.objectStore('libraries').put({ ...record, snapshotRevision: revision }, id)
  })
