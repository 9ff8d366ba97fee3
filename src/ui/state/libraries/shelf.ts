import { createMatcher, type BackendChoice } from '../../../index.ts'
import { chooseBackend } from '../../../inspect.ts'
import { blobOf } from '../../io/blob-of.ts'
import { byName, messageOf } from '../../util/format.ts'
import type { Progress } from '../task.ts'
import { Model } from '../model.ts'
import { attempt, notices } from '../notices.ts'
import { isFirstVisit, lastOpened, listBuiltIn, remember } from './catalogue.ts'
import { createLibrary, deleteLibrary, listLibraries, renameLibrary, resetLibrary } from './database.ts'
import { Library, type LibraryInfo } from './library.ts'

/** The rest of a library waits for the first answer from its preview, but no longer than this. */
const LONGEST_PREVIEW_MS = 2000

/** Every library that the page knows, and the one that is open. */
class Shelf extends Model {
  all: LibraryInfo[] = []
  chosenId = lastOpened()
  /** Null while the chosen library is opening, and if it could not be opened. */
  current: Library | null = null
  failure: string | null = null
  backend: BackendChoice = 'auto'
  /** For a view to call when it has shown an answer. */
  onAnswer = (): void => {}
  #builtIn: LibraryInfo[] = []
  /** The chosen library, open or not. */
  #latest: Library | undefined
  #opening: Promise<void> = Promise.resolve()
  readonly #otherTabs = new BroadcastChannel('shapevote')

  /** Of a large change to the chosen library, which may be one that is made again as it opens. */
  get progress(): Progress | null {
    return this.#latest?.progress ?? null
  }

  start(): Promise<void> {
    this.#otherTabs.onmessage = () => attempt(() => this.#followOtherTab())
    return (this.#opening = attempt(async () => (this.#builtIn = await listBuiltIn())).then(() => this.#refresh()))
  }

  /** The open library, once it is open. */
  async ready(): Promise<Library> {
    await this.#opening
    if (!this.current) throw new Error(this.failure ?? 'No library is open. Choose or create one.')
    return this.current
  }

  open(id: string): Promise<void> {
    return (this.#opening = this.#open(this.all.find((info) => info.id === id)!))
  }

  /** Makes and opens a library, empty or from a library file. A damaged file is refused before anything is stored. */
  async create(name: string, file?: Blob): Promise<void> {
    if (file) await (await createMatcher({ library: file, backend: 'cpu' })).dispose()
    const id = crypto.getRandomValues(new Uint32Array(3)).join('-')
    let free = name
    for (let n = 2; this.all.some((info) => info.name === free); n++) free = `${name} ${n}`
    // A copy, since the browser may store a picked file as a reference to the disk.
    await createLibrary(id, free, file && (await blobOf(file)))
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

  async #open(info: LibraryInfo): Promise<void> {
    const library = new Library(info, {
      onStored: () => this.#otherTabs.postMessage(null),
      onUpdate: () => this.changed(),
      prepare: async (matcher) =>
        this.backend === 'auto' || chooseBackend(matcher, this.backend).catch(() => (this.backend = 'auto')),
    })
    const hasPreview = info.preview && !this.#latest && isFirstVisit()
    this.#latest?.close()
    this.#latest = library
    this.chosenId = info.id
    remember(info.id)
    notices.dismissAction()
    const show = (current: Library | null, failure: string | null = null) => {
      if (this.#latest !== library) return void library.close()
      Object.assign(this, { current, failure })
      this.changed()
    }
    show(null)
    try {
      if (hasPreview && (await library.openPreview(info.preview!))) {
        show(library)
        await new Promise<void>((resolve) => setTimeout((this.onAnswer = resolve), LONGEST_PREVIEW_MS))
      }
      await library.sync()
      show(library)
    } catch (error) {
      show(null, messageOf(error))
    }
  }

  #publish(): Promise<void> {
    this.#otherTabs.postMessage(null)
    return this.#refresh()
  }

  async #followOtherTab(): Promise<void> {
    const info = this.#latest?.info
    await this.#refresh()
    if (info && !this.all.some(({ id }) => id === info.id))
      notices.show({ text: `“${info.name}” was deleted in another tab.` })
  }

  async #refresh(): Promise<void> {
    // Where the browser allows no storage, the libraries that came with the page still open.
    const records = await listLibraries().catch((error) =>
      this.#latest && !this.#latest.info.url ? Promise.reject(error) : [],
    )
    const own = records.flatMap(({ id, name }) => (name === null ? [] : [{ id, name }]))
    this.all = [...this.#builtIn, ...own.sort((a, b) => byName(a.name, b.name))]
    const info = this.all.find(({ id }) => id === this.chosenId)
    if (this.#latest && info && !this.failure) {
      this.#latest.info = info
      await this.#latest.sync()
    } else if (this.all.length > 0) await this.open((info ?? this.all[0]).id)
    else Object.assign(this, { current: null, failure: 'There is no library yet. Make or import one under Library.' })
    this.changed()
  }
}

export const shelf = new Shelf()
