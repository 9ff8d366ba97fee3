import { holding, words, type Backend, type Scratch, type Step } from '../../backend/backend.ts'
import { CONTOUR_POINTS, DISTANCE_BINS } from './kernels/constants.ts'
import { WORKGROUP_SIZE } from '../../backend/kernels/constants.ts'
import type { Contour } from '../../library/method.ts'
import { digitise } from '../../outline/digitise.ts'
import type { Figure } from '../../outline/figure.ts'
import { frameOf, type Frame } from '../../outline/frame.ts'
import { chain, invert, similarity, transformPath } from '../../outline/matrix.ts'
import { norm, pathLength } from '../../outline/measure.ts'
import { silhouette } from '../../outline/silhouette.ts'
import { smooth } from '../../outline/simplify.ts'
import type { Matrix } from '../../types.ts'
import { packPlace } from './packing.ts'
import { curvatureThresholds, PIXEL_RADIUS } from './parameters.ts'

/** A figure's outline, digitised in its principal frame (thesis, sections 3.1.1 and 3.2.1). */
export interface Digitised {
  frame: Frame
  /** In pixels. */
  radius: number
  /** x, y pairs, 4-connected and clockwise. */
  pixels: number[]
}

/** Takes a shape's own coordinates to its principal frame, in which its radius is `radius`. */
export const toFrame = (frame: Frame, radius: number): Matrix =>
  chain(similarity(0, 1, -frame.x, -frame.y), similarity(-frame.axis, radius / frame.radius))

/** A very long outline is digitised at a smaller radius, so that every one of its points counts. */
export function digitised(figure: Figure): Digitised {
  const ring = silhouette(figure)
  const frame = frameOf([ring], true)
  let radius = Math.min(PIXEL_RADIUS, Math.ceil((CONTOUR_POINTS * frame.radius) / pathLength(ring, true)))
  for (;;) {
    const pixels = digitise(transformPath(toFrame(frame, radius), ring))
    if (pixels.length <= 2 * CONTOUR_POINTS) return { frame, radius, pixels }
    // A scribble can be too long at any size.
    if (radius === 1) return { frame, radius, pixels: [-1, -1, 0, -1, 0, 0, -1, 0] }
    radius = Math.max(1, Math.floor((radius * 2 * CONTOUR_POINTS) / pixels.length))
  }
}

/** A pixel's centre may lie half a diagonal beyond the outline, and must still be within the model space. */
export const cellsPerPixel = (radius: number): number => DISTANCE_BINS / (radius + Math.SQRT1_2)

/** A pixel's place, in cells of the accumulator. */
export function placeOf(x: number, y: number, radius: number): number {
  const scale = cellsPerPixel(radius)
  return packPlace(Math.floor((x + 0.5) * scale), Math.floor((y + 0.5) * scale))
}

/** The step that finds curvature on some outlines, and the blocks that it fills: `CONTOUR_POINTS` words an outline. */
export interface Curvature {
  step: Step
  /** For each outline: its point count and its radius. */
  sizes: Scratch
  /** back | forward << 16 */
  segments: Scratch
  features: Scratch
}

let thresholds: Int32Array | undefined

export function curvatureOf(outlines: Pick<Digitised, 'radius' | 'pixels'>[]): Curvature {
  const length = outlines.length * CONTOUR_POINTS
  const points = new Int32Array(length)
  const cells = new Int32Array(length)
  outlines.forEach(({ radius, pixels }, q) => {
    for (let i = 0, at = q * CONTOUR_POINTS; i < pixels.length; i += 2, at++) {
      points[at] = packPlace(pixels[i], pixels[i + 1])
      cells[at] = placeOf(pixels[i], pixels[i + 1], radius)
    }
  })
  const sizes = holding(Int32Array.from(outlines.flatMap(({ radius, pixels }) => [pixels.length / 2, radius])))
  const [segments, features] = [words(length), holding(cells)]
  const blocks = [sizes, holding(points), holding((thresholds ??= curvatureThresholds())), segments, features]
  const groups = length / WORKGROUP_SIZE
  const step: Step = { kernel: 'curvature', stage: 'curvature', blocks, parameters: [outlines.length], groups }
  return { step, sizes, segments, features }
}

/** The outline's features, one for each point. */
export async function featuresOf(outline: Digitised, backend: Backend): Promise<Int32Array> {
  const { step, features } = curvatureOf([outline])
  const [found] = await backend.run([step], [features])
  return found.subarray(0, outline.pixels.length / 2)
}

/** Equations A.5 to A.7, signed, in 1 / pixels. A path that doubles back bends round one pixel. */
export function circleCurvature(pixels: number[], back: number, point: number, forward: number): number {
  const [ax, ay] = [pixels[2 * point] - pixels[2 * back], pixels[2 * point + 1] - pixels[2 * back + 1]]
  const [bx, by] = [pixels[2 * forward] - pixels[2 * point], pixels[2 * forward + 1] - pixels[2 * point + 1]]
  const cross = ax * by - ay * bx
  if (cross === 0) return ax * bx + ay * by < 0 ? 2 : 0
  return (2 * cross) / (norm(ax, ay) * norm(bx, by) * norm(ax + bx, ay + by))
}

/** For each point, the indices of the points that end its longest straight segments (v1 and v2). */
export async function segmentEnds(outline: Digitised, backend: Backend) {
  const { step, segments } = curvatureOf([outline])
  const ends = (await backend.run([step], [segments]))[0].subarray(0, outline.pixels.length / 2)
  return { back: ends.map((word) => word & 0xffff), forward: ends.map((word) => word >> 16) }
}

/** What there is to draw of DSS. The points are smoothed, since pixel steps would be large on screen. */
export async function contourOf(figure: Figure, backend: Backend): Promise<Contour> {
  const outline = digitised(figure)
  const { frame, radius, pixels } = outline
  const { back, forward } = await segmentEnds(outline, backend)
  const toQuery = chain(similarity(0, 1, 0.5, 0.5), invert(toFrame(frame, radius)))
  return {
    points: new Float32Array(transformPath(toQuery, smooth(smooth(new Float64Array(pixels), true), true))),
    curvature: new Float32Array(back.length).map((_, i) => radius * circleCurvature(pixels, back[i], i, forward[i])),
    back,
    forward,
    centre: [frame.x, frame.y],
    axis: frame.axis,
    radius: frame.radius,
  }
}
