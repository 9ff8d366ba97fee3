import type { Box, LocateOptions, Matcher, Outline, Pixels, Point, SegmentOptions } from '../../../index.ts'
import { survey, type Survey } from '../../../inspect.ts'
import { boundsOf } from '../../util/outline-path.ts'

/** What is looked for in place of the library's shapes: an object's outline, a box of the picture, or a frame's pixels. */
export type Specimen = Outline | Box | Pixels

/** Objects that touch are read as one, so a lone one is likelier among the smaller. */
const TYPICAL_RANK = 0.4

const sizeOf = (object: Outline, { width, height } = boundsOf(object)) => Math.hypot(width, height)
const holds = ({ x, y, width, height }: Box, [u, v]: Point) => u >= x && v >= y && u <= x + width && v <= y + height

/** The object at `options.at`, or else a typical one. Where that is a clump of typical ones, it is one of those. */
export async function specimenOf(matcher: Matcher, picture: Blob | Pixels, options: SegmentOptions): Promise<Outline> {
  const { shape, objects } = await matcher.read(picture, options)
  const typical = objects.sort((a, b) => sizeOf(a) - sizeOf(b))[Math.floor(TYPICAL_RANK * objects.length)]
  if (!options.at) return typical
  const bounds = boundsOf(shape)
  const { width, height } = boundsOf(typical)
  const margin = Math.min(width, height) / 2
  if (
    !holds(
      {
        x: bounds.x - margin,
        y: bounds.y - margin,
        width: bounds.width + 2 * margin,
        height: bounds.height + 2 * margin,
      },
      options.at,
    )
  ) {
    throw new Error('Nothing stands out from the background there. Drag a box round the thing instead.')
  }
  if (sizeOf(shape) <= sizeOf(typical)) return shape
  const { found, uncounted } = await matcher.locate(shape, { like: typical, scale: [0.5, 1.5] })
  return found.length > 1 && uncounted.length === 0 ? typical : shape
}

/** A box of a camera's frame, which outlasts that frame. */
export function cutOut(frame: ImageData, { x, y, width, height }: Box): Pixels {
  const context = new OffscreenCanvas(frame.width, frame.height).getContext('2d')!
  context.putImageData(frame, 0, 0)
  return context.getImageData(x, y, Math.max(1, width), Math.max(1, height))
}

/** A survey for a specimen, if there is one, whose finds are then called objects. */
export async function surveyFor(
  like: Specimen | null,
  matcher: Matcher,
  picture: Blob | Pixels,
  options: LocateOptions,
): Promise<Survey> {
  const result = await survey(matcher, picture, { ...options, maxMatches: Infinity, like: like ?? undefined })
  return like ? { ...result, found: result.found.map((find) => ({ ...find, label: 'object' })) } : result
}
