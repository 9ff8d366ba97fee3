import type { BatchOptions, Entry, Point } from '../../../index.ts'
import { getPacked, type Packed } from '../../../inspect.ts'
import { Queue } from '../../../queue.ts'
import { align, findDuplicates, group, type Grouped } from '../../../study.ts'
import { UndoHistory } from '../../state/history.ts'
import { Model } from '../../state/model.ts'
import { notices } from '../../state/notices.ts'
import { count } from '../../util/format.ts'
import type { Collection } from './collection.ts'
import { drafts, type Draft, type Renamings } from './drafts.ts'

export interface Item extends Grouped {
  outline: Packed
  /** The name that the user gave it. */
  name?: string
}

/** The shapes of one name or, of those without a name, of one proposed group. */
export interface Pile {
  title: string
  isNamed: boolean
  items: Item[]
  /** Missing while it is worked out. */
  summary?: { mean: Point[]; oddest: Item[] }
}

const ODDEST_SHOWN = 3

export const titleOf = ({ name, group }: Item): string => name ?? `group ${group}`

export const labelOf = ({ name, label }: Item): string => name ?? label

/** A collection with its map, its groups, and the names that the user has given. */
export class Sorting extends Model {
  readonly history = new UndoHistory()
  readonly byId: Map<string, Item>
  piles: Pile[] = []
  selection = new Set<Item>()
  /** Undefined until they are known. */
  duplicates?: Entry[][]
  /** Whether the browser would not store the latest names. */
  isRefused = false
  groups: number
  readonly proposed: number
  readonly collection: Collection
  readonly items: Item[]
  #draftId = `${Date.now()} ${Math.random()}`
  #unstored: Renamings = new Map()
  readonly #storing = new Queue()

  static async of(collection: Collection, options: BatchOptions, draft?: Draft): Promise<Sorting> {
    const { groups, shapes } = await group(collection.matcher, options)
    const outlines = await getPacked(
      collection.matcher,
      shapes.map(({ id }) => id),
    )
    const sorting = new Sorting(
      collection,
      shapes.map((shape, i) => ({ ...shape, outline: outlines[i] })),
      groups,
    )
    if (draft && draft.groups !== groups) await sorting.regroup(draft.groups, options)
    sorting.#draftId = draft?.id ?? sorting.#draftId
    sorting.followDraft()
    return sorting
  }

  private constructor(collection: Collection, items: Item[], groups: number) {
    super()
    this.collection = collection
    this.items = items
    this.groups = this.proposed = groups
    this.byId = new Map(items.map((item) => [item.id, item]))
    this.#pileUp()
  }

  /** Whether some names are in this tab alone. */
  get isUnsaved(): boolean {
    return this.#unstored.size > 0
  }

  select(items: Iterable<Item>): void {
    this.selection = new Set(items)
    this.changed()
  }

  /** Shapes keep their places and their names. */
  async regroup(groups: number, options: BatchOptions): Promise<void> {
    const asked = groups === this.proposed ? undefined : groups
    const { shapes } = await group(this.collection.matcher, { ...options, groups: asked, map: false })
    shapes.forEach((shape, i) => (this.items[i].group = shape.group))
    this.groups = groups
    this.#pileUp()
    if (this.#draft) this.#store()
  }

  name(items: Item[], name: string): void {
    if (/^group \d+$/.test(name))
      throw new Error(`“${name}” would be mixed up with a proposed group. Choose another name.`)
    const [before, after] = [items.map((item) => item.name), items.map(() => name)]
    const move = (from: Item['name'][], to: Item['name'][]) => {
      let left = 0
      items.forEach((item, i) => (item.name === from[i] ? this.#unstored.set(item.id, (item.name = to[i])) : left++))
      if (left > 0) notices.show({ text: `Left ${count(left, 'shape')} that another tab has named since.` })
      this.selection = new Set()
      this.#pileUp()
      this.#store()
      return left < items.length
    }
    const redo = () => move(before, after)
    redo()
    this.history.record({ name: `naming “${name}”`, undo: () => move(after, before), redo })
  }

  /** Takes the stored names, which another tab may have given. */
  followDraft(): void {
    const names = this.#draft?.names
    const behind = names ? this.items.filter(({ id, name }) => name !== names.get(id) && !this.#unstored.has(id)) : []
    for (const item of behind) item.name = names!.get(item.id)
    if (behind.length > 0) this.#pileUp()
  }

  /** Resolves when every name given so far is stored, or refused. */
  stored(): Promise<void> {
    return this.#storing.run(async () => {})
  }

  /** For when a library holds the names. */
  discardDraft(): Promise<void> {
    return this.#storing.run(async () => {
      this.#unstored.clear()
      this.isRefused = false
      if (this.#draft) await drafts.discard(this.#draftId)
    })
  }

  /** Works out what is still missing: the piles' means, and then the duplicates. */
  async complete(): Promise<void> {
    const { matcher } = this.collection
    const piles = this.piles.filter(({ summary }) => !summary)
    // One at a time, so that each mean lies as its own shapes do.
    const alignments = await Promise.all(piles.map(({ items }) => align(matcher, [items.map(({ id }) => id)])))
    alignments.forEach(([{ mean, shapes }], i) => {
      const oddest = shapes.sort((a, b) => b.oddness - a.oddness).slice(0, Math.min(ODDEST_SHOWN, shapes.length - 1))
      piles[i].summary = { mean, oddest: oddest.map(({ id }) => this.byId.get(id)!) }
    })
    if (piles.length > 0) this.changed()
    if (this.duplicates) return
    this.duplicates = await findDuplicates(matcher)
    this.changed()
  }

  get #draft(): Draft | undefined {
    return drafts.all.find(({ id }) => id === this.#draftId)
  }

  #store(): void {
    this.#storing.run(async () => {
      const { collection, items, groups } = this
      const names = new Map(items.flatMap(({ id, name }) => (name ? [[id, name]] : [])))
      const draft = { id: this.#draftId, name: collection.name, size: items.length, groups, names }
      const renamings = new Map(this.#unstored)
      try {
        await (names.size > 0 ? drafts.store(draft, collection, renamings) : drafts.discard(draft.id))
        for (const [id, name] of renamings) if (this.#unstored.get(id) === name) this.#unstored.delete(id)
        this.isRefused = false
      } catch (error) {
        console.warn(error)
        this.isRefused = true
      }
      this.changed()
    })
  }

  #pileUp(): void {
    const old = new Map(this.piles.map((pile) => [pile.items[0], pile]))
    const piles = new Map<string, Pile>()
    for (const item of this.items.toSorted((a, b) => a.group - b.group)) {
      const title = titleOf(item)
      if (!piles.has(title)) piles.set(title, { title, isNamed: !!item.name, items: [] })
      piles.get(title)!.items.push(item)
    }
    this.piles = [...piles.values()]
    for (const pile of this.piles) {
      const { items, summary } = old.get(pile.items[0]) ?? {}
      if (items?.length === pile.items.length && items.every((item, i) => item === pile.items[i]))
        pile.summary = summary
    }
    this.changed()
  }
}
