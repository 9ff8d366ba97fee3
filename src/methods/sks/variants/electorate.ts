import type { Increments } from '../parameters.ts'
import { cellsOf, type Model } from './model-space.ts'
import type { Variant, Voter } from './voters.ts'

/** Up to `count` of a query's voters, at equal steps. Gives the score of one cell of one model's accumulator. */
export function electorate(all: Voter[], count: number, { features }: Variant, increments: Increments) {
  const voters = all.length <= count ? all : sampled(all, count)
  // Every model is asked about the same few poses.
  const located = new Map<number, Uint8Array>()
  return (model: Model, pose: number): number => {
    if (!located.has(pose)) located.set(pose, cellsOf(voters, pose, features))
    return model.score(voters, located.get(pose)!, increments)
  }
}

export type Electorate = ReturnType<typeof electorate>

function sampled(voters: Voter[], count: number): Voter[] {
  const points = voters.flatMap((voter) => Array<Voter>(voter.weight).fill(voter))
  return Array.from({ length: count }, (_, i) => ({ ...points[Math.floor((i * points.length) / count)], weight: 1 }))
}
