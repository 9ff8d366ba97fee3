import type { Matcher } from '../../../index.ts'
import { blobOf } from '../../io/blob-of.ts'
import { fetchLibrary } from '../../io/fetch-library.ts'
import { byName } from '../../util/format.ts'
import type { Progress } from '../task.ts'
import { Contents } from './contents.ts'
import { appendChange, createLibrary, readSince, replaceSnapshot, type Change } from './database.ts'

/** Opening replays the changes since the snapshot. Past this many shapes, a new snapshot is the quicker. */
const SHAPES_BEFORE_SNAPSHOT = 300
/** A change to fewer shapes is over before a progress bar could be read. */
const SHAPES_WORTH_PROGRESS = 300
/** A longer list makes the browser's own suggestion box slow to open. */
const MOST_SUGGESTIONS = 2000

const sizeOf = (change: Change): number => Object.values(change)[0].length

export interface LibraryInfo {
  id: string
  name: string
  /** Only for a library that came with the page. */
  url?: string
  /** A small part of it, which answers a first visitor while the rest is on its way. */
  preview?: string
  /** Whether the page's own doodles make good examples for it. */
  doodles?: boolean
  /** The address of its sources and licences. */
  credits?: string
}

interface Hooks {
  onChange(): void
  onProgress(): void
  /** Gets each new matcher ready. */
  prepare(matcher: Matcher): Promise<unknown>
}

/** An open library. The database is the truth: a change is stored first, and the matcher follows. */
export class Library {
  info: LibraryInfo
  contents!: Contents
  /** Null until the whole library is open. */
  revision: number | null = null
  /** The changes that undo this tab's own, the latest last. */
  readonly undoable: Change[] = []
  /** Null unless a large change is being made. */
  progress: Progress | null = null
  readonly #hooks: Hooks
  #shapesSinceSnapshot = 0
  #queue: Promise<unknown> = Promise.resolve()

  constructor(info: LibraryInfo, hooks: Hooks) {
    this.info = info
    this.#hooks = hooks
  }

  get matcher(): Matcher {
    return this.contents.matcher
  }

  get size(): number {
    return this.contents.labels.size
  }

  suggestedLabels(): string[] {
    return [...this.contents.groups.keys()].slice(0, MOST_SUGGESTIONS).sort(byName)
  }

  /** Resolves with whether it opened; the library itself may open even if not. */
  async openPreview(url: string): Promise<boolean> {
    const contents = await fetchLibrary(url).then(Contents.open).catch(console.warn)
    if (contents) this.contents = contents
    return !!contents
  }

  /** Opens the library, or takes in what other tabs have changed. */
  sync(): Promise<unknown> {
    return this.#inTurn(() => this.#catchUp().then(() => this.#compact()))
  }

  edit(change: Change): Promise<void> {
    return this.#inTurn(() => this.#commit(change, (undo) => this.undoable.push(undo)))
  }

  undo(): Promise<void> {
    return this.#inTurn(async () => {
      const change = this.undoable.at(-1)
      if (change) await this.#commit(change, () => this.undoable.pop())
    })
  }

  close(): Promise<void> {
    return this.#inTurn(async () => this.contents?.matcher.dispose())
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#queue.then(work).finally(() => this.progress && this.#show(null))
    this.#queue = turn.catch(() => {})
    return turn
  }

  #show(progress: Progress | null): void {
    this.progress = progress
    this.#hooks.onProgress()
  }

  #report(change: Change, done = 0, total = 0): void {
    if (sizeOf(change) >= SHAPES_WORTH_PROGRESS) this.#show({ done, total })
  }

  async #commit(change: Change, onApplied: (undo: Change) => void): Promise<void> {
    const { id, url } = this.info
    this.#report(change)
    if (url) await createLibrary(id, null)
    const revision = await appendChange(id, change)
    // Other tabs need not wait for this one's matcher.
    this.#hooks.onChange()
    const undo = (await this.#catchUp()).get(revision)
    if (undo) onApplied(undo)
    this.#hooks.onChange()
    await this.#compact()
  }

  async #compact(): Promise<void> {
    const { id, url } = this.info
    // A library that came with the page keeps only its changes, so that a new release of its file still arrives.
    if (url || this.#shapesSinceSnapshot < SHAPES_BEFORE_SNAPSHOT) return
    this.#shapesSinceSnapshot = 0
    // The change is safe already; without room for a snapshot, opening is only slower.
    await replaceSnapshot(id, this.revision!, await blobOf(await this.matcher.save())).catch(console.warn)
  }

  /** Resolves with the undoing of each change that it applied, by revision. */
  async #catchUp(): Promise<Map<number, Change>> {
    const { revision, changes, restart } = await readSince(this.info.id, this.revision).catch((error) => {
      // Where the browser allows no storage, the libraries that came with the page still open.
      if (!this.info.url || this.revision !== null) throw error
      return { revision: 0, changes: [], restart: { snapshot: undefined } }
    })
    if (restart) {
      const fresh = await Contents.open(this.info.url ? await fetchLibrary(this.info.url) : restart.snapshot)
      await this.#hooks.prepare(fresh.matcher)
      this.contents?.matcher.dispose()
      this.contents = fresh
      this.undoable.length = this.#shapesSinceSnapshot = 0
    }
    const undoing = new Map<number, Change>()
    this.revision = revision - changes.length
    for (const change of changes) {
      undoing.set(
        this.revision + 1,
        await this.contents.apply(change, (done, total) => this.#report(change, done, total)),
      )
      this.revision++
      this.#shapesSinceSnapshot += sizeOf(change)
    }
    return undoing
  }
}
