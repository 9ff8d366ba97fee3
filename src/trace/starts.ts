import { norm } from '../outline/measure.ts'
import { startingAt } from '../outline/resample.ts'
import type { Edgel } from './edge-map.ts'
import type { Position } from './follow.ts'
import type { Nearest } from './nearest.ts'

const stateAlong = (dx: number, dy: number): number => Math.round((-4 * Math.atan2(dy, dx)) / Math.PI) & 7

/** The start of a trace at a primer's first point. */
export function startOf([x, y, nextX, nextY]: Float64Array): Position {
  return { x: Math.floor(x), y: Math.floor(y), state: stateAlong(nextX - x, nextY - y), along: 0 }
}

/** The primer, starting where it lies nearest to an edge in each of `count` stretches. */
export function primedStarts(primer: Float64Array, nearest: Nearest, count: number): Float64Array[] {
  const gaps = Array.from({ length: primer.length / 2 }, (_, i) => {
    const { x, y } = nearest(primer[2 * i], primer[2 * i + 1])
    return norm(x - primer[2 * i], y - primer[2 * i + 1])
  })
  const size = Math.ceil(gaps.length / count)
  return Array.from({ length: Math.ceil(gaps.length / size) }, (_, n) => {
    const stretch = gaps.slice(n * size, (n + 1) * size)
    return startingAt(primer, 2 * (n * size + stretch.indexOf(stretch.reduce((a, b) => Math.min(a, b)))))
  })
}

/** Starts on the outermost edge in each of `count` directions, from the top, heading clockwise as the model does. */
export function plainStarts(chain: Edgel[], count: number): Position[] {
  return Array.from({ length: count }, (_, n) => {
    const [outX, outY] = [Math.sin((2 * Math.PI * n) / count), -Math.cos((2 * Math.PI * n) / count)]
    const { x, y } = chain.reduce((a, b) => (b.x * outX + b.y * outY > a.x * outX + a.y * outY ? b : a))
    return { x: Math.floor(x), y: Math.floor(y), state: stateAlong(-outY, outX), along: 0 }
  })
}
