import type { Tick } from '../library/method.ts'
import { frameOf } from '../outline/frame.ts'
import { similarity, transformPath } from '../outline/matrix.ts'
import type { TraceOptions } from '../types.ts'
import { bend } from './bend.ts'
import { chainsOf, LONGEST_LINK } from './chains.ts'
import { dashesIn } from './dashes.ts'
import { edgelsOf, type Edgel, type EdgeMap } from './edge-map.ts'
import { follow, type Course, type Position, type Walk } from './follow.ts'
import { closenessOf, coverageOf, hammingShare, verdictOn, pathScore, primedScore, type Closure } from './verdict.ts'
import { learn, PLAIN_DOUBT, PRIMED_DOUBT } from './model.ts'
import { nearestAmong, type Nearest } from './nearest.ts'
import { primerOf } from './primer.ts'
import { register } from './register.ts'
import { plainStarts, primedStarts, startOf } from './starts.ts'

export type TraceSettings = Pick<TraceOptions, 'depth' | 'starts'> & Required<Pick<TraceOptions, 'prime' | 'harmonics'>>

interface Attempt extends Closure {
  walk: Walk
  depth: number
  primer?: Float64Array
  /** Whether it closed and left so little of its line out that nothing else is worth trying. */
  isComplete?: boolean
}

export interface Found extends Attempt {
  score: number
  hamming: number
}

/** What is tried by default. The plain tracer is the more erratic, so it gets the paper's eight depths. */
const PLAIN = { depths: [1, 2, 3, 4, 5, 6, 7, 8], starts: 8 }
const PRIMED = { depths: [2, 4, 8], starts: 2 }
/** Unprimed, the shape's size is not known, so it is learnt at a radius of this share of the picture. */
const PLAIN_RADIUS = 0.35
/** The shortest loop that counts has about this many. */
const LEAST_EDGELS = 8
/** A picture with more is texture, and would take seconds to link. */
const MOST_EDGELS = 50_000
/** A trace this much longer than a shape that has nearly its support took in a neighbour that touches the shape. */
const NEIGHBOUR_LENGTH = 1.35
const NEARLY = 0.92
/** A loop closes only if it accounts for this share of the line that it lies on, or is this close to the shape itself. */
const LEAST_COVERAGE = 0.6
const SAME_SHAPE = 0.9
const COMPLETE = 0.9
/** A closed trace with this share on edges needs no second opinion. */
export const CONVINCING = 0.7

/** The best trace of an edge map over depths and starts, for a clockwise ring if there is one. Undefined where there is no start. */
export async function search(map: EdgeMap, like: Float64Array | undefined, settings: TraceSettings, tick: Tick) {
  const edgels = edgelsOf(map)
  if (edgels.length < LEAST_EDGELS || edgels.length > MOST_EDGELS) return undefined
  await tick()
  const nearest = nearestAmong(edgels, map.width, map.height)
  const ground = {
    map,
    edgels,
    nearest,
    chains: chainsOf(edgels, Infinity, Math.max(LONGEST_LINK, dashesIn(map)?.longest ?? 0)),
  }
  return (settings.prime ? searchPrimed : searchPlain)(ground, like, settings, tick)
}

/** What is known of the picture. */
interface Ground {
  map: EdgeMap
  edgels: Edgel[]
  nearest: Nearest
  chains: Edgel[][]
}

/** The outline that the picture's own edges suggest. */
const tourOf = ({ edgels, nearest }: Ground): Float64Array => bend(new Float64Array(), edgels, nearest)

async function searchPlain(
  ground: Ground,
  given: Float64Array | undefined,
  settings: TraceSettings,
  tick: Tick,
): Promise<Found> {
  const { map, chains } = ground
  const like = given ?? tourOf(ground)
  const scale = (PLAIN_RADIUS * Math.sqrt(map.symbols.length)) / frameOf([like], true).radius
  const model = learn(transformPath(similarity(0, scale), like), PLAIN_DOUBT)
  const longest = chains.reduce((a, b) => (b.length > a.length ? b : a))
  const runs = plainStarts(longest, settings.starts ?? PLAIN.starts).map((start) => ({ map, model, start }))
  const best = await bestOf(runs, settings.depth ? [settings.depth] : PLAIN.depths, tick)
  const closed = best.closed && coverageOf(best.walk, chains, map) >= LEAST_COVERAGE
  return { ...best, closed, score: pathScore(best.walk, model), hamming: hammingShare(best.walk, model) }
}

async function searchPrimed(
  ground: Ground,
  like: Float64Array | undefined,
  settings: TraceSettings,
  tick: Tick,
): Promise<Found | undefined> {
  const { map, edgels, nearest } = ground
  const placed = like ? register(like, edgels, nearest) : tourOf(ground)
  if (!placed) return undefined
  const model = learn(placed, PRIMED_DOUBT)
  const primer = primerOf(placed, settings.harmonics)
  const { radius } = frameOf([placed], true)
  async function along(guide: Float64Array, turn: number): Promise<Attempt> {
    const primers = primedStarts(guide, nearest, settings.starts ?? PRIMED.starts)
    const runs = primers.map((turned) => ({ map, model, primer: turned, start: startOf(turned) }))
    const depths = settings.depth ? [settings.depth] : PRIMED.depths
    const best = await bestOf(runs, depths, (done = 0, total = 1) => tick(turn * total + done, 3 * total))
    const isTheShape = like && best.support > CONVINCING && closenessOf(best.walk, primer, radius) > SAME_SHAPE
    const coverage = isTheShape ? 1 : coverageOf(best.walk, ground.chains, map)
    const closed = best.closed && coverage >= LEAST_COVERAGE
    return { ...best, closed, isComplete: closed && coverage > COMPLETE }
  }

  // As it is, the shape holds a trace to its course in clutter. Bent, it lets the picture differ from it.
  const rigid = await along(primer, 0)
  const bent = like ? await along(primerOf(bend(primer, edgels, nearest), settings.harmonics), 1) : rigid
  const tookNeighbour =
    rigid.closed &&
    rigid.support > NEARLY * bent.support &&
    bent.walk.states.length > NEIGHBOUR_LENGTH * rigid.walk.states.length
  let best = isBetter(bent, rigid) && !tookNeighbour ? bent : rigid
  if (like && !best.isComplete && !tookNeighbour) {
    // A rough shape may have been laid on one limb.
    const free = await along(primerOf(tourOf(ground), settings.harmonics), 2)
    if (free.closed && isBetter(free, best)) best = free
  }
  return { ...best, score: primedScore(best.walk, model, primer, radius), hamming: hammingShare(best.walk, model) }
}

export const isBetter = (a: Closure, b?: Closure): boolean =>
  !b || (a.closed === b.closed ? a.evidence > b.evidence : a.closed)

async function bestOf(runs: (Course & { start: Position })[], depths: number[], tick: Tick): Promise<Attempt> {
  let best: Attempt | undefined
  let done = 0
  for (const run of runs) {
    for (const depth of depths) {
      await tick(done++, runs.length * depths.length)
      const walk = follow(run, run.start, depth)
      const attempt = { ...verdictOn(walk, run.map), walk, depth, primer: run.primer }
      if (isBetter(attempt, best)) best = attempt
    }
  }
  return best!
}
