// Libraries of every size and habit, each with queries whose labels are known: what the weights are fitted on.
import { packFigure, unpackFigure } from '../../src/library/record.ts'
import { deformedBy, randomShape, seededRandom } from '../../src/outline/random-shape.ts'
import { pareDown } from '../../src/outline/pare-down.ts'
import type { MatchOptions } from '../../src/types.ts'
import type { Specimen } from './data-sets.ts'

/** A library and its queries. A query with the id of a library shape is matched with that shape left out. */
export interface World {
  library: Specimen[]
  queries: Specimen[]
  options?: MatchOptions
  habit?: (typeof HABITS)[number]
}

/** The specimens of each label. */
export type Kinds = Specimen[][]

export function kindsOf(specimens: Specimen[]): Kinds {
  const kinds = new Map<string, Specimen[]>()
  for (const specimen of specimens) kinds.set(specimen.label, [...(kinds.get(specimen.label) ?? []), specimen])
  return [...kinds.values()]
}

const LABELS = [1, 2, 2, 3, 4, 5, 8, 12, 20, 26, 60, 120]
const EXAMPLES = [1, 1, 2, 3, 5, 5, 10, 10, 25, 50]
/** How the examples were gathered: at random; one after another; unevenly over labels; as pictures of one specimen. */
const HABITS = [
  'atRandom',
  'atRandom',
  'atRandom',
  'atRandom',
  'atRandom',
  'inOrder',
  'inOrder',
  'inOrder',
  'uneven',
  'uneven',
  'copies',
] as const
const MOST_SHAPES = 600
/** Of kinds in the library, and of strangers. */
const MOST_QUERIES = 36

/** Makes one world after another; the same ones for a seed. */
export class Worlds {
  readonly #random: () => number

  constructor(seed: number) {
    this.#random = seededRandom(seed)
  }

  /** A library of some of the kinds. The strangers are of the others, or now and then of `foreign` ones. */
  of(kinds: Kinds, foreign: Kinds): World {
    const shuffled = this.#shuffled(this.#random() < 0.15 ? this.#merged(kinds) : kinds)
    const examples = Math.min(this.pick(EXAMPLES), Math.floor(0.8 * shuffled[0].length))
    const most = Math.min(Math.ceil(0.8 * shuffled.length), MOST_SHAPES / examples)
    // The larger of two draws, since most libraries have more than a few labels.
    const [labels] = [0, 1].map(() => this.pick(LABELS.filter((count) => count <= most))).sort((a, b) => b - a)
    const habit = this.pick(HABITS)
    const [library, known]: Specimen[][] = [[], []]
    for (const kind of shuffled.slice(0, labels)) {
      const wanted = habit === 'uneven' ? Math.ceil(2 * examples * this.#random() ** 2) : examples
      const rest = habit === 'inOrder' ? this.pick([[...kind], kind.toReversed()]) : this.#shuffled(kind)
      const chosen = rest.splice(0, Math.min(wanted, Math.floor(0.8 * kind.length)))
      library.push(...(habit === 'copies' ? chosen.map((each) => this.#copy(each, chosen[0])) : chosen))
      known.push(...this.#shuffled(rest).slice(0, habit === 'uneven' ? 2 + chosen.length : undefined))
    }
    const strangers = this.#random() < 0.2 || labels === shuffled.length ? foreign : shuffled.slice(labels)
    const queries = [known, strangers.flat()].flatMap((all) => this.#shuffled(all).slice(0, MOST_QUERIES))
    return { library, queries, habit }
  }

  /** One to five shapes, as a library is when it is begun. */
  tiny(kinds: Kinds): World {
    const shuffled = this.#shuffled(kinds).map((kind) => this.#shuffled(kind))
    const own = shuffled.splice(0, this.pick([1, 2, 3, 4, 5]))
    const queries = [own.flatMap((kind) => kind.slice(1, 4)), this.#shuffled(shuffled.flat()).slice(0, MOST_QUERIES)]
    return { library: own.map(([first]) => first), queries: queries.flat() }
  }

  /** Generated kinds: unrelated things, or the species of one genus, which may differ less than their members do. */
  generated(isGenus: boolean): Kinds {
    const unrelated = () => packFigure(pareDown({ kind: 'rings', paths: [randomShape(-this.#seed())] }))
    const [genus, spread, variety] = [unrelated(), this.pick([0.3, 0.5, 0.8, 1.2]), this.pick([0.3, 0.6, 1, 2])]
    return Array.from({ length: isGenus ? 6 : 12 }, (_, k) => {
      const ancestor = isGenus ? this.#bent(genus, spread * variety) : unrelated()
      return Array.from({ length: isGenus ? 50 : 8 }, (_, i) => ({
        id: `${k}-${i}`,
        label: `${k}`,
        record: this.#bent(ancestor, variety),
      }))
    })
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.#random() * items.length)]
  }

  /** Labels that each cover two forms, as a thing seen from two sides has. */
  #merged(kinds: Kinds): Kinds {
    const all = this.#shuffled(kinds)
    const pairs = Array.from({ length: all.length >> 1 }, (_, i) => [...all[2 * i], ...all[2 * i + 1]])
    return pairs.map((pair) => pair.map((each) => ({ ...each, label: pair[0].label })))
  }

  /** Another picture of the same specimen, which says little of how its kind varies. */
  #copy(entry: Specimen, { record }: Specimen): Specimen {
    return { ...entry, record: this.#bent(record, 0.2) }
  }

  #bent(record: Uint8Array, strength: number): Uint8Array {
    return packFigure(deformedBy(strength, unpackFigure(record), this.#seed()))
  }

  #shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, order: this.#random() }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item)
  }

  #seed(): number {
    return Math.floor(this.#random() * 2 ** 30)
  }
}
