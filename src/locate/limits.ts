import type { LocateOptions, Matrix } from '../types.ts'
import type { Placement } from './placement.ts'
import type { Template } from './template.ts'

type Optional = 'threshold' | 'like' | 'frame'

/** The options of `locate`, checked and with their defaults filled in. */
export type LocateSettings = Required<Omit<LocateOptions, 'onProgress' | 'signal' | Optional>> &
  Pick<LocateOptions, Optional>

/** What a placement of one template may be. */
export interface Limits {
  /** Radians. */
  angle: { middle: number; spread: number }
  radius: [least: number, most: number]
  /** About how far it may swell, in pixels. */
  swell: number
}

/** A smaller shape, in pixels, has too little outline to be told from any other. */
const LEAST_RADIUS = 8
/** In pixels: a threshold shifts an edge a little, and a pen may be broad. */
const EDGE_SWELL = 1.5
const PEN_SWELL = 6

export function limitsOf(
  toSource: Matrix,
  template: Template,
  settings: Pick<LocateSettings, 'angle' | 'scale'>,
): Limits {
  const [from, to] = settings.angle
  const [least, most] = settings.scale.map((scale) => (scale * template.frame.radius) / toSource[0])
  const sweep = to >= from ? to - from : 360 - ((from - to) % 360)
  return {
    angle: { middle: ((from + sweep / 2) * Math.PI) / 180, spread: (sweep * Math.PI) / 360 },
    radius: [Math.max(Math.min(LEAST_RADIUS, most), least), most],
    swell: template.isDrawn ? PEN_SWELL : EDGE_SWELL,
  }
}

const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value))

export function confine(placement: Placement, { angle: { middle, spread }, radius }: Limits): void {
  const turn = placement.angle - middle
  placement.angle = middle + clamp(turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI)), -spread, spread)
  placement.radius = clamp(placement.radius, radius[0], radius[1])
}
