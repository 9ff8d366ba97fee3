// Sentences compared by cyclic edit distance. Each letter carries its length and its turn, and edits cost accordingly.
import type { Figure } from '../../../outline/figure.ts'
import type { Descriptor } from '../../described/descriptor.ts'
import { cyclicEditDistance } from './edit-distance.ts'
import { ALPHABET, isCorner, parse, POINTS } from './parse.ts'
import type { Mark, Picture } from '../../picture.ts'
import { excess } from '../common/turns.ts'

/** An edit costs this for each radian of turning that it adds or takes away. */
const BEND_COST = 1000
/** And this for each point of length: the whole outline weighs as much as about three full turns. */
const LENGTH_COST = 80
/** For each place between two letters in the alphabet. */
const LETTER_COST = 100
/** For each radian by which two primitives' headings differ beyond the rotation allowed. */
const EXCESS_COST = 500

/** The attributes of the primitives as costs. `gaps` is the cost of adding or dropping each. */
interface Sentence extends Record<'letters' | 'lengths' | 'bends' | 'gaps', Int32Array> {
  headings: Float64Array
  /** The cost of dropping them all. */
  weight: number
}

function describe(figure: Figure): Sentence {
  const { primitives } = parse(figure)
  const lengths = Int32Array.from(primitives, ({ from, to }) => LENGTH_COST * (to - from))
  const bends = Int32Array.from(primitives, ({ bend }) => Math.round(BEND_COST * bend))
  const gaps = lengths.map((length, i) => length + Math.abs(bends[i]))
  const letters = Int32Array.from(primitives, ({ letter }) => LETTER_COST * ALPHABET.indexOf(letter))
  const headings = Float64Array.from(primitives, ({ heading }) => heading)
  return { letters, lengths, bends, gaps, headings, weight: gaps.reduce((a, b) => a + b) }
}

function distanceFrom(query: Sentence, turn: number) {
  const substitute = Array.from(query.gaps, () => new Int32Array(POINTS))
  return ({ letters, lengths, bends, gaps, headings, weight }: Sentence, limit: number) => {
    substitute.forEach((costs, i) => {
      const [letter, length, bend] = [query.letters[i], query.lengths[i], query.bends[i]]
      for (let j = 0; j < gaps.length; j++) {
        costs[j] = Math.abs(letter - letters[j]) + Math.abs(length - lengths[j]) + Math.abs(bend - bends[j])
        if (turn < Math.PI) costs[j] += EXCESS_COST * excess(query.headings[i] - headings[j], turn)
      }
    })
    const both = query.weight + weight
    return cyclicEditDistance({ substitute, remove: query.gaps, insert: gaps }, Math.ceil(limit * both)) / both
  }
}

function pictures(figure: Figure): Picture[] {
  const { points, primitives } = parse(figure)
  const marks = primitives.map(({ letter, from, to }): Mark => ({
    points: new Float64Array(2 * (to - from + 1)).map((_, i) => points[(2 * from + i) % points.length]),
    as: 'line',
    tone: isCorner(letter) ? 'second' : letter === '|' ? 'third' : 'first',
  }))
  const text = primitives.map(({ letter }) => letter).join(' ')
  return [
    { title: 'Lines (blue), arcs (green) and corners (orange)', kind: 'plane', marks },
    { title: 'The sentence: | a line, ) ( arcs, > < corners', kind: 'text', text },
  ]
}

export default (): Descriptor<Sentence> => ({ describe, distanceFrom, pictures })
