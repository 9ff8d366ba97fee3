import type { WeightedLinks } from './edges.ts'

/** The part `gone` joins the part `kept`. Parts are numbered below the number of shapes. */
export interface Merge {
  kept: number
  gone: number
  /** The weight of the edges between the two, and of all the edges at each. */
  cut: number
  volumes: [number, number]
  pull: number
}

export type Pull = (cut: number, first: number, second: number) => number

/** The weight between two parts beside what chance would give: the resolution at which Louvain would join them. */
export const byAffinity: Pull = (cut, first, second) => cut / (first * second)
/** The share of the smaller part's weight that leads into the other. */
export const byLeak: Pull = (cut, first, second) => cut / Math.min(first, second)

/** What each part's edges weigh: in all, and to each other part. */
export function quotientOf(parts: Int32Array, { from, to, weights }: WeightedLinks) {
  const volumes = new Float64Array(parts.length)
  const cuts = new Map([...new Set(parts)].map((part) => [part, new Map<number, number>()]))
  weights.forEach((weight, e) => {
    const a = parts[from[e]]
    const b = parts[to[e]]
    volumes[a] += weight
    volumes[b] += weight
    if (a !== b) join(cuts, a, b, weight)
  })
  return { volumes, cuts }
}

function join(cuts: Map<number, Map<number, number>>, a: number, b: number, weight: number): void {
  const sum = (cuts.get(a)!.get(b) ?? 0) + weight
  cuts.get(a)!.set(b, sum)
  cuts.get(b)!.set(a, sum)
}

/** Joins the two parts that pull hardest, while any pull by more than `least`, along a chain of nearest neighbours. */
export function mergesOf(parts: Int32Array, edges: WeightedLinks, pullOf: Pull, least = 0): Merge[] {
  const { volumes, cuts } = quotientOf(parts, edges)
  const merges: Merge[] = []
  const waiting = [...cuts.keys()]
  const chain: number[] = []
  // A merge must sort after those that made its parts.
  const ceilings = new Float64Array(parts.length).fill(Infinity)
  while (chain.length + waiting.length > 0) {
    if (chain.length === 0) chain.push(waiting.pop()!)
    const kept = chain.at(-1)!
    let [gone, pull] = [-1, least]
    for (const [other, cut] of cuts.get(kept) ?? []) {
      const next = pullOf(cut, volumes[kept], volumes[other])
      if (next > pull || (next === pull && other === chain.at(-2))) [gone, pull] = [other, next]
    }
    if (gone < 0) chain.pop()
    else if (gone !== chain.at(-2)) chain.push(gone)
    else {
      chain.length -= 2
      waiting.push(kept)
      pull = ceilings[kept] = Math.min(pull, ceilings[kept], ceilings[gone])
      merges.push({ kept, gone, cut: cuts.get(kept)!.get(gone)!, volumes: [volumes[kept], volumes[gone]], pull })
      volumes[kept] += volumes[gone]
      for (const [other, cut] of cuts.get(gone)!) {
        cuts.get(other)!.delete(gone)
        if (other !== kept) join(cuts, kept, other, cut)
      }
      cuts.delete(gone)
    }
  }
  return merges.sort((a, b) => b.pull - a.pull)
}

/** Each shape's part after these merges. */
export function merged(parts: Int32Array, merges: Merge[]): Int32Array {
  const above = parts.map((_, part) => part)
  const topOf = (part: number): number => {
    while (above[part] !== part) part = above[part] = above[above[part]]
    return part
  }
  for (const { kept, gone } of merges) above[topOf(gone)] = topOf(kept)
  return parts.map(topOf)
}
