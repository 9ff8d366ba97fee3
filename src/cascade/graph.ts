import type { Backend } from '../backend/backend.ts'
import { DESCRIPTION_BYTES, TIE_BITS } from '../backend/constants.ts'
import type { Store } from '../library/store.ts'
import { ANY_POSE, compare } from './compare.ts'
import type { Descriptions } from './descriptions.ts'
import { COST_UNIT, Links, UNSCORED } from './links.ts'

/** Signature pairs, and shapes whose links are scored, in one step of work: a few milliseconds of each. */
const PAIRS_A_STEP = 2 ** 20
const OWNERS_A_STEP = 32

/**
 * Each shape's neighbours: those with the nearest signatures, compared in full. That is a fact about the set of
 * shapes, so the graph is the same in whatever order they were added and removed.
 */
export class Graph {
  readonly links = new Links()
  readonly #store: Store
  readonly #descriptions: Descriptions
  /** Slots below this have been offered to each other. */
  #linked = 0
  #gone = new Uint8Array(0)
  #goneCount = 0
  /** Owners that lost a link, and owners whose links have changed since they were settled. */
  readonly #short = new Set<number>()
  readonly #unsettled = new Set<number>()

  constructor(store: Store, descriptions: Descriptions) {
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
    else if (this.#linked < slots) await this.#link(Math.min(slots, this.#linked + batch), backend)
    else if (this.#short.size > 0) await this.#refill(firstOf(this.#short, batch), backend)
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

  /** For each owner: its row, and how far each slot's signature is (the sieve's keys, inverted by the caller). */
  async #sieve(owners: number[], slots: number, backend: Backend) {
    const rows = owners.map((owner) => this.#descriptions.row(owner))
    const { steps, keys } = this.#descriptions.sieve(rows, slots)
    const [nearness] = await backend.run(steps, [keys])
    return rows.map((row, i) => ({ row, nearness: nearness.subarray(i * slots, (i + 1) * slots) }))
  }

  /** Offers each new slot below `end` to every earlier one, and those to it. */
  async #link(end: number, backend: Backend): Promise<void> {
    const owners = Array.from({ length: end - this.#linked }, (_, i) => this.#linked + i)
    const live = owners.filter((owner) => !this.#store.removed.has(owner))
    const sieved = live.length > 0 ? await this.#sieve(live, end, backend) : []
    sieved.forEach(({ row, nearness }, i) => this.#exchange(live[i], row, nearness))
    this.#linked = end
  }

  #exchange(owner: number, row: Uint8Array, nearness: Int32Array): void {
    this.#unsettled.add(owner)
    const { worstKeys } = this.links
    const tieMask = (1 << TIE_BITS) - 1
    const tieBreak = (row[DESCRIPTION_BYTES] | (row[DESCRIPTION_BYTES + 1] << 8)) & tieMask
    for (let other = 0; other < owner; other++) {
      const key = ~nearness[other]
      if (key < worstKeys[owner]) this.#offer(owner, other, key)
      const keyBack = (key & ~tieMask) | tieBreak
      if (keyBack < worstKeys[other] && !this.#gone[other]) this.#offer(other, owner, keyBack)
    }
  }

  async #refill(owners: number[], backend: Backend): Promise<void> {
    const { targets, worstKeys } = this.links
    for (const [i, { nearness }] of (await this.#sieve(owners, this.#linked, backend)).entries()) {
      const owner = owners[i]
      const held = new Set([owner, ...this.links.places(owner).map((at) => targets[at])])
      for (let other = 0; other < nearness.length; other++) {
        if (~nearness[other] < worstKeys[owner] && !held.has(other)) this.#offer(owner, other, ~nearness[other])
      }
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
    const { targets, costs } = this.links
    const places = owners.map((owner) => this.links.places(owner).filter((at) => costs[at] === UNSCORED))
    const rows = owners.map((owner) => this.#descriptions.row(owner))
    const lists = places.map((list) => list.map((at) => targets[at]))
    const compared = await compare(backend, this.#descriptions.details, rows, lists, ANY_POSE)
    compared.forEach((list, i) => {
      list.forEach(({ cost }, j) => (costs[places[i][j]] = Math.round(cost / COST_UNIT)))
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
