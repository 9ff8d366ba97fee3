// The table that all tabs share. A change is a function of what is stored, applied inside one transaction, so a tab
// can never write an old copy over another's work.
import type { DBSchema } from 'idb'
import { Queue } from '../../../queue.ts'
import type { Leftovers } from '../../io/read-files.ts'
import { Model } from '../../state/model.ts'
import { Database, type Transaction } from '../../state/storage.ts'
import { byName } from '../../util/format.ts'
import { rowsOf, upgraded, type Row, type Source } from './source.ts'

export interface BatchLeftovers extends Leftovers {
  /** The files that were dropped and have no row yet. */
  waiting: string[]
}

interface Schema extends DBSchema {
  sources: { key: string; value: Source }
  leftovers: { key: 0; value: BatchLeftovers }
}

/** Undefined stands for a source that is not in the table. */
export type SourceChange = [key: string, change: (source: Source | undefined) => Source | undefined]
export type LeftoversChange = (leftovers: BatchLeftovers) => BatchLeftovers

interface Part {
  sources: [key: string, source: Source | undefined][]
  leftovers: BatchLeftovers
}

export const NO_LEFTOVERS: BatchLeftovers = { failed: [], skipped: [], waiting: [] }

const database = new Database<Schema>('shapevote-batch', ['sources', 'leftovers'])

async function readPart(transaction: Transaction<Schema, IDBTransactionMode>, keys: string[]): Promise<Part> {
  const stored = await Promise.all(keys.map((key) => transaction.objectStore('sources').get(key)))
  return {
    sources: stored.map((source, i) => [keys[i], source && upgraded(source)]),
    leftovers: { ...NO_LEFTOVERS, ...(await transaction.objectStore('leftovers').get(0)) },
  }
}

async function writePart(transaction: Transaction<Schema>, { sources, leftovers }: Part): Promise<void> {
  const store = transaction.objectStore('sources')
  await transaction.objectStore('leftovers').put(leftovers, 0)
  await Promise.all(sources.map(async ([key, source]) => (source ? store.put(source, key) : store.delete(key))))
}

interface Update {
  changes: SourceChange[]
  note: LeftoversChange
}

function applied({ sources, leftovers }: Part, updates: Update[]): Part {
  const changed = new Map(sources)
  for (const { changes } of updates) for (const [key, change] of changes) changed.set(key, change(changed.get(key)))
  return { sources: [...changed], leftovers: updates.reduce((soFar, { note }) => note(soFar), leftovers) }
}

const keysOf = (updates: Update[]) => [...new Set(updates.flatMap(({ changes }) => changes.map(([key]) => key)))]

const inOrder = (a: Source, b: Source) => a.order[0] - b.order[0] || a.order[1] - b.order[1] || byName(a.key, b.key)

export class Table extends Model {
  readonly sources = new Map<string, Source>()
  rows: Row[] = []
  leftovers = NO_LEFTOVERS
  #isLoaded = false
  /** What the browser refused to store. It shows in this tab, and is tried again with each later update. */
  #unsaved: Update[] = []
  readonly #queue = new Queue()
  readonly #otherTabs = new BroadcastChannel('shapevote-batch')

  constructor() {
    super()
    this.#otherTabs.onmessage = ({ data: keys }) => this.#queue.run(() => this.#read(keys)).catch(console.warn)
    this.load()
  }

  get isUnsaved(): boolean {
    return this.#unsaved.length > 0
  }

  /** Resolves once the stored table and every update asked for so far are here, or cannot be. */
  load(): Promise<void> {
    return this.#queue.run(async () => (this.#isLoaded ? undefined : this.#read())).catch(console.warn)
  }

  /** The changes must leave their arguments as they are, since they may be called again. */
  update(changes: SourceChange[], note: LeftoversChange = (same) => same): Promise<void> {
    this.load()
    return this.#queue.run(async () => {
      const update = { changes, note }
      const updates = [...this.#unsaved, update]
      try {
        const part = await database.write(async (transaction) => {
          const changed = applied(await readPart(transaction, keysOf(updates)), updates)
          await writePart(transaction, changed)
          return changed
        })
        this.#unsaved = []
        this.#otherTabs.postMessage(keysOf(updates))
        this.#show(part)
      } catch (error) {
        console.warn(error)
        this.#unsaved = updates
        const sources: Part['sources'] = keysOf([update]).map((key) => [key, this.sources.get(key)])
        this.#show(applied({ sources, leftovers: this.leftovers }, [update]))
      }
    })
  }

  async #read(keys?: string[]): Promise<void> {
    const transaction = await database.read()
    const wanted = keys && this.#isLoaded ? keys : await transaction.objectStore('sources').getAllKeys()
    const part = await readPart(transaction, [...new Set([...wanted, ...keysOf(this.#unsaved)])])
    this.#isLoaded = true
    this.#show(applied(part, this.#unsaved))
  }

  #show({ sources, leftovers }: Part): void {
    for (const [key, source] of sources) {
      if (source) this.sources.set(key, source)
      else this.sources.delete(key)
    }
    this.leftovers = leftovers
    this.rows = [...this.sources.values()].sort(inOrder).flatMap(rowsOf)
    this.changed()
  }
}
