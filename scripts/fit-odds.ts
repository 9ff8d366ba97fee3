// Fits the odds behind `confidence` and `label: null`, and writes src/cascade/odds.ts:
// node scripts/run.js scripts/fit-odds.ts
// It plays many made-up libraries, of generated shapes and of the project's own drawings, and never a benchmark set.
import { writeFileSync } from 'node:fs'
import { Matrix, solve } from 'ml-matrix'
import { CpuBackend } from '../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../src/backend/heap.ts'
import { Cascade } from '../src/cascade/cascade.ts'
import type { Odds } from '../src/cascade/judge.ts'
import { searchOf } from '../src/engine/options.ts'
import { readGeometry } from '../src/input/geometry.ts'
import { packFigure } from '../src/library/record.ts'
import { Store } from '../src/library/store.ts'
import type { Figure } from '../src/outline/figure.ts'
import { deformed, randomShape, seededRandom } from '../src/outline/random-shape.ts'
import { tidy } from '../src/outline/tidy.ts'
import { starterEntries } from './libraries/starter.ts'

const WORLDS = 40
const QUERIES_A_KIND = 4
/** Queries of unknown kinds for each one of a known kind. Someone who draws would rather have a guess than a refusal. */
const STRANGERS = { rings: 0.65, strokes: 0.15 }
const STRANGERS_FOR_CONFIDENCE = 0.1

/** A kind of thing, as the forms that it takes. */
type Kind = Figure[]

const random = seededRandom(7)
const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)]
const seed = () => Math.floor(random() * 2 ** 30)
const bent = (figure: Figure, times: number): Figure => (times > 0 ? bent(deformed(figure, seed()), times - 1) : figure)

const starter = new Map<string, Kind>()
for (const { label, shape } of await starterEntries()) {
  starter.set(label, [...(starter.get(label) ?? []), tidy(readGeometry(shape))])
}
const drawnKinds = [...starter.values()]
  .map((forms) => forms.filter(({ kind }) => kind === 'strokes'))
  .filter((forms) => forms.length > 1)

/** Some kinds are cousins of an earlier one, as species of a genus are. */
function generatedKinds(count: number): Kind[] {
  const ancestors: Figure[] = []
  while (ancestors.length < count) {
    const isCousin = ancestors.length > 0 && random() < 0.25
    ancestors.push(isCousin ? bent(pick(ancestors), 6) : tidy({ kind: 'rings', paths: [randomShape(-seed())] }))
  }
  return ancestors.map((ancestor) => [0, 1, 2, 3].map(() => bent(ancestor, pick([0, 1, 2]))))
}

/** A library of half the kinds, and queries from all of them. Often a query is a form that the library has not seen. */
async function play(kinds: Kind[]) {
  const heap = await Heap.create()
  const store = new Store()
  const examples = pick([1, 3, 5, 10, 20])
  const variety = pick([1, 2, 3])
  const specimen = (forms: Kind) => bent(pick(forms), 1 + Math.floor(random() * variety))
  const isKnown = kinds.map((_, k) => k % 2 === 0)
  kinds.forEach((forms, k) => {
    for (let i = 0; isKnown[k] && i < examples; i++)
      store.append(`${k}-${i}`, `${k}`, packFigure(specimen(forms.slice(1))))
  })
  const queries = kinds.flatMap((forms) =>
    Array.from({ length: QUERIES_A_KIND }, (_, i) => ({
      figure: specimen(i % 2 ? forms : forms.slice(0, 1)),
      exclude: new Set<number>(),
    })),
  )
  const trials: { clues: number[]; known: boolean; right: boolean }[] = []
  for await (const { ranked, clues } of new Cascade(store, heap).standings(
    queries,
    searchOf({}).settings,
    new CpuBackend(heap),
  )) {
    const k = Math.floor(trials.length / QUERIES_A_KIND)
    trials.push({ clues: clues!, known: isKnown[k], right: ranked[0].label === `${k}` })
  }
  return trials
}

type Trial = Awaited<ReturnType<typeof play>>[number]

/** Logistic regression by Newton's method. A query of an unknown kind weighs `strangers`, beside 1 for a known one. */
function fit(trials: Trial[], outcome: 'known' | 'right', strangers: number): number[] {
  const clues = new Matrix(trials.map((trial) => trial.clues))
  const weights = trials.map(({ known }) => (known ? 1 : strangers))
  const fitted = Matrix.zeros(clues.columns, 1)
  for (let round = 0; round < 20; round++) {
    const chances = clues
      .mmul(fitted)
      .to1DArray()
      .map((odds) => 1 / (1 + Math.exp(-odds)))
    const errors = Matrix.columnVector(chances.map((p, i) => weights[i] * (Number(trials[i][outcome]) - p)))
    const curvature = clues
      .transpose()
      .mulRowVector(chances.map((p, i) => weights[i] * p * (1 - p)))
      .mmul(clues)
    fitted.add(solve(curvature, clues.transpose().mmul(errors)))
  }
  return fitted.to1DArray().map((weight) => Number(weight.toFixed(2)))
}

async function oddsOf(kindsOf: (count: number) => Kind[], strangers: number): Promise<Odds['rings']> {
  const trials: Trial[] = []
  for (let world = 0; world < WORLDS; world++) trials.push(...(await play(kindsOf(pick([6, 20, 50, 100])))))
  return { known: fit(trials, 'known', strangers), right: fit(trials, 'right', STRANGERS_FOR_CONFIDENCE) }
}

const someDrawn = (count: number) =>
  drawnKinds
    .map((kind) => ({ kind, order: random() }))
    .sort((a, b) => a.order - b.order)
    .slice(0, count)
    .map(({ kind }) => kind)
const odds: Odds = {
  rings: await oddsOf(generatedKinds, STRANGERS.rings),
  strokes: await oddsOf(someDrawn, STRANGERS.strokes),
}
writeFileSync(
  'src/cascade/odds.ts',
  `// Written by scripts/fit-odds.ts.
import type { Odds } from './judge.ts'

// prettier-ignore
export const ODDS: Odds = ${JSON.stringify(odds)}
`,
)
