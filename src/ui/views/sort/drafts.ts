// A sorting is stored from its first name until a library is made of it, so that no reload or crash costs the names.
import type { DBSchema } from 'idb'
import { Model } from '../../state/model.ts'
import { Database } from '../../state/storage.ts'
import { fromLibrary, type Collection } from './collection.ts'

export interface Draft {
  id: string
  /** Of its collection. */
  name: string
  size: number
  groups: number
  /** By the shape's id. */
  names: Map<string, string>
}

/** The name that each of these shapes now has, if any, by its id. */
export type Renamings = Map<string, string | undefined>

interface Schema extends DBSchema {
  drafts: { key: string; value: Draft }
  collections: { key: string; value: Pick<Collection, 'leftovers' | 'doubts'> & { library: Uint8Array } }
}

const database = new Database<Schema>('shapevote-sort', ['drafts', 'collections'])

/** The drafts of all tabs. */
class Drafts extends Model {
  all: Draft[] = []
  readonly #otherTabs = new BroadcastChannel('shapevote-sort')

  constructor() {
    super()
    this.#otherTabs.onmessage = () => this.#read().catch(console.warn)
    this.#read().catch(console.warn)
  }

  /** Of a draft that is stored already only the `renamings` are written, so that another tab's names stay. */
  async store(draft: Draft, collection: Collection, renamings: Renamings): Promise<void> {
    const { matcher, leftovers, doubts } = collection
    const isStored = await (await database.read()).objectStore('drafts').getKey(draft.id)
    const library = isStored ? undefined : await matcher.save()
    await database.write(async (transaction) => {
      const stored = await transaction.objectStore('drafts').get(draft.id)
      if (!stored && !library) throw new Error('Another tab has just discarded these names.')
      if (library) await transaction.objectStore('collections').put({ library, leftovers, doubts }, draft.id)
      const names = new Map((stored ?? draft).names)
      for (const [id, name] of renamings) {
        if (name) names.set(id, name)
        else names.delete(id)
      }
      await transaction.objectStore('drafts').put({ ...draft, names }, draft.id)
    })
    await this.#announce()
  }

  async collectionOf({ id, name }: Draft): Promise<Collection> {
    const stored = await (await database.read()).objectStore('collections').get(id)
    if (!stored) throw new Error('Another tab has discarded these names, or made a library of them.')
    const { library, ...notes } = stored
    return { ...(await fromLibrary(name, library)), ...notes }
  }

  async discard(id: string): Promise<void> {
    await database.write((transaction) =>
      Promise.all([transaction.objectStore('drafts').delete(id), transaction.objectStore('collections').delete(id)]),
    )
    await this.#announce()
  }

  #announce(): Promise<void> {
    this.#otherTabs.postMessage(null)
    return this.#read()
  }

  async #read(): Promise<void> {
    this.all = await (await database.read()).objectStore('drafts').getAll()
    this.changed()
  }
}

export const drafts = new Drafts()
