import type { Tick } from '../library/method.ts'
import type { Store } from '../library/store.ts'
import type { Figure } from '../outline/figure.ts'
import { catalogueOf, entriesOf, FRAGMENTS_A_SHAPE, type Catalogue } from './catalogue.ts'
import { MOST_CHOICE } from './score.ts'
import { Template } from './template.ts'
import type { Wanted } from './wanted.ts'

/** Fragments take 32 bytes each. A library too large for its full share keeps each shape's longest. */
const MOST_FRAGMENTS = 2 ** 21
const MOST_TEMPLATES = 2048
/** Shapes added since the main catalogue was made get a small one, until this share of the library has changed. */
const STALE_SHARE = 1 / 8
/** A library of up to this many shapes is indexed afresh at each change, and compared in full with whole outlines. */
const FEW_SHAPES = 200

/** A sparse index is several times quicker to make and to search. It has only long fragments, and only of solid shapes. */
type Density = 'full' | 'sparse'
const COARSENESS = { full: 1, sparse: 2 }

const indexes = { full: new WeakMap<Store, ShapeIndex>(), sparse: new WeakMap<Store, ShapeIndex>() }

/** What is derived from a library in order to look for its shapes. It is made on first use, and never saved. */
export class ShapeIndex {
  readonly #store: Store
  readonly #density: Density
  readonly #templates = new Map<number, Template>()
  /** Each with the store's slots and removals when it was made. */
  #main?: { catalogue: Catalogue; slots: number; removed: number }
  #recent?: { catalogue: Catalogue; slots: number }

  static of(store: Store, density: Density): ShapeIndex {
    const made = indexes[density]
    if (!made.has(store)) made.set(store, new ShapeIndex(store, density))
    return made.get(store)!
  }

  private constructor(store: Store, density: Density) {
    this.#density = density
    this.#store = store
  }

  /** Every shape but the excluded ones. */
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
      coarseness: COARSENESS[this.#density],
      few: size <= FEW_SHAPES && this.#density === 'full' ? this.#store.occupied() : undefined,
      templateOf: (slot) => (removed.has(slot) || exclude.has(slot) ? undefined : this.#template(slot)),
      // Examples of one label are alike, so they count for less than as many different shapes.
      choice: Math.min(MOST_CHOICE, Math.sqrt(kinds.size * size)),
    }
  }

  async #catalogue(slots: number[], tick: Tick): Promise<Catalogue> {
    const most = Math.min(FRAGMENTS_A_SHAPE, Math.floor(MOST_FRAGMENTS / slots.length))
    const shapes: Int32Array[] = []
    for (const [done, slot] of slots.entries()) {
      await tick(done, slots.length)
      const figure = this.#store.figure(slot)
      if (figure.kind === 'strokes' && this.#density === 'sparse') continue
      shapes.push(entriesOf(this.#template(slot, figure), slot, most, COARSENESS[this.#density]))
    }
    return catalogueOf(shapes, tick)
  }

  #template(slot: number, figure?: Figure): Template {
    const templates = this.#templates
    if (!templates.has(slot)) {
      if (templates.size === MOST_TEMPLATES) templates.delete(templates.keys().next().value!)
      templates.set(slot, new Template(figure ?? this.#store.figure(slot)))
    }
    return templates.get(slot)!
  }
}
