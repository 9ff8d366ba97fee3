import { ShapevoteError, type Matcher } from '../../../index.ts'
import { Queue } from '../../../queue.ts'
import { blobOf } from '../../io/blob-of.ts'
import { fetchLibrary } from '../../io/fetch-library.ts'
import { byName } from '../../util/format.ts'
import { UndoHistory } from '../history.ts'
import type { Progress } from '../task.ts'
import { Contents } from './contents.ts'
import { appendChanges, createLibrary, readSince, replaceSnapshot, type Change } from './database.ts'
import { effectsOf, type Effect } from './effects.ts'

/** Opening replays the changes since the snapshot. Past this many shapes, a new snapshot is the quicker. */
const SHAPES_BEFORE_SNAPSHOT = 300
/** Writing a snapshot keeps the worker busy, so the page first gets the outlines that it shows. */
const SNAPSHOT_AFTER_MS = 500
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
  /** Something was stored that other tabs should take in. */
  onStored(): void
  /** There is something new to show. */
  onUpdate(): void
  /** Gets each new matcher ready. */
  prepare(matcher: Matcher): Promise<unknown>
}

/** An open library. The database is the truth: a change is stored first, and the matcher follows. */
export class Library {
  info: LibraryInfo
  contents!: Contents
  /** Null until the whole library is open. */
  revision: number | null = null
  /** Of this tab's own changes. */
  readonly history = new UndoHistory()
  /** Null unless a large change is being made. */
  progress: Progress | null = null
  readonly #hooks: Hooks
  #shapesSinceSnapshot = 0
  readonly #queue = new Queue()
  #isClosed = false

  constructor(info: LibraryInfo, hooks: Hooks) {
    this.info = info
    this.#hooks = hooks
    this.history.subscribe(hooks.onUpdate)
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
  sync(): Promise<void> {
    return this.#inTurn(async () => void (this.#isClosed || (await this.#catchUp())))
  }

  /** `plan` sees the library as it is when its changes are stored: if another tab gets in between, it is asked again. */
  commit(plan: () => Change[] | Promise<Change[]>): Promise<Effect[]> {
    return this.#inTurn(async () => {
      if (this.#isClosed) throw new ShapevoteError('disposed', 'The library is closed.')
      const { id, url } = this.info
      if (url) await createLibrary(id, null)
      let changes: Change[]
      do {
        await this.#catchUp()
        changes = (await plan()).filter((change) => sizeOf(change) > 0)
        if (changes.length === 0) return []
        for (const change of changes) this.#report(change)
      } while (!(await appendChanges(id, this.revision!, changes)))
      // Other tabs need not wait for this one's matcher.
      this.#hooks.onStored()
      const effects: Effect[][] = []
      for (const change of changes) effects.push(await effectsOf(this.contents, change, () => this.#apply(change)))
      return effects.flat()
    })
  }

  close(): Promise<void> {
    return this.#queue.run(async () => {
      this.#isClosed = true
      await this.#snapshot()
      await this.contents?.matcher.dispose()
    })
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#queue.run(work).finally(() => {
      this.#show(null)
      setTimeout(() => this.#queue.run(() => this.#snapshot()), SNAPSHOT_AFTER_MS)
    })
  }

  #show(progress: Progress | null): void {
    this.progress = progress
    this.#hooks.onUpdate()
  }

  #report(change: Change, done = 0, total = 0): void {
    if (sizeOf(change) >= SHAPES_WORTH_PROGRESS) this.#show({ done, total })
  }

  async #apply(change: Change): Promise<string[]> {
    const ids = await this.contents.apply(change, (done, total) => this.#report(change, done, total))
    this.revision!++
    this.#shapesSinceSnapshot += sizeOf(change)
    return ids
  }

  async #snapshot(): Promise<void> {
    const { id, url } = this.info
    // A library that came with the page keeps only its changes, so that a new release of its file still arrives.
    if (url || this.#shapesSinceSnapshot < SHAPES_BEFORE_SNAPSHOT) return
    this.#shapesSinceSnapshot = 0
    // The change is safe already; without room for a snapshot, opening is only slower.
    const store = (file: Blob) => replaceSnapshot(id, this.revision!, file)
    await this.matcher.save().then(blobOf).then(store).catch(console.warn)
  }

  async #catchUp(): Promise<void> {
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
      this.#shapesSinceSnapshot = 0
    }
    this.revision = revision - changes.length
    for (const change of changes) await this.#apply(change)
  }
}
