import { ANGLE_BINS } from '../kernels/constants.ts'
import { norm } from '../../../outline/measure.ts'
import { untangle } from '../../../outline/untangle.ts'
import { AXES } from './model-space.ts'

interface Place {
  x: number
  y: number
}

/**
 * Chapter 6: the outline that a (κ, d, θ) model was made from, in cells of its principal frame. d and θ give each
 * point's place. The model does not keep their order, but the shortest tour of a densely sampled curve follows it.
 */
export function rebuilt(cells: Uint8Array): Float64Array {
  const places = new Map<number, Place>()
  for (let at = 0; at < cells.length; at += AXES) {
    const [theta, d] = [((cells[at] + 0.5) * 2 * Math.PI) / ANGLE_BINS, cells[at + 2] + 0.5]
    places.set((cells[at] << 8) | cells[at + 2], { x: d * Math.cos(theta), y: d * Math.sin(theta) })
  }
  return Float64Array.from(shortTour([...places.values()]).flatMap(({ x, y }) => [x, y]))
}

const gap = (a: Place, b: Place): number => norm(a.x - b.x, a.y - b.y)

/** Going to the nearest point each time strands short runs of up to this many, which are then moved to where they fit. */
const LONGEST_STRAY = 4
/** In cells: a step this short is not worth improving. */
const SHORT_STEP = 3
/** In cells: less is rounding. */
const LEAST_GAIN = 1e-9

function shortTour(left: Place[]): Place[] {
  const tour = left.splice(0, 1)
  while (left.length > 0) {
    const gaps = left.map((point) => gap(point, tour.at(-1)!))
    tour.push(...left.splice(gaps.indexOf(Math.min(...gaps)), 1))
  }
  for (let shortened = true; shortened;) {
    shortened = untangle(tour, gap)
    for (let i = 0; i < tour.length; i++) {
      // Turning the ring brings each point to the front in turn.
      tour.push(tour.shift()!)
      if (gap(tour[0], tour.at(-1)!) < SHORT_STEP) continue
      if (moveStart(tour)) shortened = true
    }
  }
  return tour
}

/** Or-opt: moves the tour's first few points elsewhere, where that shortens it. */
function moveStart(tour: Place[]): boolean {
  const [first, last] = [tour[0], tour.at(-1)!]
  for (let count = 1; count <= Math.min(LONGEST_STRAY, tour.length - 2); count++) {
    const end = tour[count - 1]
    const saved = gap(last, first) + gap(end, tour[count]) - gap(last, tour[count])
    for (let j = count + 1; j < tour.length; j++) {
      if (saved + gap(tour[j - 1], tour[j]) - gap(tour[j - 1], first) - gap(end, tour[j]) < LEAST_GAIN) continue
      tour.splice(j - count, 0, ...tour.splice(0, count))
      return true
    }
  }
  return false
}
