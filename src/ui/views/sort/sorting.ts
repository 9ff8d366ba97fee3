import type { BatchOptions, Entry, Point } from '../../../index.ts'
import { getPacked, type Packed } from '../../../inspect.ts'
import { align, findDuplicates, group, type Grouped } from '../../../study.ts'
import { UndoHistory } from '../../state/history.ts'
import { Model } from '../../state/model.ts'
import type { Collection } from './collection.ts'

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

/** A collection with its map, its groups, and the names that the user has given. */
export class Sorting extends Model {
  readonly history = new UndoHistory()
  readonly byId: Map<string, Item>
  piles: Pile[] = []
  selection = new Set<Item>()
  /** Undefined until they are known. */
  duplicates?: Entry[][]
  /** Whether names have been given since a library was last made of them. */
  isUnsaved = false
  groups: number
  readonly proposed: number
  readonly collection: Collection
  readonly items: Item[]

  static async of(collection: Collection, options: BatchOptions): Promise<Sorting> {
    const { groups, shapes } = await group(collection.matcher, options)
    const outlines = await getPacked(
      collection.matcher,
      shapes.map(({ id }) => id),
    )
    return new Sorting(
      collection,
      shapes.map((shape, i) => ({ ...shape, outline: outlines[i] })),
      groups,
    )
  }

  private constructor(collection: Collection, items: Item[], groups: number) {
    super()
    this.collection = collection
    this.items = items
    this.groups = this.proposed = groups
    this.byId = new Map(items.map((item) => [item.id, item]))
    this.#pileUp()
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
  }

  name(items: Item[], name: string): void {
    const before = items.map((item) => item.name)
    const give = (nameOf: (i: number) => string | undefined) => {
      items.forEach((item, i) => (item.name = nameOf(i)))
      this.isUnsaved = this.items.some((item) => item.name)
      this.selection = new Set()
      this.#pileUp()
    }
    const redo = () => give(() => name)
    redo()
    this.history.record({ name: `naming “${name}”`, undo: () => give((i) => before[i]), redo })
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
