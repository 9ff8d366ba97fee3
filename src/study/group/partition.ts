// Shapes into groups. The constants were chosen on every other class of the leaves and MPEG-7: test/bench/study.ts.
import { UndirectedGraph } from 'graphology'
import louvain from 'graphology-communities-louvain'
import { seededRandom } from '../../outline/random-shape.ts'
import type { Neighbour } from '../shapes.ts'
import { edgesOf, type WeightedLinks } from './edges.ts'
import { byLeak, merged, mergesOf, quotientOf, type Merge } from './merging.ts'

/** Louvain's resolution is the number of shapes over this, which makes knots of about five: smaller than a kind. */
const KNOT_SCALE = 15
/** Lighter edges play no part in so small a knot, and are most of all edges. */
const LEAST_KNOT_WEIGHT = 0.05
/** Surprise asks for larger groups, the more there are. So past this many, they are judged this many at a time. */
const GROUPS_IN_VIEW = 16
/** Two groups are one where this share of the smaller's nearest one or two neighbours lie in the other. */
const MOST_LEAK = 0.1
const LEAK_WEIGHT_SUM = 1.5

/** Each shape's knot: a few shapes that surely belong together. Knots are numbered from 0, without gaps. */
export function knotsOf(count: number, { from, to, weights }: WeightedLinks): Int32Array {
  const graph = new UndirectedGraph<object, { weight: number }>()
  for (let shape = 0; shape < count; shape++) graph.addNode(shape)
  weights.forEach((added, e) => {
    if (added > LEAST_KNOT_WEIGHT) graph.updateEdge(from[e], to[e], ({ weight = 0 }) => ({ weight: weight + added }))
  })
  const knots = louvain(graph, { resolution: Math.max(1, count / KNOT_SCALE), rng: seededRandom(0) })
  const numbers = new Map([...new Set(Object.values(knots))].map((knot, i) => [knot, i]))
  return Int32Array.from({ length: count }, (_, shape) => numbers.get(knots[shape])!)
}

/** The groups that the shapes suggest: the most surprising level of the tree, less the borders that have no gap. */
export function proposed(
  knots: Int32Array,
  merges: Merge[],
  edges: WeightedLinks,
  nearestOf: (shape: number) => Neighbour[],
) {
  const levels = levelsOf(knots, merges, edges)
  const best = (zoom: number) => {
    const surprises = levels.map(({ inside, byChance }) => surpriseOf(inside, zoom * byChance))
    return surprises.reduce((most, surprise, level) => (surprise >= surprises[most] ? level : most), 0)
  }
  const level = best(Math.max(1, 1 / levels[best(1)].byChance / GROUPS_IN_VIEW))
  const groups = merged(knots, merges.slice(0, level))
  const nearest = edgesOf(knots.length, (shape) => nearestOf(shape).slice(0, 8), LEAK_WEIGHT_SUM)
  return merged(groups, mergesOf(groups, nearest, byLeak, MOST_LEAK))
}

/** Before and after each merge: the share of all weight that lies inside groups, and the share that would by chance. */
function levelsOf(knots: Int32Array, merges: Merge[], edges: WeightedLinks) {
  const { volumes, cuts } = quotientOf(knots, edges)
  const all = volumes.reduce((a, b) => a + b)
  let inside = 1
  for (const others of cuts.values()) for (const cut of others.values()) inside -= cut / all
  let byChance = volumes.reduce((sum, volume) => sum + (volume / all) ** 2, 0)
  const first = { inside, byChance }
  const later = merges.map(({ cut, volumes: [a, b] }) => ({
    inside: (inside += (2 * cut) / all),
    byChance: (byChance += (2 * a * b) / all ** 2),
  }))
  return [first, ...later]
}

/** Asymptotic surprise (Traag, Aldecoa and Delvenne 2015): the divergence of one share from the other. */
function surpriseOf(inside: number, byChance: number): number {
  if (!(inside > byChance && byChance < 1)) return 0
  const outside = Math.max(1 - inside, Number.MIN_VALUE)
  return inside * Math.log(inside / byChance) + outside * Math.log(outside / (1 - byChance))
}
