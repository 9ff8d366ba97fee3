export type Point = readonly [x: number, y: number]

/** Points in order: pairs, objects with x and y, or a flat typed array of x, y. */
export type Path =
  | readonly (Point | readonly number[] | { readonly x: number; readonly y: number })[]
  | Float64Array
  | Float32Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array

/** A closed outline; several, filled even-odd; or pen strokes. y points down. */
export type Geometry = { points: Path } | { rings: readonly Path[] } | { strokes: readonly Path[] }

/** RGBA pixels, such as an `ImageData`. */
export interface Pixels {
  width: number
  height: number
  data: Uint8ClampedArray | Uint8Array
}

/** An instance of a global class, or nothing where the DOM's types are absent. */
type Instance<Name extends string> = typeof globalThis extends Record<Name, { prototype: infer T }> ? T : never

/** Anything that shows a picture in a browser. */
export type PictureElement =
  | Instance<'HTMLCanvasElement'>
  | Instance<'OffscreenCanvas'>
  | Instance<'HTMLImageElement'>
  | Instance<'HTMLVideoElement'>
  | Instance<'ImageBitmap'>
  | Instance<'VideoFrame'>

/** Geometry, pixels, a file that holds either, the text of an SVG, or an element that shows a picture. */
export type Shape = Geometry | Pixels | Blob | Uint8Array | ArrayBuffer | string | PictureElement

/** Geometry as the package hands it out. */
export type Outline = { rings: Point[][] } | { strokes: Point[][] }

/** Canvas order (a, b, c, d, e, f): x' = a x + c y + e, y' = b x + d y + f. */
export type Matrix = [a: number, b: number, c: number, d: number, e: number, f: number]

/** Corrections to how a picture is split into object and background. */
export interface SegmentOptions {
  /** 0 to 1: how far from the background a pixel must be. Default: found from the picture. */
  threshold?: number
  /** Swap object and background. */
  invert?: boolean
  /** Take the object at, or nearest to, this position. */
  at?: Point
}

/** What was found in a shape or a file, in its own coordinates. */
export interface Reading {
  /** What `match` and `add` use. */
  shape: Outline
  /** Each separate object, in reading order. */
  objects: Outline[]
  /** The label inside an outline file. */
  label?: string
  /** Why `shape` may not be the object's outline, in a sentence. Absent if there is no doubt. */
  doubt?: string
  /** For pictures: the upright bounds (an SVG's viewBox), and how it was traced. */
  picture?: {
    x: number
    y: number
    width: number
    height: number
    threshold: number
    /** The side of one traced pixel, in the picture's units. */
    pixel: number
    /** The picture's units a millimetre, if its file says. It may well be untrue. */
    perMm?: number
  }
}
