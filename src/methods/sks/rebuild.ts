import { ANGLE_BINS } from '../../backend/constants.ts'
import { norm } from '../../outline/measure.ts'
import { AXES } from './model-space.ts'

/**
 * Chapter 6: the outline that a (κ, d, θ) model was made from, in cells of its principal frame. d and θ give each
 * point's place. The model does not keep their order, but the shortest tour of a densely sampled curve follows it.
 */
export function rebuilt(cells: Uint8Array): Float64Array {
  const places = new Map<number, [x: number, y: number]>()
  for (let at = 0; at < cells.length; at += AXES) {
    const [theta, d] = [((cells[at] + 0.5) * 2 * Math.PI) / ANGLE_BINS, cells[at + 2] + 0.5]
    places.set((cells[at] << 8) | cells[at + 2], [d * Math.cos(theta), d * Math.sin(theta)])
  }
  return Float64Array.from(shortTour([...places.values()]).flat())
}

/** Goes to the nearest point each time, and then reverses any stretch where that shortens the tour (2-opt). */
function shortTour(tour: [x: number, y: number][]): [x: number, y: number][] {
  const count = tour.length
  const gap = (i: number, j: number) => norm(tour[i][0] - tour[j % count][0], tour[i][1] - tour[j % count][1])
  const reverse = (from: number, to: number) => tour.splice(from, to + 1 - from, ...tour.slice(from, to + 1).reverse())
  for (let i = 1; i < count; i++) {
    let nearest = i
    for (let j = i + 1; j < count; j++) if (gap(i - 1, j) < gap(i - 1, nearest)) nearest = j
    reverse(i, nearest)
  }
  for (let shortened = true; shortened;) {
    shortened = false
    for (let i = 1; i < count; i++) {
      for (let j = i + 1; j < count; j++) {
        if (gap(i - 1, j) + gap(i, j + 1) > gap(i - 1, i) + gap(j, j + 1) - 1e-9) continue
        reverse(i, j)
        shortened = true
      }
    }
  }
  return tour
}
