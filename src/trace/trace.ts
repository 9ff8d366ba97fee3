import { CpuBackend } from '../backend/cpu/cpu-backend.ts'
import { Heap } from '../backend/heap.ts'
import type { Tick } from '../library/method.ts'
import { smooth } from '../outline/simplify.ts'
import type { EdgeDetector, Pixels, TraceOptions } from '../types.ts'
import { withDashesJoined } from './dashes.ts'
import { detectEdges } from './detect.ts'
import { edgeAround, edgeMapOf, NO_EDGE, symbolAt, type EdgeMap } from './edge-map.ts'
import { greyOf, linePixelsOf, isThin } from './grey.ts'
import { CONVINCING, isBetter, search, type Found, type TraceSettings } from './search.ts'

type Source = Required<TraceOptions>['edges']

/** One way to get edges from a picture, and the radius in pixels by which it is smoothed first. */
type Reading = [edges: Exclude<Source, 'auto'>, smoothing: number]

export interface Traced {
  edges: Reading[0]
  map: EdgeMap
  found?: Found
  /** In the map's pixels. */
  outline: Float64Array
}

/** Smoothing rounds corners, so more is tried only where less has failed. */
const smoothings = (detector: EdgeDetector): Reading[] =>
  (detector === 'canny' ? [1, 3] : [0, 1, 3]).map((smoothing) => [detector, smoothing])

/** A loop that explains far less than an open trace did, such as one round a scrap of line, is not the shape. */
const replaces = (found: Found, best: Found): boolean => isBetter(found, best) && 2 * found.evidence > best.evidence

function readingsOf(source: Source, ink: Uint8Array, width: number): Reading[] {
  if (source === 'lines') return [['lines', 0]]
  if (source !== 'auto') return smoothings(source)
  return isThin(ink, width) ? [['lines', 0], ...smoothings('canny')] : smoothings('canny')
}

/** Traces the outline in a picture that is most like a clockwise ring, or else its main one. */
export async function tracePixels(
  pixels: Pixels,
  like: Float64Array | undefined,
  settings: TraceSettings & { edges: Source },
  tick: Tick,
): Promise<Traced> {
  const grey = greyOf(pixels)
  const ink = linePixelsOf(grey)
  const readings = readingsOf(settings.edges, ink, grey.width)
  let best: Omit<Traced, 'outline'> | undefined
  for (const [done, [edges, smoothing]] of readings.entries()) {
    // Each reading has two turns, the second for its dashes.
    const turn =
      (n: number): Tick =>
      (part = 0, total = 1) =>
        tick((2 * done + n) * total + part, 2 * readings.length * total)
    await turn(0)()
    const lines =
      edges === 'lines' ? ink : await detectEdges(grey, edges, smoothing, new CpuBackend(await Heap.create()))
    let map = edgeMapOf(lines, grey.width, smoothing)
    let found = await search(map, like, settings, turn(0))
    const joined = edges === 'lines' && settings.prime && !found?.isComplete && withDashesJoined(map)
    if (joined) {
      const whole = edgeMapOf(joined, grey.width)
      const dashed = await search(whole, like, settings, turn(1))
      if (dashed?.closed && (!found?.closed || dashed.isComplete)) {
        found = asSeenIn(map, dashed)
        map = whole
      }
    }
    if (!best || (found && (!best.found || replaces(found, best.found)))) best = { edges, map, found }
    // A detector would find both sides of a line, and smooth its gaps over, so it is no rival to a line that closed.
    if (best.found?.closed && (best.edges === 'lines' || best.found.support > CONVINCING)) break
  }
  return { ...best!, outline: best!.found ? centred(best!.found, best!.map) : new Float64Array() }
}

/** A trace of joined dashes, with only the steps on the dashes themselves counted as on an edge. */
function asSeenIn(map: EdgeMap, found: Found): Found {
  const { points } = found.walk
  const symbols = found.walk.symbols.map((_, t) =>
    symbolAt(map, Math.floor(points[2 * t]), Math.floor(points[2 * t + 1])),
  )
  return {
    ...found,
    walk: { ...found.walk, symbols },
    support: symbols.filter((symbol) => symbol < NO_EDGE).length / symbols.length,
  }
}

/** The trace along the middle of its edges, which may be some pixels wide, and without its pixel steps. */
function centred({ walk: { points }, closed }: Found, map: EdgeMap): Float64Array {
  const moved = points.slice()
  for (let i = 0; i < moved.length; i += 2) {
    const { x, y } = edgeAround(map, Math.floor(points[i]), Math.floor(points[i + 1]), 2)
    moved.set([x, y], i)
  }
  return smooth(smooth(moved, closed), closed)
}
