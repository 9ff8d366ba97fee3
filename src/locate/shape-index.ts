import type { Tick } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import { catalogueOf, entriesOf, type Catalogue } from './catalogue.ts'
import type { Wanted } from './search.ts'
import { Template } from './template.ts'

/** Fragments take 32 bytes each. A library too large for its full share keeps each shape's longest. */
const MOST_FRAGMENTS = 2 ** 21
const FRAGMENTS_A_SHAPE = 320
const MOST_TEMPLATES = 2048
/** Shapes added since the main catalogue was made get a small one, until this share of the library has changed. */
const STALE_SHARE = 1 / 8
const FEW_SHAPES = 128
/** Past this many shapes, only fits at the limit of the pixels pass, and chance gives hardly more of those. */
const MOST_CHOICE = 200

const indexes = new WeakMap<Store, ShapeIndex>()

/** What is derived from a library in order to look for its shapes. It is made on first use, and never saved. */
export class ShapeIndex {
  readonly #store: Store
  readonly #templates = new Map<number, Template>()
  /** Each with the store's slots and removals when it was made. */
  #main?: { catalogue: Catalogue; slots: number; removed: number }
  #recent?: { catalogue: Catalogue; slots: number }

  static of(store: Store): ShapeIndex {
    if (!indexes.has(store)) indexes.set(store, new ShapeIndex(store))
    return indexes.get(store)!
  }

  private constructor(store: Store) {
    this.#store = store
  }

  /** Every shape but the excluded ones. `tick` gets the share indexed, if there is any to do. */
  async all(exclude: ReadonlySet<number>, tick: Tick): Promise<Wanted> {
    const store = this.#store
    const { slots, size, removed } = store
    let main = this.#main
    const changes = main ? slots - main.slots + removed.size - main.removed : Infinity
    if (!main || changes > (size > FEW_SHAPES ? STALE_SHARE * size : 0)) {
      this.#main = this.#recent = undefined
      main = this.#main = { catalogue: await this.#catalogue(store.occupied(), tick), slots, removed: removed.size }
    } else if (slots > (this.#recent ?? main).slots) {
      const added = store.occupied().filter((slot) => slot >= main!.slots)
      this.#recent = { catalogue: await this.#catalogue(added, tick), slots }
    }
    return this.#wanted([main.catalogue, ...(this.#recent ? [this.#recent.catalogue] : [])], exclude)
  }

  /** Just these shapes, indexed for one search. */
  async some(slots: number[], tick: Tick): Promise<Wanted> {
    return this.#wanted([await this.#catalogue(slots, tick)], new Set())
  }

  #wanted(catalogues: Catalogue[], exclude: ReadonlySet<number>): Wanted {
    const { labels, removed, size } = this.#store
    const kinds = new Set<string>()
    for (let slot = 0; slot < labels.length && kinds.size * size < MOST_CHOICE ** 2; slot++) {
      if (!removed.has(slot)) kinds.add(labels[slot])
    }
    return {
      catalogues,
      templateOf: (slot) => (removed.has(slot) || exclude.has(slot) ? undefined : this.#template(slot)),
      // Examples of one label are alike, so they count for less than as many different shapes.
      choice: Math.min(MOST_CHOICE, Math.sqrt(kinds.size * size)),
    }
  }

  async #catalogue(slots: number[], tick: Tick): Promise<Catalogue> {
    const most = Math.min(FRAGMENTS_A_SHAPE, Math.floor(MOST_FRAGMENTS / slots.length))
    const shapes: Int32Array[] = []
    for (const slot of slots) {
      await tick(shapes.length / slots.length)
      shapes.push(entriesOf(this.#template(slot), slot, most))
    }
    return catalogueOf(shapes, tick)
  }

  #template(slot: number): Template {
    const templates = this.#templates
    if (!templates.has(slot)) {
      if (templates.size === MOST_TEMPLATES) templates.delete(templates.keys().next().value!)
      templates.set(slot, new Template(this.#store.figure(slot)))
    }
    return templates.get(slot)!
  }
}
