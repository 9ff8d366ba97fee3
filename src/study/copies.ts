// Near-duplicates, from the links: copies are each other's nearest, however many there are.
import type { Tick } from '../library/method.ts'
import { coincide, mayCoincide, proportionsOf } from './coincide.ts'
import type { Shapes } from './shapes.ts'

/** Only links that cost less than this are laid over each other. */
const CANDIDATE_COST = 0.35
/** A shape's links are tried, the nearest first, until so many have turned out to be no copies. */
const MOST_MISSES = 2
/** Each of a set's shapes is paired with this many of it at most, since the pairs of thousands would not fit in memory. */
const MOST_PARTNERS = 200

/** The score of a pair of copies, or 0. */
async function scoreIfCopies({ compare, figureOf }: Shapes, shape: number, other: number): Promise<number> {
  const [{ score, pose }] = await compare(shape, [other])
  return coincide(figureOf(shape), figureOf(other), pose().matrix) ? score : 0
}

/** The sets of two or more, in each of which every shape coincides with another. `tick` is awaited for each shape. */
export async function copySets(shapes: Shapes, tick: Tick): Promise<number[][]> {
  const sets = Array.from({ length: shapes.count }, (_, shape) => [shape])
  const proportions = sets.map((_, shape) => proportionsOf(shapes.figureOf(shape)))
  const missed = new Set<number>()
  for (let shape = 0; shape < shapes.count; shape++) {
    let misses = 0
    for (const { shape: other, cost } of shapes.nearestOf(shape)) {
      if (cost > CANDIDATE_COST || misses === MOST_MISSES) break
      if (sets[other] === sets[shape]) continue
      const pair = Math.min(shape, other) * shapes.count + Math.max(shape, other)
      const isCandidate = !missed.has(pair) && mayCoincide(proportions[shape], proportions[other])
      if (isCandidate && (await scoreIfCopies(shapes, shape, other))) {
        const [small, large] = [sets[shape], sets[other]].sort((a, b) => a.length - b.length)
        for (const member of small) (sets[member] = large).push(member)
      } else {
        missed.add(pair)
        misses++
      }
    }
    await tick(shape + 1, shapes.count)
  }
  return [...new Set(sets)].filter((set) => set.length > 1).map((set) => set.sort((a, b) => a - b))
}

/** The pairs within a set that coincide, the earlier shape first. */
export async function pairsIn(shapes: Shapes, set: number[], tick: Tick) {
  const pairs: { first: number; second: number; score: number }[] = []
  for (const [i, second] of set.entries()) {
    for (const first of set.slice(0, Math.min(i, MOST_PARTNERS))) {
      const score = await scoreIfCopies(shapes, second, first)
      if (score) pairs.push({ first, second, score })
      await tick()
    }
  }
  return pairs
}
