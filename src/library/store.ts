import { ShapevoteError } from '../errors.ts'
import type { Figure } from '../outline/figure.ts'
import { unpackFigure } from './record.ts'

const CHUNK_BYTES = 2 ** 18

/**
 * A library's shapes, by slot. Slots are only ever appended, and a removed shape leaves its slot empty, so what a
 * method has derived for a slot stays true.
 */
export class Store {
  readonly ids: string[] = []
  readonly labels: string[] = []
  /** The same as numbers, which compare several times faster. They mean nothing outside this store. */
  readonly labelNumbers: number[] = []
  /** Empty slots, in the order they were emptied. */
  readonly removed = new Set<number>()
  /** Filled at the first search by id, up to `#indexed`: matching needs none, so a large file opens sooner. */
  readonly #slotOf = new Map<string, number>()
  #indexed = 0
  // Records share large chunks: an array object for each would cost a quarter as much again.
  readonly #chunks: Uint8Array[] = []
  readonly #places: number[] = []
  #chunkUsed = 0
  readonly #numberOf = new Map<string, number>()
  readonly #labelCounts: number[] = []

  get slots(): number {
    return this.ids.length
  }

  get size(): number {
    return this.slots - this.removed.size
  }

  /** The slots that hold a shape, in the order added. */
  occupied(): number[] {
    return [...this.ids.keys()].filter((slot) => !this.removed.has(slot))
  }

  find(id: string): number | undefined {
    for (; this.#indexed < this.slots; this.#indexed++) this.#slotOf.set(this.ids[this.#indexed], this.#indexed)
    const slot = this.#slotOf.get(id)
    return slot === undefined || this.removed.has(slot) ? undefined : slot
  }

  slotOf(id: string): number {
    const slot = this.find(id)
    if (slot === undefined) throw new ShapevoteError('unknown-id', `The library has no shape with the id "${id}".`)
    return slot
  }

  /** The id must be new. */
  append(id: string, label: string, record: Uint8Array): void {
    if (this.#chunkUsed + record.length > (this.#chunks.at(-1)?.length ?? 0)) {
      this.#chunks.push(new Uint8Array(Math.max(CHUNK_BYTES, record.length)))
      this.#chunkUsed = 0
    }
    this.#chunks.at(-1)!.set(record, this.#chunkUsed)
    this.#places.push(this.#chunks.length - 1, this.#chunkUsed, (this.#chunkUsed += record.length))
    this.ids.push(id)
    this.#label(this.slots - 1, label)
  }

  /** How many shapes have the label of this slot. */
  countLike(slot: number): number {
    return this.#labelCounts[this.labelNumbers[slot]]
  }

  /** The slot must hold a shape. */
  relabel(slot: number, label: string): void {
    this.#labelCounts[this.labelNumbers[slot]]--
    this.#label(slot, label)
  }

  remove(slot: number): void {
    if (!this.removed.has(slot)) this.#labelCounts[this.labelNumbers[slot]]--
    this.removed.add(slot)
  }

  record(slot: number): Uint8Array {
    const places = this.#places
    return this.#chunks[places[3 * slot]].subarray(places[3 * slot + 1], places[3 * slot + 2])
  }

  figure(slot: number): Figure {
    return unpackFigure(this.record(slot))
  }

  #label(slot: number, label: string): void {
    let number = this.#numberOf.get(label)
    if (number === undefined) this.#numberOf.set(label, (number = this.#labelCounts.push(0) - 1))
    this.labels[slot] = label
    this.labelNumbers[slot] = number
    this.#labelCounts[number]++
  }
}
