import { FRAGMENT_BYTES, LEAF_FRAGMENTS } from './kernels/constants.ts'
import type { Tick } from '../library/method.ts'

/** A node's widest dimension is judged from this many of its descriptions. */
const SAMPLE = 48

/**
 * A balanced k-d tree over descriptions. Node 1 is the root, and node n has the children 2n and 2n + 1. A node below
 * `leaves` holds twice its threshold, times 16, plus its dimension; the others hold where their leaf starts in `order`.
 */
export interface Tree {
  nodes: Int32Array
  leaves: number
  order: Int32Array
}

export async function growTree(descriptions: Int8Array, tick: Tick): Promise<Tree> {
  const count = descriptions.length / FRAGMENT_BYTES
  const leaves = 2 ** Math.max(0, Math.ceil(Math.log2(count / LEAF_FRAGMENTS)))
  const nodes = new Int32Array(2 * leaves + 1)
  const startOf = (leaf: number) => Math.floor((leaf * count) / leaves)
  const order = new Int32Array(count).map((_, i) => i)
  const spare = new Int32Array(count)
  for (let node = 1, width = leaves; width > 1; width /= 2) {
    for (let leaf = 0; leaf < leaves; leaf += width, node++) {
      const members = order.subarray(startOf(leaf), startOf(leaf + width))
      const dimension = widestDimension(descriptions, members)
      sortBy(descriptions, dimension, members, spare)
      const middle = startOf(leaf + width / 2)
      const valueAt = (i: number) => descriptions[order[i] * FRAGMENT_BYTES + dimension]
      nodes[node] = ((valueAt(middle - 1) + valueAt(middle)) << 4) | dimension
      if (leaf % 256 === 0) await tick()
    }
  }
  for (let leaf = 0; leaf <= leaves; leaf++) nodes[leaves + leaf] = startOf(leaf)
  return { nodes, leaves, order }
}

function widestDimension(descriptions: Int8Array, members: Int32Array): number {
  const stride = Math.ceil(members.length / SAMPLE)
  const sampled = Math.ceil(members.length / stride)
  let [widest, most] = [0, -1]
  for (let dimension = 0; dimension < FRAGMENT_BYTES; dimension++) {
    let sum = 0
    let squares = 0
    for (let i = 0; i < members.length; i += stride) {
      const value = descriptions[members[i] * FRAGMENT_BYTES + dimension]
      sum += value
      squares += value * value
    }
    const spread = squares - (sum * sum) / sampled
    if (spread > most) [widest, most] = [dimension, spread]
  }
  return widest
}

const starts = new Int32Array(257)

/** A counting sort. */
function sortBy(descriptions: Int8Array, dimension: number, members: Int32Array, spare: Int32Array): void {
  starts.fill(0)
  // Each member is kept with its key, since fetching that again would miss the cache.
  for (let i = 0; i < members.length; i++) {
    const key = descriptions[members[i] * FRAGMENT_BYTES + dimension] + 128
    spare[i] = (members[i] << 8) | key
    starts[key + 1]++
  }
  for (let value = 1; value < starts.length; value++) starts[value] += starts[value - 1]
  for (let i = 0; i < members.length; i++) members[starts[spare[i] & 255]++] = spare[i] >>> 8
}
