import { norm } from '../../outline/measure.ts'
import { seededRandom } from '../../outline/random-shape.ts'
import type { Point } from '../../types.ts'

/** The map has about this many cells for each shape, which leaves gaps between groups. */
const CELLS_A_SHAPE = 2.4
/** Each shape looks this many times for another to change cells with. */
const TRIES = 80

const keyOf = (x: number, y: number): number => x * 2 ** 15 + y

/** A cell near each place, from 0 up and none taken twice, so that no thumbnail hides another. */
export function onGrid(places: number[][]): Point[] {
  const count = places.length
  const wanted = inDisc(places, Math.sqrt((CELLS_A_SHAPE * count) / Math.PI))
  const steps = nearestFirst(Math.ceil(Math.sqrt(count)))
  const cells = nearestFree(wanted, steps)
  uncross(cells, wanted, steps)
  const [left, top] = [0, 1].map((axis) => cells.reduce((least, cell) => Math.min(least, cell[axis]), Infinity))
  return cells.map(([x, y]) => [x - left, y - top])
}

/** Islands drift far out, and would leave the map mostly empty. Half the places get half of the disc's area. */
function inDisc(places: number[][], radius: number): Point[] {
  const [x0, y0] = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length)
  const reaches = Float64Array.from(places, ([x, y]) => norm(x - x0, y - y0))
  const rate = Math.atanh(Math.SQRT1_2) / reaches.toSorted()[places.length >> 1]
  return places.map(([x, y], i) => {
    const scale = reaches[i] && (radius * Math.tanh(rate * reaches[i])) / reaches[i]
    return [scale * (x - x0), scale * (y - y0)]
  })
}

function nearestFirst(reach: number): Point[] {
  const side = 2 * reach + 1
  const steps = Array.from({ length: side * side }, (_, i): Point => [(i % side) - reach, Math.floor(i / side) - reach])
  return steps.sort((a, b) => a[0] ** 2 + a[1] ** 2 - b[0] ** 2 - b[1] ** 2)
}

function nearestFree(wanted: Point[], steps: Point[]): Point[] {
  /** For each taken cell, how many of the steps from it are known to lead to taken ones. */
  const taken = new Map<number, number>()
  return wanted.map((place) => {
    const [x, y] = place.map(Math.round)
    let step = taken.get(keyOf(x, y)) ?? 0
    while (taken.has(keyOf(x + steps[step][0], y + steps[step][1]))) step++
    const cell: Point = [x + steps[step][0], y + steps[step][1]]
    taken.set(keyOf(...cell), 0).set(keyOf(x, y), step)
    return cell
  })
}

/** Latecomers lie scattered round a crowd. Two shapes change cells wherever that lessens the sum of squared moves. */
function uncross(cells: Point[], wanted: Point[], steps: Point[]): void {
  const random = seededRandom(0)
  const holders = new Map(cells.map((cell, shape) => [keyOf(...cell), shape]))
  for (let round = 0; round < TRIES; round++) {
    for (let a = 0; a < cells.length; a++) {
      // Far steps come first, and then ever nearer ones.
      const step = steps[Math.ceil(random() * (8 + cells.length ** (1 - round / TRIES)))] ?? steps[0]
      const b = holders.get(keyOf(cells[a][0] + step[0], cells[a][1] + step[1]))
      if (b === undefined) continue
      if (step[0] * (wanted[b][0] - wanted[a][0]) + step[1] * (wanted[b][1] - wanted[a][1]) >= 0) continue
      ;[cells[a], cells[b]] = [cells[b], cells[a]]
      holders.set(keyOf(...cells[a]), a).set(keyOf(...cells[b]), b)
    }
  }
}
