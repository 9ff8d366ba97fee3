import type { BatchOptions, Entry, MatchOptions, Point, Reading, SegmentOptions } from '../types.ts'

export interface Scale {
  /** How many of the shape's units, such as pixels, make a millimetre. */
  perMm?: number
  /** For an outline traced from a picture: the side of a pixel, as `read` gives it. Its steps are then taken out. */
  pixel?: number
}

export interface Measures {
  /** Without the holes. */
  area: number
  /** Round the outside. */
  perimeter: number
  /** The largest and the least gap of a caliper. */
  length: number
  width: number
  circularity: number
  solidity: number
  holes: number
  /** The centre of the area. */
  x: number
  y: number
  /** `px` for a picture without a scale; `units` for an outline without one. */
  unit: 'mm' | 'px' | 'units'
}

export interface MeasureOptions extends SegmentOptions, Pick<Scale, 'perMm'> {
  /** Measure each separate object, in reading order. */
  objects?: boolean
  signal?: AbortSignal
}

export interface Measured extends Measures {
  /** It reaches the picture's edge, so some of it may be missing. */
  atEdge: boolean
  /** What was measured, in the input's own coordinates. */
  outline: { rings: Float64Array[] } | { strokes: Float64Array[] }
}

export interface Measurement extends Pick<Reading, 'picture' | 'doubt'> {
  shapes: Measured[]
}

export interface StudyOptions extends BatchOptions, Pick<MatchOptions, 'mirror'> {}

export interface GroupOptions extends StudyOptions {
  /** How many groups to make. Default: as many as the shapes suggest. */
  groups?: number
  /** `false` saves the time of laying out the map: `x` and `y` are then 0. */
  map?: boolean
}

export interface Grouped extends Entry {
  /** From 1, the largest first. */
  group: number
  /** Its own cell of the map's grid. */
  x: number
  y: number
}

export interface Grouping {
  groups: number
  /** In the order added. */
  shapes: Grouped[]
}

export interface AlignOptions extends StudyOptions {
  /** How many points each outline gets. */
  points?: number
  /** How many harmonics of elliptic Fourier coefficients each outline gets. */
  harmonics?: number
}

export interface Aligned extends Entry {
  /** The outline's RMS radius before it was scaled to 1, in its own units. */
  size: number
  mirrored: boolean
  /** The RMS gap between its points and the mean's. */
  oddness: number
  /** Clockwise on screen, at equal steps. Empty unless `points` is given. */
  points: Point[]
  /** Kuhl and Giardina's a, b, c and d for each harmonic, normalised. Empty unless `harmonics` is given. */
  coefficients: [a: number, b: number, c: number, d: number][]
}

export interface Alignment {
  mean: Point[]
  /** In the order given. */
  shapes: Aligned[]
}
