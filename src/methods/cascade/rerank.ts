import type { Figure } from '../../outline/figure.ts'
import { SCALE_NEIGHBOURS, scaleOf, type Candidate, type Links } from './links.ts'

/**
 * A query whose scale is up to the first of these times its neighbours' is one of them, and the library's statistics
 * hold for it. From the second on it is a stranger, such as a leaf among icons, and they would mislead.
 */
const [AT_HOME, STRANGER] = [1.05, 1.25]

/** Similarity spreads from the query's best few, along each shape's best few links, for so many steps. */
const SEEDS = 10
const EDGES = 12
const STEPS = 12
const DAMPING = 0.9
/** An edge's weight falls by e over this scaled cost. */
const TEMPERATURE = 0.22
/** The weight of an edge that is not among the best few of the shape at its other end: it is how kinds leak. */
const ONE_SIDED = 0.1
/** A pair's cost differs by up to this factor between its two directions. */
const ASYMMETRY = 1.02
/** Less than this share of the query's similarity spreads no further, which keeps the work local. */
const LEAST_FLOW = 1e-3
/** A shape that nothing flows to costs this much more; half of that at `HALF_MASS` of the largest mass. */
const ISOLATION_COST = { rings: 1.5, strokes: 0.15 }
const HALF_MASS = 0.03
/** How many of the shapes that most flows to are compared with the query, whether or not the sieve passed them. */
const FOLLOWED = 48

/** One query's place in the library: local scaling, and then personalised PageRank over the neighbour graph. */
export class Reranking {
  readonly #links: Links
  readonly #scale: number
  /** 1 where the library's statistics hold for the query, and 0 where they do not. */
  readonly #belonging: number
  readonly #isolationCost: number
  readonly #masses: Map<number, number>
  readonly #largestMass: number

  /** `shortlist` is not empty, and has the least cost first. */
  constructor(links: Links, shortlist: readonly Candidate[], kind: Figure['kind']) {
    const nearest = shortlist.slice(0, SCALE_NEIGHBOURS)
    this.#links = links
    this.#scale = scaleOf(nearest.map(({ cost }) => cost))
    const usual = nearest.reduce((sum, { slot }) => sum + links.scales[slot], 0) / nearest.length
    const likeness = (STRANGER - this.#scale / usual) / (STRANGER - AT_HOME)
    // People mostly draw plain things, which are near many others: scaling would hold that against them.
    this.#belonging = kind === 'strokes' ? 0 : Math.max(0, Math.min(1, likeness))
    this.#isolationCost = ISOLATION_COST[kind]
    const seeds = shortlist.map((candidate) => ({ slot: candidate.slot, cost: this.scaled(candidate) / this.#scale }))
    this.#masses = diffuse(links, seeds.sort((a, b) => a.cost - b.cost).slice(0, SEEDS))
    this.#largestMass = Math.max(...this.#masses.values())
  }

  /** The slots that most similarity reached. */
  reached(): number[] {
    const heaviest = [...this.#masses].sort((a, b) => b[1] - a[1])
    return heaviest.slice(0, FOLLOWED).map(([slot]) => slot)
  }

  /** A shape that is near everything is less telling than one that is near little. */
  scaled({ slot, cost }: Candidate): number {
    return cost * (this.#scale / this.#links.scales[slot]) ** (this.#belonging / 2)
  }

  /** Both corrections multiply, so the shape itself stays at 0. */
  final(candidate: Candidate): number {
    const mass = (this.#masses.get(candidate.slot) ?? 0) / this.#largestMass
    const isolation = this.#isolationCost / (1 + mass / HALF_MASS)
    return this.scaled(candidate) * (1 + isolation)
  }
}

function diffuse(links: Links, seeds: Candidate[]): Map<number, number> {
  const masses = new Map<number, number>()
  const edges = new Map<number, Edge[]>()
  const start = shares(
    seeds.map(({ slot, cost }) => ({ slot, weight: Math.exp((seeds[0].cost - cost) / TEMPERATURE) })),
  )
  let flows = new Map(start.map(({ slot, weight }) => [slot, weight]))
  for (let step = 0; step < STEPS; step++) {
    const next = new Map<number, number>()
    for (const [from, flow] of flows) {
      masses.set(from, (masses.get(from) ?? 0) + flow)
      if (flow < LEAST_FLOW) continue
      if (!edges.has(from)) edges.set(from, edgesOf(links, from))
      for (const { slot, weight } of edges.get(from)!) next.set(slot, (next.get(slot) ?? 0) + DAMPING * flow * weight)
    }
    flows = next
  }
  return masses
}

interface Edge {
  slot: number
  weight: number
}

function shares(edges: Edge[]): Edge[] {
  const total = edges.reduce((sum, { weight }) => sum + weight, 0)
  for (const edge of edges) edge.weight /= total
  return edges
}

function edgesOf(links: Links, owner: number): Edge[] {
  const edges = links.nearest(owner, EDGES).map(({ slot, cost }) => {
    const scaled = cost / Math.sqrt(links.scales[owner] * links.scales[slot])
    const isMutual = cost <= ASYMMETRY * links.costOfRank(slot, EDGES - 1)
    return { slot, weight: Math.exp(-scaled / TEMPERATURE) * (isMutual ? 1 : ONE_SIDED) }
  })
  return shares(edges)
}
