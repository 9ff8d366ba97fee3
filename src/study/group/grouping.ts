import { stageOf, type Tick } from '../../library/method.ts'
import type { Point } from '../../types.ts'
import type { Neighbour, Shapes } from '../shapes.ts'
import { joinAlike } from './alike.ts'
import { edgesOf, type WeightedLinks } from './edges.ts'
import { byAffinity, merged, mergesOf } from './merging.ts'
import { knotsOf, proposed } from './partition.ts'

/** Islands that no link joins are each compared with this many of them, to find the order in which they merge. */
const ANCHORS = 48
/** A bridge's weight falls by e over this cost. */
const BRIDGE_WIDTH = 0.05
/** Of the time, where a map is laid out too. */
const SORTING_SHARE = 0.3

/** Each shape's group, from 1 and the largest first, and its cell on the map. */
export async function groupShapes(
  shapes: Shapes,
  { groups: wanted, map, mirror }: { groups?: number; map: boolean; mirror: boolean },
  tick: Tick,
): Promise<{ groups: Int32Array; cells?: Point[] }> {
  const { count } = shapes
  const sorted = map ? SORTING_SHARE : 1
  const nearestOf = mirror ? shapes.nearestOf : await unmirrored(shapes, stageOf(tick, 0, sorted / 2))
  const edges = edgesOf(count, nearestOf)
  await tick()
  const knots = knotsOf(count, edges)
  await tick()
  const merges = await treeOf(knots, edges, shapes)
  const isFiner = wanted !== undefined && wanted > merges.linked.length + merges.bridged.length + 1
  const leaves = isFiner ? knots.map((_, shape) => shape) : knots
  const { linked, bridged } = isFiner ? await treeOf(leaves, edges, shapes) : merges
  const all = [...linked, ...bridged]
  const groups = wanted
    ? merged(leaves, all.slice(0, all.length + 1 - wanted))
    : await joinAlike(proposed(knots, linked, edges, nearestOf), shapes, tick)
  await tick(sorted * count, count)
  if (!map) return { groups: numbered(groups) }

  const { layOut } = await import('./layout.ts')
  const tree = [...merges.linked, ...merges.bridged]
  return { groups: numbered(groups), cells: await layOut(knots, tree, edges, stageOf(tick, sorted, 1)) }
}

/** Links take a mirror image for the same shape. These are the same links at their costs where it is not. */
async function unmirrored({ count, nearestOf, compare }: Shapes, tick: Tick) {
  const rows: Neighbour[][] = []
  for (let shape = 0; shape < count; shape++) {
    const others = nearestOf(shape).map((other) => other.shape)
    const costs = await compare(shape, others)
    rows.push(costs.map(({ cost }, i) => ({ shape: others[i], cost })).sort((a, b) => a.cost - b.cost))
    await tick(shape + 1, count)
  }
  return (shape: number) => rows[shape]
}

/** The merges that lead from these parts to one: along links while there are any, and then between islands. */
async function treeOf(parts: Int32Array, edges: WeightedLinks, { compare }: Shapes) {
  const linked = mergesOf(parts, edges, byAffinity)
  const islands = merged(parts, linked)
  const envoys = [...new Map(Array.from(islands, (island, shape) => [island, shape])).values()]
  const bridges: WeightedLinks = { from: [], to: [], weights: [] }
  for (const [i, envoy] of envoys.entries()) {
    const anchors = envoys.slice(0, Math.min(i, ANCHORS))
    for (const [a, { cost }] of (await compare(envoy, anchors)).entries()) {
      bridges.from.push(envoy)
      bridges.to.push(anchors[a])
      bridges.weights.push(Math.exp(-cost / BRIDGE_WIDTH))
    }
  }
  return { linked, bridged: mergesOf(islands, bridges, (cut) => cut) }
}

function numbered(groups: Int32Array): Int32Array {
  const sizes = new Map<number, number>()
  for (const group of groups) sizes.set(group, (sizes.get(group) ?? 0) + 1)
  const numbers = new Map([...sizes].sort((a, b) => b[1] - a[1]).map(([group], i) => [group, i + 1]))
  return groups.map((group) => numbers.get(group)!)
}
