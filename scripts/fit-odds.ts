// Fits the weights behind `confidence` and `label: null`: node scripts/run.js scripts/fit-odds.ts DATA [NAME...]
// A name is `rings` or `strokes` for the cascade, or another method; the default is all. DATA holds the benchmarks' sets.
import { CpuBackend } from '../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../src/backend/heap.ts'
import { searchOf } from '../src/engine/api/match-options.ts'
import { LAZY_METHODS } from '../src/methods/loaders.ts'
import { unpackFigure } from '../src/library/record.ts'
import { Store } from '../src/library/store.ts'
import { WEIGHTS } from '../src/library/weights.ts'
import { Cascade } from '../src/methods/cascade/cascade.ts'
import { ODDS } from '../src/methods/cascade/decision/odds.ts'
import type { Figure } from '../src/outline/figure.ts'
import type { MatchOptions, MethodName, Tuning } from '../src/types.ts'
import { dataFolder } from '../test/bench/data.ts'
import { fit, fitRising } from './odds/regression.ts'
import { fittingWorlds } from './odds/syllabus.ts'
import { weightsOf, type PlayedWorld } from './odds/trials.ts'
import type { World } from './odds/worlds.ts'
import { writeWeights } from './odds/write.ts'

/** The other methods are slower and have fewer weights to fit, so they play this share of the worlds, and only small ones. */
const OTHERS = { share: 0.15, mostShapes: 40, everyNthQuery: 2 }
/** The variants of SKS whose scores lie on another scale. */
const VARIANTS: Record<string, Tuning> = {
  'sks tangent': { features: 'tangent' },
  'sks product': { features: 'product' },
  'sks segments': { segments: true },
  'sks neighbours': { neighbours: true },
}

async function play(
  { library, queries, options, habit }: World,
  using: MatchOptions,
  kind?: Figure['kind'],
): Promise<PlayedWorld> {
  const { settings } = searchOf({ ...options, ...using, k: 1, partial: false })
  const [store, heap] = [new Store(), await Heap.create()]
  for (const { id, label, record } of library) store.append(id, label, record)
  const Method = settings.method === 'cascade' ? Cascade : await LAZY_METHODS[settings.method]()
  const asked = queries.map(({ record }) => ({ figure: unpackFigure(record), exclude: new Set<number>() }))
  const rankings = await new Method(store, heap).rank(asked, settings, new CpuBackend(heap), async () => {})
  const trials = rankings.map(({ hits, clues }, q) => ({
    clues: clues!,
    isKnown: store.labels.includes(queries[q].label),
    isRight: store.labels[hits[0].slot] === queries[q].label,
  }))
  // A picture of a pen's trail may be judged either way.
  return { trials: trials.filter((_, q) => rankings[q].judgedAs === kind), habit }
}

async function fitCascade(kind: Figure['kind']) {
  const played: PlayedWorld[] = []
  for await (const world of fittingWorlds(dataFolder(), kind)) played.push(await play(world, {}, kind))
  return weightsOf(played, fit)
}

const smallWorlds: World[] = []

async function fitOther(name: string) {
  if (smallWorlds.length === 0) {
    for await (const world of fittingWorlds(dataFolder(), 'rings', OTHERS.share)) {
      const queries = world.queries.filter((_, i) => i % OTHERS.everyNthQuery === 0)
      if (world.library.length <= OTHERS.mostShapes) smallWorlds.push({ ...world, queries })
    }
  }
  const using = name in VARIANTS ? { method: 'sks' as const, tuning: VARIANTS[name] } : { method: name as MethodName }
  const played: PlayedWorld[] = []
  for (const world of smallWorlds) played.push(await play(world, using))
  return weightsOf(played, fitRising)
}

const named = process.argv.slice(3)
for (const name of named.length > 0 ? named : Object.keys({ ...ODDS, ...LAZY_METHODS, ...VARIANTS })) {
  if (name === 'rings' || name === 'strokes') {
    ODDS[name] = await fitCascade(name)
    writeWeights('src/methods/cascade/decision/odds.ts', 'ODDS', ODDS)
  } else {
    WEIGHTS[name] = await fitOther(name)
    writeWeights('src/library/weights.ts', 'WEIGHTS', WEIGHTS)
  }
  console.log(`Fitted ${name}`)
}
