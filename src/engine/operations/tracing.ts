import { ShapevoteError } from '../../errors.ts'
import { contentOf, readShape } from '../../input/read-shape.ts'
import { toOutline } from '../../outline/figure.ts'
import { transformPath } from '../../outline/matrix.ts'
import { silhouette } from '../../outline/silhouette.ts'
import { pareDown } from '../../outline/pare-down.ts'
import { NO_EDGE } from '../../trace/edge-map.ts'
import { HARMONICS } from '../../trace/primer.ts'
import { tracePixels } from '../../trace/trace.ts'
import type { Point, Shape, TraceOptions } from '../../types.ts'
import type { TraceInspection } from '../inspect/inspection.ts'
import { progressOf, type Job } from '../job.ts'
import { check, flag, oneOf } from '../api/options.ts'

export type TraceRequest = Omit<TraceOptions, 'signal' | 'onProgress'>

/** The most that each of these may be. More would only take longer. */
const LIMITS = { depth: 32, starts: 64, harmonics: 256 }
const PERCENT = 100

function settingsOf({ edges = 'auto', prime = true, harmonics = HARMONICS, depth, starts }: TraceRequest) {
  const settings = { edges, prime: flag('prime', prime), harmonics, depth, starts }
  oneOf('edges', edges, ['auto', 'lines', 'canny', 'sobel', 'prewitt', 'roberts'])
  for (const [name, most] of Object.entries(LIMITS)) {
    const value = settings[name as keyof typeof LIMITS]
    const isValid = value === undefined || (Number.isInteger(value) && value >= 1 && value <= most)
    check(name, value, isValid, `a whole number from 1 to ${most}`)
  }
  return settings
}

async function ringOf(like: Shape): Promise<Float64Array> {
  try {
    return silhouette(pareDown((await readShape(like)).figure))
  } catch (error) {
    if (!(error instanceof ShapevoteError)) throw error
    throw new ShapevoteError(error.code, `The shape to look for cannot be used. ${error.message}`, { cause: error })
  }
}

export async function inspectTrace(job: Job, picture: Shape, request: TraceRequest): Promise<TraceInspection> {
  const settings = settingsOf(request)
  const like = request.like === undefined ? undefined : await ringOf(request.like)
  const raster = await contentOf(picture)
  if ('figure' in raster) {
    throw new ShapevoteError('invalid-shape', 'This is an outline already. Trace a picture, or match the outline.')
  }
  const { edges, map, found, outline } = await tracePixels(raster, like, settings, progressOf(job, PERCENT))
  job.report(PERCENT, PERCENT)

  const { width, height, matrix } = raster.source
  function pointsOf(path: Float64Array): Point[] {
    const [points] = Object.values(toOutline({ kind: 'rings', paths: [transformPath(matrix, path)] }))[0]
    return points
  }
  const { closed = false, score = 0, hamming = 1, support = 0, depth = 0, primer, walk } = found ?? {}
  return {
    result: { closed, score, hamming, support, depth, edges, outline: pointsOf(outline) },
    picture: { width, height },
    map: { width: map.width, height: map.height, symbols: map.symbols },
    primer: primer ? pointsOf(primer) : [],
    onEdge: Array.from(walk?.symbols ?? [], (symbol) => symbol < NO_EDGE),
  }
}
