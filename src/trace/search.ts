import { frameOf } from '../outline/frame.ts'
import { similarity, transformPath } from '../outline/matrix.ts'
import type { TraceOptions } from '../types.ts'
import { bend } from './bend.ts'
import { chainsOf } from './chains.ts'
import { edgelsOf, type Edgel, type EdgeMap } from './edge-map.ts'
import { follow, type Course, type Position, type Walk } from './follow.ts'
import { hammingShare, verdictOn, pathScore, primedScore, type Verdict } from './verdict.ts'
import { learn, PLAIN_DOUBT, PRIMED_DOUBT } from './model.ts'
import { nearestAmong } from './nearest.ts'
import { primerOf } from './primer.ts'
import { register } from './register.ts'
import { plainStarts, primedStarts, startOf } from './starts.ts'

export type Settings = Pick<TraceOptions, 'depth' | 'starts'> & Required<Pick<TraceOptions, 'prime' | 'harmonics'>>

/** Awaited often with the share done. It may throw, to cancel. */
export type Tick = (share: number) => Promise<void>

interface Attempt extends Verdict {
  walk: Walk
  depth: number
  primer?: Float64Array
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

/** The best trace of an edge map over depths and starts, for a clockwise ring. Undefined where there is no start. */
export async function search(map: EdgeMap, like: Float64Array, settings: Settings, tick: Tick) {
  const edgels = edgelsOf(map)
  if (edgels.length < LEAST_EDGELS || edgels.length > MOST_EDGELS) return undefined
  await tick(0)
  return (settings.prime ? searchPrimed : searchPlain)(map, edgels, like, settings, tick)
}

async function searchPlain(map: EdgeMap, edgels: Edgel[], like: Float64Array, settings: Settings, tick: Tick) {
  const scale = (PLAIN_RADIUS * Math.sqrt(map.symbols.length)) / frameOf([like], true).radius
  const model = learn(transformPath(similarity(0, scale), like), PLAIN_DOUBT)
  const longest = chainsOf(edgels, Infinity).reduce((a, b) => (b.length > a.length ? b : a))
  const runs = plainStarts(longest, settings.starts ?? PLAIN.starts).map((start) => ({ map, model, start }))
  const best = await bestOf(runs, settings.depth ? [settings.depth] : PLAIN.depths, tick)
  return { ...best, score: pathScore(best.walk, model), hamming: hammingShare(best.walk, model) } satisfies Found
}

async function searchPrimed(map: EdgeMap, edgels: Edgel[], like: Float64Array, settings: Settings, tick: Tick) {
  const nearest = nearestAmong(edgels, map.width, map.height)
  const placed = register(like, edgels, nearest)
  if (!placed) return undefined
  const model = learn(placed, PRIMED_DOUBT)
  function along(primer: Float64Array, before: number): Promise<Attempt> {
    const primers = primedStarts(primer, nearest, settings.starts ?? PRIMED.starts)
    const runs = primers.map((turned) => ({ map, model, primer: turned, start: startOf(turned) }))
    return bestOf(runs, settings.depth ? [settings.depth] : PRIMED.depths, (share) => tick(before + share / 2))
  }

  // As it is, the shape holds a trace to its course in clutter. Bent, it lets the picture differ from it.
  const primer = primerOf(placed, settings.harmonics)
  const rigid = await along(primer, 0)
  const bent = await along(primerOf(bend(primer, edgels, nearest), settings.harmonics), 0.5)
  const tookNeighbour =
    rigid.closed &&
    rigid.support > NEARLY * bent.support &&
    bent.walk.states.length > NEIGHBOUR_LENGTH * rigid.walk.states.length
  const best = isBetter(bent, rigid) && !tookNeighbour ? bent : rigid
  const score = primedScore(best.walk, model, primer, frameOf([placed], true).radius)
  return { ...best, score, hamming: hammingShare(best.walk, model) } satisfies Found
}

export const isBetter = (a: Verdict, b?: Verdict): boolean =>
  !b || (a.closed === b.closed ? a.evidence > b.evidence : a.closed)

async function bestOf(runs: (Course & { start: Position })[], depths: number[], tick: Tick): Promise<Attempt> {
  let best: Attempt | undefined
  let done = 0
  for (const run of runs) {
    for (const depth of depths) {
      await tick(done++ / (runs.length * depths.length))
      const walk = follow(run, run.start, depth)
      const attempt = { ...verdictOn(walk, run.map), walk, depth, primer: run.primer }
      if (isBetter(attempt, best)) best = attempt
    }
  }
  return best!
}
