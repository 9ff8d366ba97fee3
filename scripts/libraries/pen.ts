// Shorthands for the SVG path data of the bundled drawings. The sheet is about 100 × 100, and a subpath is a stroke.
import svgpath from 'svgpath'
import { flatten } from './flatten.ts'

/** For each label, the path data of each way to draw it. */
export type Drawings = Record<string, string[]>

export const entriesOf = (label: string, ways: string[]) =>
  ways.map((data, i) => ({
    id: `${label.replaceAll(' ', '-')}-${i + 1}`,
    label,
    shape: { strokes: flatten(data, 100) },
  }))

export const oval = (x: number, y: number, rx: number, ry = rx): string =>
  `M${x} ${y - ry}a${rx} ${ry} 0 0 0 0 ${2 * ry}a${rx} ${ry} 0 0 0 0 ${-2 * ry}`

export const dot = (x: number, y: number): string => oval(x, y, 1.5)

export const box = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}v${height}h${width}v${-height}Z`

/** The strokes, and their mirror image across the middle of the sheet. */
export const both = (strokes: string): string => strokes + svgpath(strokes).matrix([-1, 0, 0, 1, 100, 0]).toString()

/** The strokes, turned clockwise about the middle of the sheet. */
export const turned = (degrees: number, strokes: string): string => svgpath(strokes).rotate(degrees, 50, 50).toString()

/** The strokes, repeated evenly round the middle of the sheet. */
export const around = (count: number, strokes: string): string =>
  Array.from({ length: count }, (_, i) => turned((360 * i) / count, strokes)).join('')

/** One stroke of `count` corners round the middle of the sheet, from the top, at a radius that may vary. */
export function polar(count: number, radiusAt: (corner: number) => number, turns = 1): string {
  const corners = Array.from({ length: count + 1 }, (_, i) => {
    const angle = (2 * Math.PI * turns * i) / count
    return `${50 + radiusAt(i) * Math.sin(angle)} ${50 - radiusAt(i) * Math.cos(angle)}`
  })
  return `M${corners.join(' ')}`
}

export const polygon = (corners: number, turns = 1): string => polar(corners, () => 50, turns)

export const spiky = (spikes: number, innerRadius: number): string =>
  polar(2 * spikes, (i) => (i % 2 ? innerRadius : 50))

/** One stroke of round bumps, such as a cloud's edge, through x, y pairs given clockwise. */
export function puffs(...xy: number[]): string {
  let stroke = `M${xy[0]} ${xy[1]}`
  for (let i = 2; i < xy.length; i += 2) {
    const radius = 0.54 * Math.hypot(xy[i] - xy[i - 2], xy[i + 1] - xy[i - 1])
    stroke += `A${radius} ${radius} 0 0 1 ${xy[i]} ${xy[i + 1]}`
  }
  return stroke
}

/** The strokes, scaled along each axis about the middle of the sheet. */
export const sized = (across: number, down: number, strokes: string): string =>
  svgpath(strokes).translate(-50, -50).scale(across, down).translate(50, 50).toString()

/** The strokes, scaled, with the middle of their sheet at x, y. */
export const at = (x: number, y: number, scale: number, strokes: string): string =>
  svgpath(strokes).translate(-50, -50).scale(scale).translate(x, y).toString()

/** The strokes at each of these turns, since people draw long things at any slope. */
export const slopes = (strokes: string, ...degrees: number[]): string[] => degrees.map((turn) => turned(turn, strokes))

/** Level lines from `left` to `right`, one at each y. */
export const bars = (left: number, right: number, ...ys: number[]): string =>
  ys.map((y) => `M${left} ${y}H${right}`).join('')

/** Upright lines from `top` to `bottom`, one at each x. */
export const posts = (top: number, bottom: number, ...xs: number[]): string =>
  xs.map((x) => `M${x} ${top}V${bottom}`).join('')

/** Legs with a width and a round foot, one at each x. */
export const legs = (top: number, bottom: number, width: number, ...xs: number[]): string =>
  xs.map((x) => `M${x - width / 2} ${top}V${bottom - 2}q${width / 2} 4 ${width} 0V${top}`).join('')

/** One stroke of `count` points or, if `round`, humps, from `left` to `right`, that rise from `base` to `top`. */
export function teeth(left: number, right: number, base: number, top: number, count: number, round = false): string {
  const [half, rise] = [(right - left) / count / 2, top - base]
  const tooth = round ? `q${half} ${2 * rise} ${2 * half} 0` : `l${half} ${rise}l${half} ${-rise}`
  return `M${left} ${base}${tooth.repeat(count)}`
}
