import type { Tick } from '../library/method.ts'
import { norm } from '../outline/measure.ts'
import { Neighbours } from './neighbours.ts'
import type { Placement } from './placement.ts'
import type { Scene } from './scene.ts'
import type { Sighting } from './verify.ts'

/** A sighting is a rival account of edges that are already explained if they are more than this share of its own. */
export const MOST_SHARED = 0.4
/** Near twins are told apart only by the last rounds, so a few rivals with this share of the best merit get those too. */
const CLOSE = 0.75
const MOST_FINALISTS = 4
/** A mirror image must be a little better to win, so that a symmetric shape is not reported as mirrored. */
const MIRROR_HANDICAP = 0.97

/** About the information that it gives: more for each point explained, and for each halving of the misfit. */
export const meritOf = (length: number, score: number, { mirrored }: Placement): number =>
  length * Math.log(1 + 1 / (1 - score)) * (mirrored ? MIRROR_HANDICAP : 1)

const merit = ({ explained, score, placement }: Sighting): number => meritOf(explained.length, score, placement)
const bestFirst = (a: Sighting, b: Sighting): number => merit(b) - merit(a)

/** Gives each edge to the best sighting of it that `confirm` upholds. The highest score comes first. */
export async function withoutRivals(
  { edges }: Scene,
  sightings: Sighting[],
  confirm: (sighting: Sighting) => Sighting | undefined,
  tick: Tick,
): Promise<Sighting[]> {
  const taken = new Uint8Array(edges.count)
  const shareTaken = ({ explained }: Sighting) => explained.reduce((sum, p) => sum + taken[p], 0) / explained.length
  const waiting = new Set(sightings.sort(bestFirst))
  const neighbours = new Neighbours<Sighting>(sightings.map(({ placement }) => placement))
  for (const sighting of sightings) neighbours.add({ ...sighting.placement, radius: 0 }, sighting)
  const kept: Sighting[] = []
  for (const first of waiting) {
    waiting.delete(first)
    if (shareTaken(first) > MOST_SHARED) continue
    await tick()
    const rivals = neighbours.near(first.placement).filter((other) => waiting.has(other))
    const [best] = finalists(first, rivals.sort(bestFirst))
      .flatMap((finalist) => confirm(finalist) ?? [])
      .sort(bestFirst)
    if (!best || shareTaken(best) > MOST_SHARED) continue
    for (const point of best.explained) taken[point] = 1
    kept.push(best)
  }
  return kept.sort((a, b) => b.score - a.score)
}

/** The first, and the closest of its rivals, whose best is first. */
function finalists(first: Sighting, rivals: Sighting[]): Sighting[] {
  const points = new Set(first.explained)
  const chosen = [first]
  for (const rival of rivals) {
    if (chosen.length === MOST_FINALISTS || merit(rival) <= CLOSE * merit(first)) break
    const { slot, placement, isLax, explained } = rival
    const isNew = (other: Sighting) =>
      other.slot !== slot || other.placement.mirrored !== placement.mirrored || other.isLax
    if (isLax || norm(placement.x - first.placement.x, placement.y - first.placement.y) > placement.radius) continue
    const shared = explained.filter((point) => points.has(point)).length / explained.length
    if (shared > 1 - MOST_SHARED && chosen.every(isNew)) chosen.push(rival)
  }
  return chosen
}
