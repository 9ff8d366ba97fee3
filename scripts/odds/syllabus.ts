// Which data the weights are fitted on. All the rest is held out, for test/bench/confidence.ts.
import { evenSample } from '../../src/evaluate/sample.ts'
import { starterEntries } from '../libraries/starter.ts'
import { dataSet, specimensOf, type SetName, type Specimen } from './data-sets.ts'
import { kindsOf, Worlds, type Kinds, type World } from './worlds.ts'

type IsFitted = (place: number, label: string) => boolean

/** Two kinds in every four, so that a library of every other kind has as many fitted ones as its strangers have. */
const half = (place: number) => place % 4 < 2
const all = () => true

/** For each set: how many worlds are made of it, and which of its kinds they may use. */
const FITTED = {
  rings: {
    mpeg7: [110, half],
    leaves: [50, half],
    hearts: [70, all],
    kimia99: [15, all],
    leafScans: [20, all],
    oneShot: [15, half],
  },
  strokes: {
    doodles: [120, half],
    letters: [60, (_, label) => label.startsWith('Balinese')],
    dollar1: [20, all],
    mmg: [20, all],
    oneShot: [15, half],
  },
} satisfies Record<string, Partial<Record<SetName, [number, IsFitted]>>>
const RULES: Partial<Record<SetName, [number, IsFitted]>> = { ...FITTED.rings, ...FITTED.strokes }

/** The kinds of a set that the weights are fitted on. */
export const fittedKinds = (name: SetName, kinds: Kinds): Kinds =>
  kinds.filter(([{ label }], place) => RULES[name]?.[1](place, label))

const GENERATED = 90
const STARTER_DOODLES = 600
const UPRIGHT = { rotation: 45, mirror: false }

/** The starter library is drawn more neatly than its queries are, so its own shapes would promise too much. */
async function starterWorld(doodles: Specimen[], most: number): Promise<World> {
  const library = await specimensOf(await starterEntries())
  const labels = new Set(library.map(({ label }) => label))
  const [known, strangers] = [true, false].map((is) => doodles.filter(({ label }) => labels.has(label) === is))
  return { library, queries: [...evenSample(known, most), ...evenSample(strangers, most / 2)] }
}

/** `share` thins the worlds out, for methods that are slow and have few weights. */
export async function* fittingWorlds(
  folder: string,
  kind: keyof typeof FITTED,
  share = 1,
): AsyncGenerator<World & { name: string }> {
  const worlds = new Worlds(7)
  const sets: { name: string; count: number; kinds: Kinds }[] = []
  for (const [name, [count]] of Object.entries(FITTED[kind]) as [SetName, [number, IsFitted]][]) {
    sets.push({ name, count, kinds: fittedKinds(name, kindsOf(await dataSet(folder, name))) })
  }
  const foreignTo = (name: string): Kinds =>
    worlds
      .pick(sets.filter((set) => set.name !== name))
      .kinds.map((specimens) => specimens.map((each) => ({ ...each, id: `?${each.id}`, label: '?' })))
  for (const { name, count, kinds } of sets) {
    for (let i = 0; i < share * count; i++) {
      const options = kind === 'strokes' && i % 2 === 1 ? UPRIGHT : {}
      yield { name, ...worlds.of(kinds, foreignTo(name)), options }
      if (i % 3 === 0) yield { name, ...worlds.tiny(kinds), options }
    }
  }
  if (kind === 'strokes') yield { name: 'starter', ...(await starterWorld(sets[0].kinds.flat(), STARTER_DOODLES)) }
  for (let i = 0; kind === 'rings' && i < share * GENERATED; i++) {
    const name = i % 3 === 0 ? 'generated' : 'genus'
    yield { name, ...worlds.of(worlds.generated(name === 'genus'), foreignTo(name)), options: {} }
  }
}
