import type { Backend } from '../../backend/backend.ts'
import { SIGNATURE_BYTES, TIE_BITS } from './kernels/constants.ts'
import type { Heap } from '../../backend/heap.ts'
import type { Store } from '../../library/store.ts'
import { ANY_POSE, compare } from './compare.ts'
import type { Descriptions } from './descriptions.ts'
import { COST_UNIT, Links, UNSCORED } from './links.ts'

/** Signature pairs, and shapes whose links are scored, in one step of work: a few milliseconds of each. */
const PAIRS_A_STEP = 2 ** 21
const OWNERS_A_STEP = 32

const TIE_MASK = (1 << TIE_BITS) - 1
const tieOf = (signature: Uint8Array): number => (signature[0] | (signature[1] << 8)) & TIE_MASK

/**
 * Each shape's neighbours: those with the nearest signatures, aligned. That is a fact about the set of
 * shapes, so the graph is the same in whatever order they were added and removed.
 */
export class Graph {
  readonly links = new Links()
  readonly #store: Store
  readonly #descriptions: Descriptions
  readonly #heap: Heap
  /** Slots below this have been offered to each other. */
  #linked = 0
  #gone = new Uint8Array(0)
  #goneCount = 0
  /** Owners that lost a link, and owners whose links have changed since they were settled. */
  readonly #short = new Set<number>()
  readonly #unsettled = new Set<number>()

  constructor(store: Store, descriptions: Descriptions, heap: Heap) {
    this.#heap = heap
    this.#store = store
    this.#descriptions = descriptions
  }

  load(bytes: Uint8Array): void {
    this.links.load(bytes)
    this.#linked = this.#store.slots
  }

  /** Roughly how many shapes' worth of work `step` has left; 0 when the graph is up to date. */
  get backlog(): number {
    const { slots, removed } = this.#store
    return 2 * (slots - this.#linked + this.#short.size) + this.#unsettled.size + removed.size - this.#goneCount
  }

  /** Does a little of the backlog. Every slot must be described. */
  async step(backend: Backend): Promise<void> {
    const { slots, removed } = this.#store
    this.links.reserve(slots)
    const batch = Math.ceil(Math.min(PAIRS_A_STEP / slots, 256))
    if (removed.size > this.#goneCount) this.#forget()
    else if (this.#linked < slots) this.#link(Math.min(slots, this.#linked + batch))
    else if (this.#short.size > 0) this.#refill(firstOf(this.#short, batch))
    else await this.#score(firstOf(this.#unsettled, OWNERS_A_STEP), backend)
  }

  #forget(): void {
    const { slots, removed } = this.#store
    this.#gone = new Uint8Array(slots)
    this.#goneCount = removed.size
    for (const slot of removed) this.#gone[slot] = 1
    for (const owner of this.links.cut(this.#gone)) this.#short.add(owner)
    for (const slot of removed) {
      this.#short.delete(slot)
      this.#unsettled.delete(slot)
    }
  }

  /**
   * Calls `meet` with each slot below the owner's `endOf` that either of the two might link to, and the owner's key for
   * it. It stays on the CPU, where most pairs are dropped after a glance, and none has to be read back.
   */
  #search(
    owners: number[],
    endOf: (owner: number) => number,
    meet: (owner: number, other: number, key: number) => void,
  ) {
    const heap = this.#heap
    const { signatures } = this.#descriptions
    const { worstKeys } = this.links
    heap.temporarily(() => {
      // Keys to beat only fall during a search, so this copy lets through all that it should.
      const bounds = heap.put(worstKeys)
      const foundAt = heap.reserve((8 * signatures.pages.at(-1)!.bytes) / SIGNATURE_BYTES)
      const found = new Int32Array(heap.buffer, foundAt)
      for (const { address, first, rows } of signatures.pages) {
        for (const owner of owners) {
          const count = Math.min(rows, endOf(owner) - first)
          const words = heap.routines.nearby(
            signatures.address(owner),
            worstKeys[owner],
            address,
            bounds + 4 * first,
            count,
            foundAt,
          )
          for (let i = 0; i < words; i += 2) meet(owner, first + found[i], found[i + 1])
        }
      }
    })
  }

  /** Offers each new slot below `end` to every earlier one, and those to it. */
  #link(end: number): void {
    const { worstKeys } = this.links
    const owners = Array.from({ length: end - this.#linked }, (_, i) => this.#linked + i)
    const live = owners.filter((owner) => !this.#store.removed.has(owner))
    const ties = new Map(live.map((owner) => [owner, tieOf(this.#descriptions.signatures.row(owner))]))
    for (const owner of live) this.#unsettled.add(owner)
    this.#search(
      live,
      (owner) => owner,
      (owner, other, key) => {
        if (key < worstKeys[owner]) this.#offer(owner, other, key)
        const keyBack = (key & ~TIE_MASK) | ties.get(owner)!
        if (keyBack < worstKeys[other] && !this.#gone[other]) this.#offer(other, owner, keyBack)
      },
    )
    this.#linked = end
  }

  #refill(owners: number[]): void {
    const { targets, worstKeys } = this.links
    const held = new Map(
      owners.map((owner) => [owner, new Set([owner, ...this.links.places(owner).map((at) => targets[at])])]),
    )
    this.#search(
      owners,
      () => this.#linked,
      (owner, other, key) => {
        if (key < worstKeys[owner] && !held.get(owner)!.has(other)) this.#offer(owner, other, key)
      },
    )
    for (const owner of owners) {
      this.#short.delete(owner)
      this.#unsettled.add(owner)
    }
  }

  #offer(owner: number, target: number, key: number): void {
    if (this.#gone[target]) return
    this.links.insert(owner, target, key)
    this.#unsettled.add(owner)
  }

  async #score(owners: number[], backend: Backend): Promise<void> {
    const { targets, keys, costs } = this.links
    const places = owners.map((owner) => this.links.places(owner).filter((at) => costs[at] === UNSCORED))
    const rows = owners.map((owner) => this.#descriptions.row(owner))
    const lists = places.map((list) => list.map((at) => targets[at]))
    // Most owners have one new link, and a vote would cost each of them a whole field.
    const compared = await compare(backend, this.#descriptions.details, rows, lists, ANY_POSE, { votes: false })
    compared.forEach((list, i) => {
      places[i].forEach(
        (at, j) => (costs[at] = Math.round(list[j].forecast(Math.sqrt(keys[at] >> TIE_BITS)) / COST_UNIT)),
      )
      this.links.settle(owners[i])
      this.#unsettled.delete(owners[i])
    })
  }
}

function firstOf(set: Set<number>, count: number): number[] {
  const first: number[] = []
  for (const item of set) if (first.push(item) === count) break
  return first
}
