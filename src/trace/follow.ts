import { STEP_X, STEP_Y } from '../outline/chain-code.ts'
import { norm } from '../outline/measure.ts'
import { NO_EDGE, symbolAt, type EdgeMap } from './edge-map.ts'
import { DIRECTIONS, type ShapeModel } from './model.ts'

/** Where a trace is: its pixel, its last direction, and how many points along the primer it has come. */
export interface Position {
  x: number
  y: number
  state: number
  along: number
}

export interface Walk {
  /** The centre of each pixel that was reached, as x, y, and the direction and observation that went with it. */
  points: Float64Array
  states: Uint8Array
  symbols: Uint8Array
  /** Whether it came back to its start. */
  returned: boolean
}

export interface Course {
  map: EdgeMap
  model: ShapeModel
  /** It must start beside the trace's start. Without one, this is the tracer of Levner's section 4.1. */
  primer?: Float64Array
}

/** A primed trace heads for the point this many pixels further along the primer. */
const LEAD = 6
/** The log probability that it loses for a step at right angles to that: less than an edge gains, which is about 3. */
const PULL = 2
/** The pull grows by 1 at this many pixels from the primer, and with the square; on long primers, at this share. */
const SLACK = 3
const SLACK_SHARE = 0.003
/** A trace is back when it comes this many pixels near its start: a line may be 3 wide. */
const HOME = 2.9
/** No loop is shorter, in steps. */
const LEAST_LOOP = 24
/** An unprimed trace that has seen no edge for this many steps is lost. */
const LOST = 48
const UNIT_X = Float64Array.from(STEP_X, (x, state) => x / norm(x, STEP_Y[state]))
const UNIT_Y = Float64Array.from(STEP_Y, (y, state) => y / norm(STEP_X[state], y))

/** Viterbi-Max-Max (Levner, section 4.1): follows the edges from `start`, looking `depth` plies ahead at each step. */
export function follow({ map, model, primer }: Course, start: Position, depth: number): Walk {
  const { transitions, observations } = model
  const length = primer ? primer.length / 2 : 0
  const slack = Math.max(SLACK, SLACK_SHARE * length)
  // An edge counts once, or the trace would circle on any thick spot.
  const unseen = { ...map, symbols: map.symbols.slice() }
  const logs = new Float64Array(DIRECTIONS)

  const squaredGap = ({ x, y }: Position, along: number): number =>
    (primer![2 * (along % length)] - x - 0.5) ** 2 + (primer![2 * (along % length) + 1] - y - 0.5) ** 2

  /** Puts log aᵢⱼ bⱼₖ of each next state j in `logs`, and returns the best: equation 3. */
  function weigh(at: Position): number {
    const target = 2 * ((at.along + LEAD) % length)
    const towardsX = primer ? primer[target] - at.x - 0.5 : 0
    const towardsY = primer ? primer[target + 1] - at.y - 0.5 : 0
    const inverse = 1 / (norm(towardsX, towardsY) || 1)
    const pull = primer ? PULL + squaredGap(at, at.along) / slack ** 2 : 0
    let best = 0
    for (let to = 0; to < DIRECTIONS; to++) {
      const symbol = symbolAt(unseen, at.x + STEP_X[to], at.y + STEP_Y[to])
      const heading = (towardsX * UNIT_X[to] + towardsY * UNIT_Y[to]) * inverse
      logs[to] = transitions[at.state * DIRECTIONS + to] + observations[symbol * DIRECTIONS + to] + pull * (heading - 1)
      if ((to ^ at.state) === DIRECTIONS / 2) logs[to] = -Infinity
      if (logs[to] > logs[best]) best = to
    }
    return best
  }

  function move(at: Position, state: number): void {
    at.x += STEP_X[state]
    at.y += STEP_Y[state]
    at.state = state
    if (!primer) return
    for (let along = at.along, end = along + LEAD, least = Infinity; along <= end; along++) {
      const squared = squaredGap(at, along)
      if (squared > least) continue
      least = squared
      at.along = along
    }
  }

  const first = new Float64Array(DIRECTIONS)
  /** The first ply tries every state, and each trail then goes on greedily (figure 11). */
  function choose(at: Position): number {
    let best = weigh(at)
    first.set(logs)
    for (let turn = 0, greedy = best, most = -Infinity; turn < DIRECTIONS; turn++) {
      const state = (greedy + turn) % DIRECTIONS
      const trail = { x: at.x, y: at.y, state: at.state, along: at.along }
      let sum = first[state]
      // The sum only falls, so a trail that is behind already is given up.
      for (let ply = 1, next = state; ply < depth && sum > most; ply++) {
        move(trail, next)
        next = weigh(trail)
        sum += logs[next]
      }
      if (sum <= most) continue
      most = sum
      best = state
    }
    return best
  }

  const at = { x: start.x, y: start.y, state: start.state, along: start.along }
  const [points, states, symbols]: number[][] = [[], [], []]
  let returned = false
  for (let blind = 0; !returned && (primer ? states.length < 2 * length : blind < LOST);) {
    move(at, choose(at))
    const isInside = at.x >>> 0 < map.width && at.y >>> 0 < map.height
    if (!isInside && !primer) break
    const symbol = symbolAt(unseen, at.x, at.y)
    if (isInside) unseen.symbols[at.y * map.width + at.x] = NO_EDGE
    blind = symbol < NO_EDGE ? 0 : blind + 1
    points.push(at.x + 0.5, at.y + 0.5)
    states.push(at.state)
    symbols.push(symbol)
    const isHome = norm(at.x - start.x, at.y - start.y) < HOME && states.length >= LEAST_LOOP
    returned = primer ? at.along >= length - (isHome ? LEAD : 1) : isHome
  }
  return {
    points: Float64Array.from(points),
    states: Uint8Array.from(states),
    symbols: Uint8Array.from(symbols),
    returned,
  }
}
