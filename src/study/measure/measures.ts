import { ShapevoteError } from '../../errors.ts'
import { crossesItself } from '../../outline/crosses-itself.ts'
import type { Figure } from '../../outline/figure.ts'
import { frameOf } from '../../outline/frame.ts'
import { boundsOf, filledArea, norm, pathLength, signedArea } from '../../outline/measure.ts'
import { resample } from '../../outline/resample.ts'
import { oriented } from '../../outline/pare-down.ts'
import type { Reading } from '../../types.ts'
import type { Measures, Scale } from '../types.ts'
import { calipersOf, hullOf } from './calipers.ts'
import { stepsBy, trueEdge } from './true-edge.ts'

/** The columns that `measure` gives, in order. */
export const MEASURES = ['area', 'perimeter', 'length', 'width', 'circularity', 'solidity', 'holes', 'x', 'y'] as const

/** A pen stroke whose ends are within this share of its length encloses an area. */
const CLOSED_GAP = 0.05
/** A crossing that changes the area by less than this share is a slip of the hand. */
const TANGLED = 0.05
/** Points of a ring that are checked for crossings, each against each. */
const MOST_CHECKED = 2000
/** In pixels: far less than tracing errs by, and it spares most of the hull's points. */
const HULL_SLACK = 0.02

const total = (values: number[]): number => values.reduce((a, b) => a + b, 0)

export function measuresOf({ kind, paths }: Figure, { perMm, pixel }: Scale): Measures {
  const isFilled = kind === 'rings'
  // A list of neighbouring pixels, as ImageJ and OpenCV write, has the steps of the picture that it came from.
  const step = pixel ?? (paths.every((path) => stepsBy(path, 1, 1)) ? 1 : 0)
  const lines = isFilled && step ? paths.map((ring) => trueEdge(ring, step)) : paths
  if (isFilled && !step && paths.some(isTangled))
    throw new ShapevoteError(
      'invalid-shape',
      'The outline crosses itself, so it has no one area. Put its points in order.',
    )
  const rings = partsAndHoles(isFilled ? lines : lines.filter(isLoop))
  const areas = rings.map(signedArea)
  const area = total(areas)
  const outsides = isFilled ? rings.filter((_, i) => areas[i] >= 0) : lines
  const perimeter = total(outsides.map((path) => pathLength(path, isFilled || isLoop(path))))
  const hull = hullOf(joined(outsides), HULL_SLACK * step)
  const { length, width } = calipersOf(hull)
  const { x, y } = area > 0 ? centreOf(rings, area) : frameOf(lines, isFilled)
  if (!(length > 0) || (isFilled && !(area > 0)))
    throw new ShapevoteError(
      'empty-shape',
      'The shape has nothing to measure. Give three points that are not in one line.',
    )
  const unit = perMm ?? 1
  return {
    area: area / unit ** 2,
    perimeter: perimeter / unit,
    length: length / unit,
    width: width / unit,
    circularity: (4 * Math.PI * area) / perimeter ** 2,
    solidity: area > 0 ? Math.min(1, area / signedArea(hull)) : 0,
    holes: areas.filter((each) => each < 0).length,
    x: x / unit,
    y: y / unit,
    unit: perMm ? 'mm' : step ? 'px' : 'units',
  }
}

/** Whether an outline comes within half a pixel of its picture's edge. */
export function reachesEdge(paths: Float64Array[], picture: Reading['picture']): boolean {
  if (!picture) return false
  const { left, top, right, bottom } = boundsOf(paths)
  const { x, y, width, height, pixel } = picture
  return Math.min(left - x, top - y, x + width - right, y + height - bottom) < pixel / 2
}

const isLoop = (stroke: Float64Array): boolean =>
  norm(stroke[0] - stroke.at(-2)!, stroke[1] - stroke.at(-1)!) < CLOSED_GAP * pathLength(stroke, false)

/** Loops that run opposite ways cancel, and those that run the same way count twice. The estimate is only a quick sieve. */
function isTangled(ring: Float64Array): boolean {
  const filled = filledArea([ring])
  if (Math.abs(filled - Math.abs(signedArea(ring))) <= TANGLED * filled) return false
  return crossesItself(ring.length > 2 * MOST_CHECKED ? resample(ring, true, MOST_CHECKED) : ring)
}

/** Parts get a positive area, and holes a negative one. */
function partsAndHoles(rings: Float64Array[]): Float64Array[] {
  const sized = rings.map((ring) => ({ ring, area: Math.abs(signedArea(ring)) }))
  return oriented(sized.sort((a, b) => b.area - a.area).map(({ ring }) => ring))
}

function joined(paths: Float64Array[]): Float64Array {
  if (paths.length === 1) return paths[0]
  const points = new Float64Array(total(paths.map(({ length }) => length)))
  paths.reduce((at, path) => (points.set(path, at), at + path.length), 0)
  return points
}

function centreOf(rings: Float64Array[], area: number) {
  const [x0, y0] = rings[0]
  let x = 0
  let y = 0
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      const cross = (ring[j] - x0) * (ring[i + 1] - y0) - (ring[i] - x0) * (ring[j + 1] - y0)
      x += (ring[i] + ring[j] - 2 * x0) * cross
      y += (ring[i + 1] + ring[j + 1] - 2 * y0) * cross
    }
  }
  return { x: x0 + x / (6 * area), y: y0 + y / (6 * area) }
}
