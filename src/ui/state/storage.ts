import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb'
import { html, nothing } from 'lit'
import { Model } from './model.ts'

/** Whether the browser has promised not to delete what the page stores. */
class Persistence extends Model {
  isRefused = false
  #isAsked = false

  constructor() {
    super()
    this.#learn(navigator.storage?.persisted?.())
  }

  ask(): void {
    if (!this.#isAsked) this.#learn(navigator.storage?.persist?.())
    this.#isAsked = true
  }

  /** For a view that shows stored work. */
  render() {
    if (!this.isRefused) return nothing
    return html`<p class="small">
      This browser has not promised to keep your work. It may delete it when space runs short or, in Safari, after seven
      days without a visit. Export what matters.
    </p>`
  }

  async #learn(answer: Promise<boolean> | undefined): Promise<void> {
    this.isRefused = !(await answer?.catch(() => false))
    this.changed()
  }
}

export const persistence = new Persistence()

export type Transaction<Schema extends DBSchema, Mode extends IDBTransactionMode = 'readwrite'> = IDBPTransaction<
  Schema,
  StoreNames<Schema>[],
  Mode
>

/** An IndexedDB database. Each transaction spans all of its stores. */
export class Database<Schema extends DBSchema> {
  readonly #name: string
  readonly #stores: StoreNames<Schema>[]
  #opened: Promise<IDBPDatabase<Schema>> | undefined

  constructor(name: string, stores: StoreNames<Schema>[]) {
    this.#name = name
    this.#stores = stores
  }

  async read(): Promise<Transaction<Schema, 'readonly'>> {
    return (await this.#connect()).transaction(this.#stores)
  }

  /** All of the work is on the disk when this resolves, and none of it if this rejects. */
  async write<T>(work: (transaction: Transaction<Schema>) => Promise<T>): Promise<T> {
    persistence.ask()
    const transaction = (await this.#connect()).transaction(this.#stores, 'readwrite', { durability: 'strict' })
    const working = work(transaction)
    // A request that fails aborts by itself, but after an error thrown between requests the earlier ones would commit.
    working.catch(() => transaction.abort()).catch(() => {})
    const [result] = await Promise.all([working, transaction.done])
    return result
  }

  /** A connection that fails, is cut, or stands in the way of another tab's upgrade is given up until next needed. */
  #connect(): Promise<IDBPDatabase<Schema>> {
    const forget = () => (this.#opened = undefined)
    this.#opened ??= openDB<Schema>(this.#name, 1, {
      upgrade: (db) => this.#stores.forEach((store) => db.createObjectStore(store)),
      terminated: forget,
      blocking(_version, _wanted, { target }) {
        forget()
        ;(target as IDBDatabase).close()
      },
    })
    this.#opened.catch(forget)
    return this.#opened
  }
}
