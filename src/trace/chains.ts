import { norm } from '../outline/measure.ts'
import type { Edgel } from './edge-map.ts'

/** Pixels: the longest gap that is linked on its own evidence. */
export const LONGEST_LINK = 16
/** A link at right angles to both of its edgels costs 1 + twice this times its length: a limb's sides stay apart. */
const SIDEWAYS = 0.8

/** The length of a link, and more where it leaves the direction of the edges. */
export function linkCost(p: Edgel, q: Edgel): number {
  const [dx, dy] = [q.x - p.x, q.y - p.y]
  const sideways = ({ angle }: Edgel) => Math.abs(dx * Math.sin(angle) - dy * Math.cos(angle))
  return norm(dx, dy) + SIDEWAYS * (sideways(p) + sideways(q))
}

/**
 * Joins edgels, which come row by row, into chains, the cheapest links first. A chain of at least `loop` edgels that
 * meets its own other end is complete.
 */
export function chainsOf(edgels: Edgel[], loop: number, longest = LONGEST_LINK): Edgel[][] {
  const links: { from: number; to: number; cost: number }[] = []
  edgels.forEach((p, from) => {
    for (let to = from + 1; to < edgels.length && edgels[to].y < p.y + longest; to++) {
      const q = edgels[to]
      if (norm(q.x - p.x, q.y - p.y) < longest) links.push({ from, to, cost: linkCost(p, q) })
    }
  })

  const chainAt = edgels.map((_, i) => [i])
  const degrees = new Uint8Array(edgels.length)
  for (const { from, to } of links.sort((a, b) => a.cost - b.cost)) {
    const [near, far] = chainAt[from].length < chainAt[to].length ? [to, from] : [from, to]
    const [chain, other] = [chainAt[near], chainAt[far]]
    if (degrees[from] > 1 || degrees[to] > 1 || (chain === other && chain.length < loop)) continue
    degrees[from]++
    degrees[to]++
    if (chain === other) continue
    if (chain[0] === near) chain.reverse()
    for (const i of other[0] === far ? other : other.toReversed()) (chainAt[i] = chain).push(i)
  }
  return [...new Set(chainAt)].map((chain) => chain.map((i) => edgels[i]))
}
