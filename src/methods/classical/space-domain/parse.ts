// The outline as a sentence of lines, arcs and corners (Levner, section 3.2).
import { wrapped } from '../../../outline/angle.ts'
import type { Figure } from '../../../outline/figure.ts'
import { boundaryPoints, chordDirections } from '../common/signatures.ts'

export const POINTS = 256
/** In per cent of the outline's length. */
const SMOOTHING = 0.75
/** Where a line becomes an arc and an arc a corner, in multiples of the curvature of a circle as long as the outline. */
const ARC_FROM = 0.6
const CORNER_FROM = 5
/** In points. A shorter line or arc is only the way into a corner; a longer one is spelt with several letters. */
const SHORTEST = 4
const LONGEST = 16

/** A concave corner and arc, a line, and a convex arc and corner. */
export const ALPHABET = '<(|)>'
export const isCorner = (letter: string): boolean => letter === '<' || letter === '>'

interface Run {
  letter: string
  /** The points that it spans, counted on round the outline. */
  from: number
  to: number
}

export interface Primitive extends Run {
  /** In radians: how far it turns, positive where convex, and its mean direction. */
  bend: number
  heading: number
}

function letterOf(bend: number): string {
  const sharpness = (Math.abs(bend) * POINTS) / (2 * Math.PI)
  return ALPHABET[2 + Math.sign(bend) * (Number(sharpness > ARC_FROM) + Number(sharpness > CORNER_FROM))]
}

/** Stretches of points with one letter. One that is too short to count is shared between its neighbours. */
function runsOf(letters: string[]): Run[] {
  const endingAtNext = <T extends { from: number }>(starts: T[]) =>
    starts.map((start, i) => ({ ...start, to: starts[i + 1]?.from ?? starts[0].from + POINTS }))
  const all = endingAtNext(letters.flatMap((letter, from) => (letter === letters.at(from - 1) ? [] : { letter, from })))
  const long = all.filter(({ letter, from, to }) => isCorner(letter) || to - from >= SHORTEST)
  const starts = long.flatMap(({ letter, from }, i) => {
    const before = long.at(i - 1)!
    const dropped = (from - before.to + 2 * POINTS) % POINTS
    return letter === before.letter ? [] : { letter, from: from - (dropped >> 1) + POINTS }
  })
  return endingAtNext(starts.length > 0 ? starts : [{ letter: long[0]?.letter ?? letters[0], from: 0 }])
}

export function parse(figure: Figure): { points: Float64Array; primitives: Primitive[] } {
  const points = boundaryPoints(figure, POINTS, SMOOTHING)
  const headings = chordDirections(points, 1)
  const bends = Array.from(headings, (heading, i) => wrapped(headings[(i + 1) % POINTS] - heading))
  const primitives = runsOf(bends.map(letterOf)).flatMap(({ letter, from: first, to: last }) => {
    const count = isCorner(letter) ? 1 : Math.max(1, Math.round((last - first) / LONGEST))
    return Array.from({ length: count }, (_, part) => {
      const [from, to] = [part, part + 1].map((end) => first + Math.round(((last - first) * end) / count))
      let bend = 0
      for (let i = from; i < to; i++) bend += bends[i % POINTS]
      return { letter, from, to, bend, heading: headings[from % POINTS] + bend / 2 }
    })
  })
  return { points, primitives }
}
