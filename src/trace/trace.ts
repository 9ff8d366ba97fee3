import { smooth } from '../outline/simplify.ts'
import type { EdgeDetector, Pixels, TraceOptions } from '../types.ts'
import { detectEdges } from './detect.ts'
import { edgeAround, edgeMapOf, type EdgeMap } from './edge-map.ts'
import { greyOf, linePixelsOf, isThin } from './grey.ts'
import { isBetter, search, type Found, type Settings, type Tick } from './search.ts'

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

/** A closed trace with this share on edges needs no second opinion. */
const CONVINCING = 0.7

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

/** Traces the outline in a picture that is most like a clockwise ring. */
export async function tracePixels(
  pixels: Pixels,
  like: Float64Array,
  settings: Settings & { edges: Source },
  tick: Tick,
): Promise<Traced> {
  const grey = greyOf(pixels)
  const ink = linePixelsOf(grey)
  const readings = readingsOf(settings.edges, ink, grey.width)
  let best: Omit<Traced, 'outline'> | undefined
  for (const [done, [edges, smoothing]] of readings.entries()) {
    const step: Tick = (share) => tick((done + share) / readings.length)
    await step(0)
    const map = edgeMapOf(edges === 'lines' ? ink : detectEdges(grey, edges, smoothing), grey.width, smoothing)
    const found = await search(map, like, settings, step)
    if (!best || (found && (!best.found || replaces(found, best.found)))) best = { edges, map, found }
    // A detector would find both sides of a line, and smooth its gaps over, so it is no rival to a line that closed.
    if (best.found?.closed && (best.edges === 'lines' || best.found.support > CONVINCING)) break
  }
  return { ...best!, outline: best!.found ? centred(best!.found, best!.map) : new Float64Array() }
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
