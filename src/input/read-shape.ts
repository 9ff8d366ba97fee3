import { ShapevoteError } from '../errors.ts'
import type { Figure } from '../outline/figure.ts'
import type { Reading, SegmentOptions, Shape } from '../types.ts'
import { isGeometry, labelFrom, readGeometry } from './geometry.ts'
import { separateObjects } from './objects.ts'
import type { Raster } from '../raster/raster.ts'

/** A `Reading`, as figures that are not yet pared down. */
export interface Found extends Pick<Reading, 'label' | 'picture' | 'doubt'> {
  figure: Figure
  /** Whether the doubt is about where a photo's object ends, which its edges may tell. */
  isUnclear?: boolean
  /** Separate work that `match` does not need, so it is done on request. */
  objects(): Figure[]
}

/** What a file holds. */
export type Content = { figure: Figure; label?: string } | Raster

/** What the outlines of a picture are wanted for. */
export interface Purpose {
  /** To be measured: thin things do not become centre lines. */
  keepsRings?: boolean
  /** The objects will not be asked for, so they need not be traced in detail. */
  onlyFigure?: boolean
}

/** The outlines in geometry, pixels or a file. The code for pictures and files loads when first needed. */
export async function readShape(shape: Shape, options: SegmentOptions = {}, purpose: Purpose = {}): Promise<Found> {
  checkCorrections(options)
  const content = await contentOf(shape)
  if ('figure' in content) return { ...content, objects: () => separateObjects(content.figure) }
  const { segment } = await import('./picture/segment.ts')
  return segment(content, options, purpose)
}

/** Doubts as one text, if there are any. */
export const joinDoubts = (...doubts: (string | undefined)[]): string | undefined =>
  doubts.filter(Boolean).join(' ') || undefined

export async function contentOf(shape: Shape): Promise<Content> {
  if (isGeometry(shape)) return { figure: readGeometry(shape), label: labelFrom('label' in shape && shape.label) }
  if (shape instanceof Blob || shape instanceof ArrayBuffer || shape instanceof Uint8Array) {
    return (await import('./formats/decode.ts')).decode(shape)
  }
  if (typeof shape === 'object' && shape !== null && 'data' in shape) {
    return (await import('../raster/raster.ts')).rasterOf(shape)
  }
  const forms =
    '{ points }, { rings }, { strokes }, SVG text, a canvas, image or video element, a Blob, an ImageData or the bytes of a file'
  const found = Array.isArray(shape) ? 'a bare list' : shape === null ? 'null' : `a value of type ${typeof shape}`
  throw new ShapevoteError('invalid-shape', `Expected a shape, but found ${found}. Give ${forms}.`)
}

function checkCorrections({ threshold, at }: SegmentOptions): void {
  if (threshold !== undefined && !(typeof threshold === 'number' && threshold >= 0 && threshold <= 1)) {
    throw new ShapevoteError('invalid-option', `threshold is ${threshold}; expected a number from 0 to 1.`)
  }
  if (at !== undefined && !(Number.isFinite(at?.[0]) && Number.isFinite(at[1]))) {
    throw new ShapevoteError('invalid-option', `at is ${at}; expected [x, y], two finite numbers.`)
  }
}
