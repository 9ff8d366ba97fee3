import type { Tick } from '../library/method.ts'
import { chain, invert, transformPath } from '../outline/matrix.ts'
import { norm, ringContains } from '../outline/measure.ts'
import { matrixOf } from './placement.ts'
import type { Scene } from './scene.ts'
import type { Sighting } from './verify.ts'

/** A sighting is a rival account of edges that are already explained if they are more than this share of its own. */
const MOST_SHARED = 0.4
/** Near twins are told apart only by the last rounds, so a few rivals with this share of the best merit get those too. */
const CLOSE = 0.75
const MOST_FINALISTS = 4
/** A mirror image must be a little better to win, so that a symmetric shape is not reported as mirrored. */
const MIRROR_HANDICAP = 0.97

/** About the information that it gives: more for each point explained, and for each halving of the misfit. */
const meritOf = ({ score, explained, placement }: Sighting): number =>
  explained.length * Math.log(1 + 1 / (1 - score)) * (placement.mirrored ? MIRROR_HANDICAP : 1)

/** Gives each edge to the best sighting of it that `confirm` upholds. The highest score comes first. */
export async function withoutRivals(
  { edges }: Scene,
  sightings: Sighting[],
  confirm: (sighting: Sighting) => Sighting | undefined,
  tick: Tick,
): Promise<Sighting[]> {
  const taken = new Uint8Array(edges.count)
  const shareTaken = ({ explained }: Sighting) => explained.reduce((sum, p) => sum + taken[p], 0) / explained.length
  const waiting = sightings.sort((a, b) => meritOf(a) - meritOf(b))
  const kept: Sighting[] = []
  for (let first; (first = waiting.pop());) {
    if (shareTaken(first) > MOST_SHARED) continue
    await tick()
    const confirmed = finalists(first, waiting).flatMap((finalist) => confirm(finalist) ?? [])
    const [best] = confirmed.sort((a, b) => meritOf(b) - meritOf(a))
    if (!best || shareTaken(best) > MOST_SHARED) continue
    for (const point of best.explained) taken[point] = 1
    kept.push(best)
  }
  return kept.sort((a, b) => b.score - a.score)
}

/** The first, and its close rivals among those that wait, whose best is last. */
function finalists(first: Sighting, waiting: Sighting[]): Sighting[] {
  const points = new Set(first.explained)
  const least = CLOSE * meritOf(first)
  const chosen = [first]
  for (let i = waiting.length - 1; i >= 0 && chosen.length < MOST_FINALISTS && meritOf(waiting[i]) > least; i--) {
    const { slot, placement, isLax, explained } = waiting[i]
    const isNew = (other: Sighting) =>
      other.slot !== slot || other.placement.mirrored !== placement.mirrored || other.isLax
    if (isLax || norm(placement.x - first.placement.x, placement.y - first.placement.y) > placement.radius) continue
    const shared = explained.filter((point) => points.has(point)).length / explained.length
    if (shared > 1 - MOST_SHARED && chosen.every(isNew)) chosen.push(waiting[i])
  }
  return chosen
}

/** Drops each sighting that overlaps an earlier one by more than this share of the smaller's area. */
export function withoutOverlaps(sightings: Sighting[], most: number): Sighting[] {
  if (most >= 1) return sightings
  const kept: Sighting[] = []
  for (const sighting of sightings) if (kept.every((other) => overlap(sighting, other) <= most)) kept.push(sighting)
  return kept
}

function overlap(a: Sighting, b: Sighting): number {
  const [p, q] = [a.placement, b.placement]
  if (norm(p.x - q.x, p.y - q.y) > p.radius + q.radius) return 0
  const [small, large] = a.template.girth * p.radius < b.template.girth * q.radius ? [a, b] : [b, a]
  const points = transformPath(
    chain(matrixOf(small.placement), invert(matrixOf(large.placement))),
    small.template.inside,
  )
  let covered = 0
  for (let i = 0; i < points.length; i += 2) {
    covered += large.template.rings.filter((ring) => ringContains(ring, points[i], points[i + 1])).length % 2
  }
  return (2 * covered) / (points.length || 1)
}
