import type { ReactiveControllerHost } from 'lit'
import { createMatcher, type Entry, type Matcher, type Outline } from '../../../index.ts'
import { putBack, takeOut } from '../../../inspect.ts'
import { THREADS } from '../../util/device.ts'
import type { Change, Example, Snapshot } from './database.ts'

/** Several screens of the gallery. */
const CACHED_OUTLINES = 2000

type OnProgress = (done: number, total: number) => void
type Host = Pick<ReactiveControllerHost, 'requestUpdate'>

/** A matcher, with what the page needs to know of its shapes without asking the worker. */
export class Contents {
  readonly matcher: Matcher
  /** The label of each id, in the order added. */
  readonly labels: Map<string, string>
  readonly #outlines = new Map<string, Outline>()
  readonly #wanted = new Set<string>()
  readonly #waiting = new Set<Host>()
  #groups: Map<string, string[]> | undefined

  private constructor(matcher: Matcher, labels: Map<string, string>) {
    this.matcher = matcher
    this.labels = labels
  }

  static async open(library: Snapshot | undefined): Promise<Contents> {
    const matcher = await createMatcher({ library, threads: THREADS })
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

  /** For use while rendering: one that has not been fetched is, and then the host renders again. */
  outlineFor(host: Host, id: string): Outline | undefined {
    if (this.#outlines.has(id)) return this.#outlines.get(id)
    if (this.#wanted.size === 0) queueMicrotask(() => this.#loadWanted())
    this.#wanted.add(id)
    this.#waiting.add(host)
  }

  async #loadWanted(): Promise<void> {
    const [ids, hosts] = [[...this.#wanted], [...this.#waiting]]
    this.#wanted.clear()
    this.#waiting.clear()
    // It fails only if the library changed meanwhile, and that renders the hosts again.
    if (await this.loadOutlines(ids).catch(() => false)) for (const host of hosts) host.requestUpdate()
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
   * Resolves with the ids that it changed. An id that is taken gets a number, and one that is gone is passed over, so
   * every tab comes to the same result.
   */
  apply(change: Change, onProgress: OnProgress): Promise<string[]> {
    return this.#apply(change, onProgress).finally(() => (this.#groups = undefined))
  }

  async #apply(change: Change, onProgress: OnProgress): Promise<string[]> {
    const { matcher, labels } = this
    if ('remove' in change) {
      const ids = change.remove.filter((id) => labels.has(id))
      for (const id of ids) {
        labels.delete(id)
        this.#outlines.delete(id)
      }
      await takeOut(matcher, ids)
      return ids
    }
    let entries: Entry[]
    if ('add' in change) {
      entries = (await matcher.add(this.#underFreeIds(change.add), { skipBad: true, onProgress })).added
    } else if ('putBack' in change) {
      entries = change.putBack
      await putBack(matcher, change.putBack)
    } else {
      entries = change.relabel.filter(({ id }) => labels.has(id))
      await matcher.relabel(entries)
    }
    for (const { id, label } of entries) labels.set(id, label)
    return entries.map(({ id }) => id)
  }

  #underFreeIds(examples: Example[]): Example[] {
    const taken = new Set<string>()
    return examples.map((example) => {
      let { id } = example
      for (let n = 2; this.labels.has(id) || taken.has(id); n++) id = `${example.id} (${n})`
      taken.add(id)
      return { ...example, id }
    })
  }
}
