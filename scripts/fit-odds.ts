// Fits the weights behind `confidence` and `label: null`, and writes src/methods/cascade/decision/odds.ts and src/library/weights.ts:
// node scripts/run.js scripts/fit-odds.ts [METHOD...]
// It plays many made-up libraries, of generated shapes and of the project's own drawings, and never a benchmark set.
import { writeFileSync } from 'node:fs'
import { CpuBackend } from '../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../src/backend/heap.ts'
import { Cascade } from '../src/methods/cascade/cascade.ts'
import { LAZY_METHODS } from '../src/engine/methods.ts'
import { searchOf } from '../src/engine/api/match-options.ts'
import type { Weights } from '../src/library/confidence.ts'
import { WEIGHTS } from '../src/library/weights.ts'
import type { Figure } from '../src/outline/figure.ts'
import type { Tuning } from '../src/types.ts'
import { fit, type Trial } from './odds/regression.ts'
import { Worlds } from './odds/worlds.ts'

type LazyName = keyof typeof LAZY_METHODS

const SEED = 7
const CASCADE = { worlds: 40, kinds: [6, 20, 50, 100] }
/** The other methods are slower, and have fewer weights to fit. */
const OTHERS = { worlds: 16, kinds: [6, 12, 30] }
/** Queries of unknown kinds for each one of a known kind. Someone who draws would rather have a guess than a refusal. */
const STRANGERS = { rings: 0.77, strokes: 0.15 }
const STRANGERS_FOR_CONFIDENCE = 0.1
/** The variants of SKS whose scores lie on another scale. */
const VARIANTS: Record<string, Tuning> = {
  'sks tangent': { features: 'tangent' },
  'sks product': { features: 'product' },
  'sks segments': { segments: true },
  'sks neighbours': { neighbours: true },
}

const weightsOf = (trials: Trial[], kind: Figure['kind']): Weights => ({
  known: fit(trials, 'known', STRANGERS[kind]),
  right: fit(trials, 'right', STRANGERS_FOR_CONFIDENCE),
})

async function fitCascade(worlds: Worlds, kind: Figure['kind']): Promise<Weights> {
  const trials: Trial[] = []
  for (let i = 0; i < CASCADE.worlds; i++) {
    const { store, queries } = await worlds.next(kind, CASCADE.kinds)
    const heap = await Heap.create()
    const { settings } = searchOf({ k: 1, partial: false })
    const rankings = await new Cascade(store, heap).rank(queries, settings, new CpuBackend(heap), async () => {})
    rankings.forEach(({ hits, clues }, q) => {
      trials.push({ clues: clues!, known: queries[q].known, right: store.labels[hits[0].slot] === queries[q].label })
    })
  }
  return weightsOf(trials, kind)
}

async function fitOther(name: string): Promise<Weights> {
  const method = name in VARIANTS ? 'sks' : (name as LazyName)
  const { settings } = searchOf({ method, tuning: VARIANTS[name], k: 1 })
  const worlds = new Worlds(SEED)
  const trials: Trial[] = []
  for (let i = 0; i < OTHERS.worlds; i++) {
    const { store, queries } = await worlds.next('rings', OTHERS.kinds)
    const heap = await Heap.create()
    const matching = new (await LAZY_METHODS[method]())(store, heap)
    const rankings = await matching.rank(queries, settings, new CpuBackend(heap), async () => {})
    rankings.forEach(({ hits, clues }, q) => {
      trials.push({ clues: clues!, known: queries[q].known, right: store.labels[hits[0].slot] === queries[q].label })
    })
  }
  return weightsOf(trials, 'rings')
}

function write(path: string, imports: string, declaration: string, table: Record<string, Weights>): void {
  const rows = Object.entries(table).map(([name, weights]) => `  '${name}': ${JSON.stringify(weights)},\n`)
  const source = `${imports}\n\n// prettier-ignore\nexport const ${declaration} = {\n${rows.join('')}}\n`
  writeFileSync(path, `// Written by scripts/fit-odds.ts.\n${source}`)
}

const named = process.argv.slice(2)
const table = { ...WEIGHTS }
for (const name of named.length > 0 ? named : ['cascade', ...Object.keys({ ...LAZY_METHODS, ...VARIANTS })]) {
  if (name === 'cascade') {
    const worlds = new Worlds(SEED)
    const odds = { rings: await fitCascade(worlds, 'rings'), strokes: await fitCascade(worlds, 'strokes') }
    write('src/methods/cascade/decision/odds.ts', "import type { Odds } from './clues.ts'", 'ODDS: Odds', odds)
  } else {
    table[name] = await fitOther(name)
    const imports = "import type { Weights } from './confidence.ts'"
    write('src/library/weights.ts', imports, 'WEIGHTS: Record<string, Weights>', table)
  }
  console.log(`Fitted ${name}`)
}
