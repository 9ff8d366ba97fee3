export interface Candidate {
  slot: number
  cost: number
}

/** A shape's scale is its mean cost to this many nearest, plus a floor that keeps copies from making it 0. */
export const SCALE_NEIGHBOURS = 20
const SCALE_FLOOR = 0.05
/** The scale of a shape that has nothing to be compared with. */
const LONELY_SCALE = 0.8

export function scaleOf(nearestFirst: ArrayLike<number>, unit = 1): number {
  const count = Math.min(SCALE_NEIGHBOURS, nearestFirst.length)
  let sum = 0
  for (let i = 0; i < count; i++) sum += nearestFirst[i]
  return count === 0 ? LONELY_SCALE : SCALE_FLOOR + (unit * sum) / count
}

/** How many of its nearest signatures each shape is compared with. */
const LINKS = 40

const NO_KEY = 2 ** 31 - 1
export const UNSCORED = 2 ** 16 - 1
/** What one step of a stored cost stands for. */
export const COST_UNIT = 2 ** -14

/** A link as saved: its target, its key and its cost. */
const LINK_BYTES = 10

/** Whether these bytes can be the saved links of so many slots. */
export function areLinks({ buffer, byteOffset, length }: Uint8Array, slots: number): boolean {
  if (length !== slots * LINKS * LINK_BYTES) return false
  const targets = new Int32Array(buffer, byteOffset, slots * LINKS)
  for (let at = 0; at < targets.length; at++) if (targets[at] >= slots) return false
  return true
}

/**
 * For each slot, the `LINKS` slots with the least keys of all that were offered. An empty place has target −1. Once
 * an owner is settled, its links stand in the order of their costs.
 */
export class Links {
  targets = new Int32Array(0)
  keys = new Int32Array(0)
  costs = new Uint16Array(0)
  /** For each slot, the key to beat. */
  worstKeys = new Int32Array(0)
  /** For each settled slot, how far its neighbours are. */
  scales = new Float32Array(0)

  reserve(slots: number): void {
    if (slots <= this.worstKeys.length) return
    const room = Math.max(slots, Math.ceil(1.25 * this.worstKeys.length))
    this.targets = extended(this.targets, new Int32Array(room * LINKS).fill(-1))
    this.keys = extended(this.keys, new Int32Array(room * LINKS).fill(NO_KEY))
    this.costs = extended(this.costs, new Uint16Array(room * LINKS).fill(UNSCORED))
    this.scales = extended(this.scales, new Float32Array(room))
    this.worstKeys = extended(this.worstKeys, new Int32Array(room).fill(NO_KEY))
  }

  /** Puts an unscored link in place of the owner's worst, which `key` must beat. */
  insert(owner: number, target: number, key: number): void {
    const { keys } = this
    let at = owner * LINKS
    while (keys[at] !== this.worstKeys[owner]) at++
    this.targets[at] = target
    this.costs[at] = UNSCORED
    keys[at] = key
    this.#findWorst(owner)
  }

  /** Empties the place of every link to one of `gone`, and returns the owners that lost one. */
  cut(gone: Uint8Array): Set<number> {
    const owners = new Set<number>()
    for (let at = 0; at < this.targets.length; at++) {
      if (this.targets[at] < 0 || !gone[this.targets[at]]) continue
      const owner = Math.floor(at / LINKS)
      this.targets[at] = -1
      this.costs[at] = UNSCORED
      this.keys[at] = this.worstKeys[owner] = NO_KEY
      owners.add(owner)
    }
    return owners
  }

  /** Where the owner's links stand in `targets`, `keys` and `costs`. */
  places(owner: number): number[] {
    const places: number[] = []
    for (let at = owner * LINKS; at < (owner + 1) * LINKS; at++) if (this.targets[at] >= 0) places.push(at)
    return places
  }

  /** Call when all of the owner's links are scored. */
  settle(owner: number): void {
    const { targets, keys, costs } = this
    // An insertion sort, since as a rule only one link is out of place.
    for (let next = owner * LINKS + 1; next < (owner + 1) * LINKS; next++) {
      const target = targets[next]
      const key = keys[next]
      const cost = costs[next]
      let at = next
      for (; at > owner * LINKS && (costs[at - 1] - cost || keys[at - 1] - key) > 0; at--) {
        targets[at] = targets[at - 1]
        keys[at] = keys[at - 1]
        costs[at] = costs[at - 1]
      }
      targets[at] = target
      keys[at] = key
      costs[at] = cost
    }
    this.#findScale(owner)
  }

  nearest(owner: number, count: number): Candidate[] {
    const found: Candidate[] = []
    for (let at = owner * LINKS; found.length < count && this.targets[at] >= 0; at++) {
      found.push({ slot: this.targets[at], cost: this.costs[at] * COST_UNIT })
    }
    return found
  }

  /** −1 where the owner has fewer links. */
  targetOfRank(owner: number, rank: number): number {
    return rank < LINKS ? this.targets[owner * LINKS + rank] : -1
  }

  /** Beyond any real cost where the owner has fewer links. */
  costOfRank(owner: number, rank: number): number {
    return this.costs[owner * LINKS + rank] * COST_UNIT
  }

  /** The links of these slots, which are numbered anew by their place in the list. */
  save(slots: number[]): Uint8Array[] {
    // A slot's number is at its own index plus one, so that an empty place stays −1.
    const numbers = new Int32Array(this.worstKeys.length + 1).fill(-1)
    slots.forEach((slot, i) => (numbers[slot + 1] = i))
    const count = slots.length * LINKS
    const [targets, keys, costs] = [new Int32Array(count), new Int32Array(count), new Uint16Array(count)]
    slots.forEach((slot, i) => {
      for (let from = slot * LINKS, to = i * LINKS; to < (i + 1) * LINKS; from++, to++) {
        targets[to] = numbers[this.targets[from] + 1]
        keys[to] = this.keys[from]
        costs[to] = this.costs[from]
      }
    })
    return [targets, keys, costs].map(({ buffer }) => new Uint8Array(buffer))
  }

  /** Fills a new instance from what `save` gave. */
  load({ buffer, byteOffset, length }: Uint8Array): void {
    const count = length / LINK_BYTES
    const slots = count / LINKS
    this.targets = new Int32Array(new Int32Array(buffer, byteOffset, count))
    this.keys = new Int32Array(new Int32Array(buffer, byteOffset + 4 * count, count))
    this.costs = new Uint16Array(new Uint16Array(buffer, byteOffset + 8 * count, count))
    this.scales = new Float32Array(slots)
    this.worstKeys = new Int32Array(slots)
    for (let owner = 0; owner < slots; owner++) {
      this.#findWorst(owner)
      this.#findScale(owner)
    }
  }

  #findScale(owner: number): void {
    let end = (owner + 1) * LINKS
    while (end > owner * LINKS && this.targets[end - 1] < 0) end--
    this.scales[owner] = scaleOf(this.costs.subarray(owner * LINKS, end), COST_UNIT)
  }

  #findWorst(owner: number): void {
    let worst = 0
    for (let at = owner * LINKS; at < (owner + 1) * LINKS; at++) worst = Math.max(worst, this.keys[at])
    this.worstKeys[owner] = worst
  }
}

function extended<T extends Int32Array | Uint16Array | Float32Array>(old: T, room: T): T {
  room.set(old)
  return room
}
