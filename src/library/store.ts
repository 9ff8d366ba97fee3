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
  /** Empty slots, in the order they were emptied. */
  readonly removed = new Set<number>()
  readonly #slotOf = new Map<string, number>()
  // Records share large chunks: an array object for each would cost a quarter as much again.
  readonly #chunks: Uint8Array[] = []
  readonly #places: number[] = []
  #chunkUsed = 0

  get slots(): number {
    return this.ids.length
  }

  get size(): number {
    return this.#slotOf.size
  }

  /** The slots that hold a shape, in the order added. */
  occupied(): number[] {
    return [...this.#slotOf.values()]
  }

  find(id: string): number | undefined {
    return this.#slotOf.get(id)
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
    this.#slotOf.set(id, this.slots)
    this.ids.push(id)
    this.labels.push(label)
  }

  remove(slot: number): void {
    this.#slotOf.delete(this.ids[slot])
    this.removed.add(slot)
  }

  record(slot: number): Uint8Array {
    const places = this.#places
    return this.#chunks[places[3 * slot]].subarray(places[3 * slot + 1], places[3 * slot + 2])
  }

  figure(slot: number): Figure {
    return unpackFigure(this.record(slot))
  }
}
