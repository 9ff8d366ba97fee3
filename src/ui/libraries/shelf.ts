import { createMatcher, type BackendChoice } from '../../index.ts'
import { chooseBackend } from '../../inspect.ts'
import { byName, messageOf } from '../shared/format.ts'
import { Model } from '../shared/model.ts'
import { attempt } from '../shared/notices.ts'
import { createLibrary, deleteLibrary, listLibraries, renameLibrary, resetLibrary } from './database.ts'
import { Library, type LibraryInfo } from './library.ts'

const LAST_OPENED = `shapevote:${location.pathname}`

/** A browser that blocks storage throws on any use of it; the page then only forgets the last library. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage)
  } catch {
    return undefined
  }
}

async function listBuiltIn(): Promise<LibraryInfo[]> {
  const listed: Omit<LibraryInfo, 'id'>[] = await fetch('libraries.json')
    .then((response) => response.json())
    .catch((error) => Promise.reject(new Error(`libraries.json could not be read: ${messageOf(error)}`)))
  return listed.map((info) => ({ ...info, id: new URL(info.url!, location.href).pathname }))
}

/** Every library that the page knows, and the one that is open. */
class Shelf extends Model {
  all: LibraryInfo[] = []
  chosenId = withStorage((storage) => storage.getItem(LAST_OPENED)) ?? ''
  /** Null while the chosen library is opening, and if it could not be opened. */
  current: Library | null = null
  failure: string | null = null
  backend: BackendChoice = 'auto'
  #builtIn: LibraryInfo[] = []
  #opening: Promise<void> = Promise.resolve()
  readonly #otherTabs = new BroadcastChannel('shapevote')

  start(): Promise<void> {
    this.#otherTabs.onmessage = () => attempt(() => this.#refresh())
    return (this.#opening = attempt(async () => (this.#builtIn = await listBuiltIn())).then(() => this.#refresh()))
  }

  /** The open library, once it is open. */
  async ready(): Promise<Library> {
    await this.#opening
    if (!this.current) throw new Error(this.failure ?? 'No library is open. Choose or create one.')
    return this.current
  }

  open(id: string): Promise<void> {
    return (this.#opening = this.#open(id))
  }

  /** Makes and opens a library, empty or from a library file. A damaged file is refused before anything is stored. */
  async create(name: string, file?: Blob): Promise<void> {
    if (file) await (await createMatcher({ library: file, backend: 'cpu' })).dispose()
    const id = crypto.getRandomValues(new Uint32Array(3)).join('-')
    let free = name
    for (let n = 2; this.all.some((info) => info.name === free); n++) free = `${name} ${n}`
    // A copy, since the browser may store a picked file as a reference to the disk.
    await createLibrary(id, free, file && new Blob([await file.arrayBuffer()]))
    // Asks the browser not to clear the libraries when the disk runs short.
    navigator.storage?.persist()
    await this.#publish()
    await this.open(id)
  }

  async rename(id: string, name: string): Promise<void> {
    await renameLibrary(id, name)
    await this.#publish()
  }

  /** A library that came with the page stays, and loses the changes made to it. */
  async delete({ id, url }: LibraryInfo): Promise<void> {
    await (url ? resetLibrary(id) : deleteLibrary(id))
    await this.#publish()
  }

  async useBackend(choice: BackendChoice): Promise<void> {
    try {
      await chooseBackend((await this.ready()).matcher, choice)
      this.backend = choice
    } finally {
      this.changed()
    }
  }

  async #open(id: string): Promise<void> {
    const library = new Library(
      this.all.find((info) => info.id === id)!,
      () => {
        this.#otherTabs.postMessage(null)
        this.changed()
      },
    )
    this.current?.close()
    this.current = this.failure = null
    this.chosenId = id
    withStorage((storage) => storage.setItem(LAST_OPENED, id))
    this.changed()
    try {
      await library.sync()
      if (this.backend !== 'auto')
        await chooseBackend(library.matcher, this.backend).catch(() => (this.backend = 'auto'))
      // Another tab may have changed it while it was opening.
      await library.sync()
      if (this.chosenId === id && !this.current) this.current = library
      else await library.close()
    } catch (error) {
      if (this.chosenId === id) this.failure = messageOf(error)
    }
    this.changed()
  }

  #publish(): Promise<void> {
    this.#otherTabs.postMessage(null)
    return this.#refresh()
  }

  async #refresh(): Promise<void> {
    const records = await listLibraries().catch(() => [])
    const own = records.flatMap(({ id, name }) => (name === null ? [] : [{ id, name }]))
    this.all = [...this.#builtIn, ...own.sort((a, b) => byName(a.name, b.name))]
    const info = this.all.find(({ id }) => id === this.chosenId)
    if (this.current && info) {
      this.current.info = info
      await this.current.sync()
    } else if (this.all.length > 0) await this.open((info ?? this.all[0]).id)
    this.changed()
  }
}

export const shelf = new Shelf()
