import { createMatcher, type Matcher, type Outline } from '../../../index.ts'
import { pack } from '../../util/packed.ts'
import type { Change, Example } from './database.ts'

/** Several screens of the gallery. */
const CACHED_OUTLINES = 2000
/** The page takes in this many outlines from the worker within a frame or two. */
const OUTLINES_AT_ONCE = 200

type OnProgress = (done: number, total: number) => void

/** A matcher, with what the page needs to know of its shapes without asking the worker. */
export class Contents {
  readonly matcher: Matcher
  /** The label of each id, in the order added. */
  readonly labels: Map<string, string>
  readonly #outlines = new Map<string, Outline>()
  #groups: Map<string, string[]> | undefined

  private constructor(matcher: Matcher, labels: Map<string, string>) {
    this.matcher = matcher
    this.labels = labels
  }

  static async open(library: Blob | undefined): Promise<Contents> {
    const matcher = await createMatcher({ library })
    return new Contents(matcher, new Map((await matcher.list()).map(({ id, label }) => [id, label])))
  }

  /** The ids under each label. */
  get groups(): ReadonlyMap<string, string[]> {
    if (this.#groups) return this.#groups
    const groups = new Map<string, string[]>()
    this.labels.forEach((label, id) => groups.get(label)?.push(id) ?? groups.set(label, [id]))
    return (this.#groups = groups)
  }

  /** Undefined until `loadOutlines` has fetched it. */
  outline(id: string): Outline | undefined {
    return this.#outlines.get(id)
  }

  /** Resolves with whether any had to be fetched. */
  async loadOutlines(ids: string[]): Promise<boolean> {
    if (this.#outlines.size > CACHED_OUTLINES) this.#outlines.clear()
    const missing = [...new Set(ids)].filter((id) => this.labels.has(id) && !this.#outlines.has(id))
    if (missing.length === 0) return false
    for (const { id, shape } of await this.matcher.get(missing)) this.#outlines.set(id, shape)
    return true
  }

  /**
   * Returns the change that undoes this one. Another tab may have got there first, so shapes that are gone are passed
   * over, and an id that is taken gets a number: every tab comes to the same result.
   */
  apply(change: Change, onProgress: OnProgress): Promise<Change> {
    return this.#apply(change, onProgress).finally(() => (this.#groups = undefined))
  }

  async #apply(change: Change, onProgress: OnProgress): Promise<Change> {
    const { matcher, labels } = this
    if ('add' in change) {
      const taken = new Set<string>()
      const entries = change.add.map((entry) => {
        let id = entry.id
        for (let n = 2; labels.has(id) || taken.has(id); n++) id = `${entry.id} (${n})`
        taken.add(id)
        return { ...entry, id }
      })
      const { added } = await matcher.add(entries, { skipBad: true, onProgress })
      for (const { id, label } of added) labels.set(id, label)
      return { remove: added.map(({ id }) => id) }
    }
    if ('remove' in change) {
      const ids = change.remove.filter((id) => labels.has(id))
      const removed: Example[] = []
      // In slices, since a whole large library would not fit in memory as lists of points.
      for (let at = 0; at < ids.length; at += OUTLINES_AT_ONCE) {
        onProgress(at, ids.length)
        const some = await matcher.get(ids.slice(at, at + OUTLINES_AT_ONCE))
        removed.push(...some.map((entry) => ({ ...entry, shape: pack(entry.shape, false) })))
      }
      for (const id of ids) {
        labels.delete(id)
        this.#outlines.delete(id)
      }
      await matcher.remove(ids)
      return { add: removed }
    }
    const entries = change.relabel.filter(({ id }) => labels.has(id))
    const before = entries.map(({ id }) => ({ id, label: labels.get(id)! }))
    await matcher.relabel(entries)
    for (const { id, label } of entries) labels.set(id, label)
    return { relabel: before }
  }
}
