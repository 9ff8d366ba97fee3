// SKS as the thesis states it: floating point, a dense table for each model, and every contour point and window cell.
// It shares the digitised outline with the package, and takes the segments' ends as given: `dss.ts` is their oracle.
import { contourOf, digitised } from '../../src/methods/sks/contour.ts'
import { ALPHA } from '../../src/methods/sks/parameters.ts'
import { curvatureAt, pairs } from './dss.ts'

// d runs past the model's radius of 100, because a point may lie farther than that from an accumulator cell.
const [KAPPAS, DISTANCES, ANGLES] = [100, 112, 180]

/** Each contour point's place, in cells of the principal frame, and its κ bin (equation 3.4). */
export async function describe(figure, backend) {
  const { pixels, radius } = digitised(figure)
  const { back, forward } = await contourOf(figure, backend)
  const points = pairs(pixels)
  return points.map((point, i) => {
    const curvature = radius * curvatureAt(points[back[i]], point, points[forward[i]])
    const [x, y] = point.map((at) => Math.floor(((at + 0.5) * 100) / (radius + Math.SQRT1_2)) + 0.5)
    return { x, y, kappa: Math.min(KAPPAS - 1, Math.floor(KAPPAS / (1 + Math.exp(-ALPHA * curvature)))) }
  })
}

function cellOf(kappa, x, y) {
  const theta = Math.floor((Math.atan2(y, x) / (2 * Math.PI) + 1) * ANGLES) % ANGLES
  return (kappa * DISTANCES + Math.floor(Math.sqrt(x * x + y * y))) * ANGLES + theta
}

/** The squared distance from every cell of the model space to the nearest occupied one, an axis at a time. */
export function denseTable(points) {
  let table = new Uint16Array(KAPPAS * DISTANCES * ANGLES).fill(0xffff)
  for (const { x, y, kappa } of points) table[cellOf(kappa, x, y)] = 0
  const axes = [
    { size: ANGLES, stride: 1, wraps: true },
    { size: DISTANCES, stride: ANGLES },
    { size: KAPPAS, stride: DISTANCES * ANGLES },
  ]
  for (const { size, stride, wraps } of axes) {
    const spread = table.slice()
    for (let cell = 0; cell < table.length; cell++) {
      if (table[cell] >= FAR * FAR) continue
      const at = Math.floor(cell / stride) % size
      for (let by = -FAR; by <= FAR; by++) {
        const to = wraps ? (at + by + size) % size : at + by
        const other = cell + (to - at) * stride
        if (to >= 0 && to < size) spread[other] = Math.min(spread[other], table[cell] + by * by)
      }
    }
    table = spread
  }
  return table
}

/** In cells. Tables are exact up to here, which is 4 σ for any σ up to 6. */
const FAR = 24

/** The cells that a query looks up: one list for each window cell of each accumulator (equation 3.6). */
export function lookUps(points, mirror = true) {
  const lists = []
  for (const [signX, signY] of [
    [1, 1],
    [-1, -1],
    [1, -1],
    [-1, 1],
  ].slice(0, mirror ? 4 : 2)) {
    for (let row = -2; row <= 2; row++) {
      for (let column = -2; column <= 2; column++) {
        lists.push(Int32Array.from(points, ({ x, y, kappa }) => cellOf(kappa, signX * x - column, signY * y - row)))
      }
    }
  }
  return lists
}

/** Equations 3.12 to 3.14, for each squared distance. */
export function incrementTable({ increment = 'gaussian', sigma = 4.5 } = {}) {
  return new Float64Array(0x10000).map((_, gap) => {
    if (increment === 'gaussian') return Math.exp(-gap / (2 * sigma * sigma))
    return Number(gap <= (increment === 'box' ? sigma * sigma : 0))
  })
}

/** Equation 3.11. */
export function oracleScore(lists, table, increments) {
  let peak = 0
  for (const list of lists) {
    let sum = 0
    for (let i = 0; i < list.length; i++) sum += increments[table[list[i]]]
    peak = Math.max(peak, sum / list.length)
  }
  return peak
}
