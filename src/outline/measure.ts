/** Positive for a ring that runs clockwise on screen. */
export function signedArea(ring: Float64Array): number {
  // Relative to the first point, so that a small shape far from the origin keeps its precision.
  const x0 = ring[0]
  const y0 = ring[1]
  let sum = 0
  for (let i = 4; i < ring.length; i += 2) {
    sum += (ring[i - 2] - x0) * (ring[i + 1] - y0) - (ring[i] - x0) * (ring[i - 1] - y0)
  }
  return sum / 2
}

/** `Math.hypot` guards against overflow, and is several times slower for it. */
export const norm = (x: number, y: number): number => Math.sqrt(x * x + y * y)

export function pathLength(path: Float64Array, closed: boolean): number {
  const n = path.length
  let sum = closed ? norm(path[0] - path[n - 2], path[1] - path[n - 1]) : 0
  for (let i = 2; i < n; i += 2) sum += norm(path[i] - path[i - 2], path[i + 1] - path[i - 1])
  return sum
}

export interface Bounds {
  left: number
  top: number
  right: number
  bottom: number
}

export function boundsOf(paths: readonly Float64Array[]): Bounds {
  let left = Infinity
  let top = Infinity
  let right = -Infinity
  let bottom = -Infinity
  for (const path of paths) {
    for (let i = 0; i < path.length; i += 2) {
      if (path[i] < left) left = path[i]
      if (path[i] > right) right = path[i]
      if (path[i + 1] < top) top = path[i + 1]
      if (path[i + 1] > bottom) bottom = path[i + 1]
    }
  }
  return { left, top, right, bottom }
}

export function crossingsAt(ring: Float64Array, y: number): number[] {
  const crossings: number[] = []
  for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
    if (ring[i + 1] > y === ring[j + 1] > y) continue
    crossings.push(ring[i] + ((ring[j] - ring[i]) * (y - ring[i + 1])) / (ring[j + 1] - ring[i + 1]))
  }
  return crossings
}

export function ringContains(ring: Float64Array, x: number, y: number): boolean {
  return crossingsAt(ring, y).filter((crossing) => crossing > x).length % 2 === 1
}

/** The index in `path` of the x of the point farthest from (x, y). */
export function farthestFrom(path: Float64Array, x: number, y: number): number {
  let farthest = 0
  let most = -1
  for (let i = 0; i < path.length; i += 2) {
    const squared = (path[i] - x) ** 2 + (path[i + 1] - y) ** 2
    if (squared > most) {
      most = squared
      farthest = i
    }
  }
  return farthest
}

const AREA_SCAN_LINES = 61
/** Every edge of a comb crosses every scan line, so past this many edges times lines there are fewer lines. */
const MOST_CROSSINGS = 5e6

/** The area under the even-odd rule, estimated along scan lines. Unlike `signedArea` it holds for rings that cross. */
export function filledArea(rings: readonly Float64Array[]): number {
  const { top, bottom } = boundsOf(rings)
  const edges = rings.reduce((sum, ring) => sum + ring.length / 2, 0)
  const lines = Math.min(AREA_SCAN_LINES, Math.ceil(MOST_CROSSINGS / edges))
  const spacing = (bottom - top) / lines
  let covered = 0
  for (let line = 0; line < lines; line++) {
    const y = top + (line + 0.5) * spacing
    const crossings = rings.flatMap((ring) => crossingsAt(ring, y)).sort((a, b) => a - b)
    for (let i = 1; i < crossings.length; i += 2) covered += crossings[i] - crossings[i - 1]
  }
  return covered * spacing
}
