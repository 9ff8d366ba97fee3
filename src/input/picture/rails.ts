import { median } from '../../raster/quantile.ts'

/** A rail's edge is in view for this share of its length; an object may hide the rest. */
const IN_VIEW = 0.8
/** In shares of its length: how far an edge strays from a parabola, how far a lens bends it, and its greatest width. */
const WOBBLE = 0.002
const BEND = 0.05
const WIDEST = 0.02
/** Places along the picture through which parabolas are tried, in threes. */
const STATIONS = [
  [0.03, 0.5, 0.97],
  [0.08, 0.35, 0.9],
  [0.13, 0.65, 0.94],
]
/** Only the steepest edges at each place are tried. */
const MOST_EDGES = 10
const PROBES = 64
const END_PROBES = 3

/** The picture by columns or by rows: `t` steps along a rail, and `d` across it. */
interface Axis {
  length: number
  depth: number
  along: number
  across: number
}

type Course = (t: number) => number

/** A strip beside a rail, and how light the background is there. */
export interface Verge {
  cells: number[]
  light: number
}

/** The edges that cross the whole picture in one smooth line, as a belt's, a table's or a sheet's do. */
export function railsIn(light: Float32Array, width: number, least: number): { cells: number[]; verges: Verge[] } {
  const height = light.length / width
  const axes: Axis[] = [
    { length: width, depth: height, along: 1, across: width },
    { length: height, depth: width, along: width, across: 1 },
  ]
  const cells: number[] = []
  const verges: Verge[] = []
  for (const axis of axes) {
    const { length, depth, along, across } = axis
    function slopeAt(t: number, d: number): number {
      const i = t * along + d * across
      return d > 0 && d < depth - 1 ? (light[i + across] - light[i - across]) / (2 * light[i] * least) : 0
    }
    function strip(course: Course, offset: number): number[] {
      const line: number[] = []
      for (let t = 0; t < length; t++) {
        const d = course(t) + offset
        if (d >= 0 && d < depth) line.push(t * along + d * across)
      }
      return line
    }
    for (const sign of [1, -1]) {
      for (const course of coursesOf(axis, (t, d) => sign * slopeAt(t, d))) {
        const isSteep = (offset: number) =>
          median(probesOf(length).map((t) => Math.abs(slopeAt(t, course(t) + offset)))) > 1
        cells.push(...strip(course, 0))
        for (const way of [1, -1]) {
          let offset = way
          for (; Math.abs(offset) < WIDEST * length && isSteep(offset); offset += way)
            cells.push(...strip(course, offset))
          const verge = strip(course, offset + way)
          verges.push({ cells: verge, light: median(verge.map((i) => light[i])) })
        }
      }
    }
  }
  return { cells, verges }
}

const probesOf = (length: number) => Array.from({ length: PROBES }, (_, i) => Math.floor(((i + 0.5) * length) / PROBES))

/** The parabolas along which the slope is above 1 nearly all the way. */
function coursesOf({ length, depth }: Axis, slopeAt: (t: number, d: number) => number): Course[] {
  function peaksAt(share: number) {
    const t = Math.floor(share * length)
    const slopes = Array.from({ length: depth }, (_, d) => slopeAt(t, d))
    const peaks = [...slopes.keys()].filter((d) => slopes[d] > Math.max(1, slopes[d - 1]) && slopes[d] >= slopes[d + 1])
    return { t, peaks: peaks.sort((a, b) => slopes[b] - slopes[a]).slice(0, MOST_EDGES) }
  }
  const probes = probesOf(length)
  /** 0 if too much of it is out of view. */
  function supportOf(course: Course): number {
    // A knife may be nearly as long, but stops short of the border.
    const isInView = (t: number) => slopeAt(t, course(t)) > 1
    if (!probes.slice(0, END_PROBES).some(isInView) || !probes.slice(-END_PROBES).some(isInView)) return 0
    let [missed, sum] = [0, 0]
    for (const t of probes) {
      const slope = slopeAt(t, course(t))
      if (slope > 1) sum += Math.log(1 + slope)
      else if (++missed > (1 - IN_VIEW) * PROBES) return 0
    }
    return sum
  }
  const found: { course: Course; support: number }[] = []
  for (const [a, b, c] of STATIONS.map((shares) => shares.map(peaksAt))) {
    for (const [p, q, r] of a.peaks.flatMap((p) => b.peaks.flatMap((q) => c.peaks.map((r) => [p, q, r])))) {
      const slope = (q - p) / (b.t - a.t)
      const bend = ((r - q) / (c.t - b.t) - slope) / (c.t - a.t)
      const course: Course = (t) => Math.round(p + (t - a.t) * (slope + bend * (t - b.t)))
      const support = Math.abs(bend * length) / 4 <= BEND ? supportOf(course) : 0
      if (support > 0) found.push({ course, support })
    }
  }
  const courses: Course[] = []
  for (const { course } of found.sort((x, y) => y.support - x.support)) {
    const shares = (other: Course) => probes.filter((t) => Math.abs(other(t) - course(t)) <= 1 + WOBBLE * length).length
    if (courses.every((other) => shares(other) < PROBES / 4)) courses.push(course)
  }
  return courses
}
