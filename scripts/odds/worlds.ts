import { readGeometry } from '../../src/input/geometry.ts'
import type { Query } from '../../src/library/method.ts'
import { packFigure } from '../../src/library/record.ts'
import { Store } from '../../src/library/store.ts'
import type { Figure } from '../../src/outline/figure.ts'
import { deformed, randomShape, seededRandom } from '../../src/outline/random-shape.ts'
import { tidy } from '../../src/outline/tidy.ts'
import { starterEntries } from '../libraries/starter.ts'

const QUERIES_A_KIND = 4

/** A kind of thing, as the forms that it takes. */
type Kind = Figure[]

/** A made-up library, and queries with their true labels. */
export interface World {
  store: Store
  queries: (Query & { label: string; known: boolean })[]
}

async function drawnKinds(): Promise<Kind[]> {
  const starter = new Map<string, Kind>()
  for (const { label, shape } of await starterEntries()) {
    starter.set(label, [...(starter.get(label) ?? []), tidy(readGeometry(shape))])
  }
  return [...starter.values()]
    .map((forms) => forms.filter(({ kind }) => kind === 'strokes'))
    .filter((forms) => forms.length > 1)
}

/** Makes one world after another, of generated shapes or of the project's own drawings; the same ones for a seed. */
export class Worlds {
  readonly #random: () => number
  #drawn?: Kind[]

  constructor(seed: number) {
    this.#random = seededRandom(seed)
  }

  /** A library of half the kinds, and queries from all of them. Often a query is a form that the library has not seen. */
  async next(of: Figure['kind'], kindCounts: number[]): Promise<World> {
    const count = this.#pick(kindCounts)
    const kinds = of === 'rings' ? this.#generated(count) : await this.#someDrawn(count)
    const store = new Store()
    const examples = this.#pick([1, 3, 5, 10, 20])
    const variety = this.#pick([1, 2, 3])
    const specimen = (forms: Kind) => this.#bent(this.#pick(forms), 1 + Math.floor(this.#random() * variety))
    const isKnown = (k: number) => k % 2 === 0
    kinds.forEach((forms, k) => {
      for (let i = 0; isKnown(k) && i < examples; i++) {
        store.append(`${k}-${i}`, `${k}`, packFigure(specimen(forms.slice(1))))
      }
    })
    const queries = kinds.flatMap((forms, k) =>
      Array.from({ length: QUERIES_A_KIND }, (_, i) => ({
        figure: specimen(i % 2 ? forms : forms.slice(0, 1)),
        exclude: new Set<number>(),
        label: `${k}`,
        known: isKnown(k),
      })),
    )
    return { store, queries }
  }

  /** Some kinds are cousins of an earlier one, as species of a genus are. */
  #generated(count: number): Kind[] {
    const ancestors: Figure[] = []
    while (ancestors.length < count) {
      const isCousin = ancestors.length > 0 && this.#random() < 0.25
      ancestors.push(
        isCousin ? this.#bent(this.#pick(ancestors), 6) : tidy({ kind: 'rings', paths: [randomShape(-this.#seed())] }),
      )
    }
    return ancestors.map((ancestor) => [0, 1, 2, 3].map(() => this.#bent(ancestor, this.#pick([0, 1, 2]))))
  }

  async #someDrawn(count: number): Promise<Kind[]> {
    return (this.#drawn ??= await drawnKinds())
      .map((kind) => ({ kind, order: this.#random() }))
      .sort((a, b) => a.order - b.order)
      .slice(0, count)
      .map(({ kind }) => kind)
  }

  #bent(figure: Figure, times: number): Figure {
    return times > 0 ? this.#bent(deformed(figure, this.#seed()), times - 1) : figure
  }

  #pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.#random() * items.length)]
  }

  #seed(): number {
    return Math.floor(this.#random() * 2 ** 30)
  }
}
