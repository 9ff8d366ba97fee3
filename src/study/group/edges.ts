import type { Neighbour } from '../shapes.ts'

/** Weighted edges between shapes. Both ends may list the same edge, and then its weights add up. */
export interface WeightedLinks {
  from: number[]
  to: number[]
  weights: number[]
}

/** A shape's weights add up to this, with 1 for its nearest, so crowded and sparse kinds count alike (as in UMAP). */
const WEIGHT_SUM = 5
/** In a small set, they add up to no more than this share of it. */
const MOST_SHARE = 1 / 3
/** Weights fall by e over a cost of at least this, which is about the step of a stored cost. */
const LEAST_WIDTH = 1e-4
/** And over at most this. A small set may hold only two or three of a kind, and strangers must not make up the sum. */
const mostWidth = (count: number): number => 0.05 + count / 3000
/** It keeps the farthest neighbours in the graph, in the order of their costs. */
const FAINTEST = 1e-9

/** `nearestOf` gives the nearest first. */
export function edgesOf(count: number, nearestOf: (shape: number) => Neighbour[], sum = WEIGHT_SUM): WeightedLinks {
  const edges: WeightedLinks = { from: [], to: [], weights: [] }
  for (let shape = 0; shape < count; shape++) {
    const nearest = nearestOf(shape)
    const gaps = nearest.map(({ cost }) => cost - nearest[0].cost)
    const width = Math.min(mostWidth(count), widthFor(gaps, Math.min(sum, MOST_SHARE * (nearest.length + 1))))
    nearest.forEach(({ shape: other }, i) => {
      edges.from.push(shape)
      edges.to.push(other)
      edges.weights.push(Math.exp(-gaps[i] / width) + FAINTEST * Math.exp(-gaps[i]))
    })
  }
  return edges
}

/** Newton's method on the log of the sum, which is convex in the rate of falling, so it never overshoots. */
function widthFor(gaps: number[], target: number): number {
  let rate = 0
  for (let step = 1; step > 0.01 * rate && rate < 1 / LEAST_WIDTH; rate += step) {
    let sum = 0
    let slope = 0
    for (const gap of gaps) {
      const weight = Math.exp(-rate * gap)
      sum += weight
      slope += gap * weight
    }
    step = slope > 0 ? (Math.log(sum / target) * sum) / slope : Infinity
  }
  return Math.max(LEAST_WIDTH, 1 / rate)
}
