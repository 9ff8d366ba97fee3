// One thing is found in each level of a picture's edges, and in its boundaries too. These make one list of the finds.
import { transformPath } from '../outline/matrix.ts'
import { covered, type Located } from './located.ts'
import { Neighbours } from './neighbours.ts'
import { meritOf, MOST_SHARED } from './rivals.ts'

/** So many of a find's seen points are looked for on the others. */
const PROBES = 32
/** Two edges this many tolerances apart are one: the sides of a line, or a thing and its shadow. */
const SAME_EDGE = 2
/** A find that shares this much with another of its shape, or lies this much inside it, is the same thing. */
const SAME_THING = 0.9

/** Only a find with this share in sight may have the far side of another's edges, as a thing that touches it does. */
export const NEARLY_WHOLE = 0.75

/** Whether a find's outline passes through the point at `at`. Solid shapes that only touch run opposite ways there. */
function passesThrough(
  { points, tolerance, step }: Located,
  probe: Float32Array,
  at: number,
  isSided: boolean,
): boolean {
  const [x, y, tx, ty] = probe.subarray(at)
  const reach = (SAME_EDGE * tolerance) ** 2 + (step / 2) ** 2
  for (let i = 0; i < points.length; i += 4) {
    if ((points[i] - x) ** 2 + (points[i + 1] - y) ** 2 > reach) continue
    const cosine = points[i + 2] * tx + points[i + 3] * ty
    if ((isSided ? cosine : Math.abs(cosine)) > 0.5) return true
  }
  return false
}

/** The share of what a find has seen that lies on the others' outlines. */
function sharedWith(find: Located, others: Located[]): number {
  const { points, isSeen, template } = find
  const stride = Math.ceil(isSeen.length / PROBES)
  let [seen, shared] = [0, 0]
  for (let i = 0; i < isSeen.length; i += stride) {
    if (!isSeen[i]) continue
    seen++
    const isSolid = (other: Located) =>
      find.visible > NEARLY_WHOLE && template.kind === 'rings' && other.template.kind === 'rings'
    shared += +others.some((other) => passesThrough(other, points, 4 * i, isSolid(other)))
  }
  return shared / seen
}

/** The share of the smaller's area that the larger covers. */
function overlap(a: Located, b: Located): number {
  const [small, large] = a.template.girth * a.placement.radius < b.template.girth * b.placement.radius ? [a, b] : [b, a]
  const inside = covered(large, transformPath(small.matrix, small.template.inside))
  return inside.reduce((sum, one) => sum + one, 0) / (inside.length || 1)
}

/** A pattern has a template for each level of detail. */
export const isSameShape = (a: Located, b: Located): boolean => a.slot === b.slot || a.template.kind === 'pattern'

/** Keeps the best account of each thing, with the finest pose that it got. The `settled` are no rivals of each other. */
export function merged(settled: Located[], others: Located[]): Located[] {
  if (others.length === 0) return settled
  const isSettled = new Set(settled)
  const merit = ({ seenLength, score, placement }: Located) => meritOf(seenLength, score, placement)
  const all = [...settled, ...others].sort((a, b) => merit(b) - merit(a))
  const kept = new Map<Located, Located>()
  const neighbours = new Neighbours<Located>(all.map(({ placement }) => placement))
  for (const find of all) {
    const rivals = neighbours.near(find.placement).filter((rival) => !(isSettled.has(find) && isSettled.has(rival)))
    const twin = rivals.find((rival) => isSameShape(rival, find) && overlap(rival, find) > SAME_THING)
    if (twin) {
      const best = kept.get(twin)!
      const isFiner = find.grain < best.grain && find.seenLength > MOST_SHARED * twin.seenLength
      if (isFiner && sharedWith(find, [twin]) > SAME_THING)
        kept.set(twin, { ...find, score: Math.max(find.score, best.score) })
    } else if (!(sharedWith(find, rivals) > MOST_SHARED)) {
      kept.set(find, find)
      neighbours.add(find.placement, find)
    }
  }
  return [...kept.values()].sort((a, b) => b.score - a.score)
}

/** Drops each find that overlaps an earlier one by more than this share of the smaller's area. */
export function withoutOverlaps(finds: Located[], most: number): Located[] {
  if (most >= 1) return finds
  const kept = new Neighbours<Located>(finds.map(({ placement }) => placement))
  return finds.filter((find) => {
    const isClear = kept.near(find.placement).every((other) => overlap(find, other) <= most)
    if (isClear) kept.add(find.placement, find)
    return isClear
  })
}
