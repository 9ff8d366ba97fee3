// The figures of docs/drawings.md: node scripts/run.js test/bench/drawings.ts DATA [doodles] [letters] [runs] [plain] [tidy] [slanted] [speed]
import { join } from 'node:path'
import { diagramEntries } from '../../scripts/libraries/diagram.ts'
import { starterEntries } from '../../scripts/libraries/starter.ts'
import { createMatcher } from '../../src/index.ts'
import { chain, similarity } from '../../src/outline/matrix.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { tidyDrawing } from '../../src/ui/pad/tidy-drawing.ts'
import { transformed } from '../../src/ui/util/outline-path.ts'
import { PLAIN_LABELS, shakySet, strayBetween } from '../cascade/shaky.ts'
import { answers, percent, within } from './accuracy.ts'
import { dataFolder, outlines } from './data.ts'
import { doodleHalves, letterTasks, oneShotRuns } from './drawing-data.ts'
import { cpuMs, median, ms, print, runParts } from './report.ts'

const folder = dataFolder()
const LIBRARIES = { starter: starterEntries(), diagram: diagramEntries() }
/** Other seeds served for tuning. */
const SEED = 9000
/** MPEG-7 holds many pictures twice, turned or mirrored. They score above this against each other. */
const COPY_SCORE = 0.9995

async function overTasks(tasks, options) {
  const answered = []
  for (const [library, queries] of tasks) {
    const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
    await matcher.add(library)
    // A query that is refused has no matches, and counts as a miss.
    const results = await matcher.matchMany(
      queries.map(({ shape }) => shape),
      options,
    )
    answered.push(...results.map((result, i) => ({ query: queries[i], ...result })))
    await matcher.dispose()
  }
  return `${within(answered, 1)} of ${answered.length}`
}

async function doodles() {
  const labels = new Set(LIBRARIES.starter.map(({ label }) => label))
  for (const [half, all] of Object.entries(doodleHalves(folder))) {
    const queries = all.filter(({ label }) => labels.has(label))
    const plain = await answers(LIBRARIES.starter, queries, () => ({ k: 3 }))
    const distinct = await answers(LIBRARIES.starter, queries, () => ({ k: 3, distinct: true }))
    const groups = {
      'the 81 labels': ({ query }) => query.label === query.googleName && query.label !== 'diamond',
      'with diamond and synonyms': () => true,
    }
    for (const [name, isIn] of Object.entries(groups)) {
      const [matches, byLabel] = [plain.filter(isIn), distinct.filter(isIn)]
      const figures = [`first ${within(matches, 1)}`, `three matches ${within(matches, 3)}`]
      print(`${half}, ${name} (${matches.length})`, ...figures, `three labels ${within(byLabel, 3)}`)
    }
  }
}

async function plain() {
  for (const [name, library] of Object.entries(LIBRARIES)) {
    for (const tilt of [10, 45]) {
      const answered = await answers(library, shakySet(PLAIN_LABELS, 40, SEED, { tilt }), () => ({ k: 1 }))
      print(`Shaky shapes up to ${tilt}° off, ${name}`, within(answered, 1))
    }
  }
}

async function tidy() {
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(LIBRARIES.starter)
  for (const shake of [0.006, 0.012]) {
    const strays = { drawn: [], tidy: [] }
    for (const { shape, meant, diagonal } of shakySet(['rectangle', 'ellipse', 'triangle'], 40, SEED, { shake })) {
      const strayOf = ({ strokes }) =>
        strayBetween(
          strokes.map((stroke) => Float64Array.from(stroke.flat())),
          meant,
        ) / diagonal
      strays.drawn.push(strayOf(shape))
      const tidied = await tidyDrawing(matcher, shape)
      strays.tidy.push(tidied ? strayOf(tidied) : Infinity)
    }
    for (const [name, all] of Object.entries(strays)) {
      const near = percent(all.filter((stray) => stray <= 0.02).length, all.length)
      const spread = [`median ${percent(median(all), 1)}`, `worst ${percent(Math.max(...all), 1)}`]
      print(`A shake of ${percent(shake, 1)}, ${name}`, `${near} within 2 %`, ...spread)
    }
  }
  await matcher.dispose()
}

async function slanted() {
  for (const set of ['squid', 'mpeg7']) {
    const library = await outlines(join(folder, set))
    const random = seededRandom(SEED)
    const matcher = await createMatcher({ backend: 'cpu' })
    await matcher.add(library)
    const chosen = library.filter((_, i) => i % 5 === 3)
    const found = { plain: 0, stretched: 0, orCopy: 0 }
    for (const { id, shape } of chosen) {
      const [before, after] = [0, 1].map(() => similarity(2 * Math.PI * random(), 1))
      const slant = (Math.PI / 4) * Math.sqrt(random())
      const query = transformed(shape, chain(before, [1, 0, 0, Math.cos(slant), 0, 0], after))
      const first = async (stretch) => (await matcher.match(query, { k: 1, stretch })).matches[0].id
      const copies = (await matcher.match(shape, { rerank: false })).matches.filter(({ score }) => score > COPY_SCORE)
      const stretched = await first(true)
      found.plain += Number((await first(false)) === id)
      found.stretched += Number(stretched === id)
      found.orCopy += Number(copies.some((copy) => copy.id === stretched))
    }
    await matcher.dispose()
    print(
      `Slanted, ${set}`,
      ...Object.entries(found).map(([name, count]) => `${name} ${percent(count, chosen.length)}`),
    )
  }
}

async function speed() {
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(LIBRARIES.starter)
  const queries = doodleHalves(folder).heldOut.filter((_, i) => i % 20 === 0)
  for (const stretch of [false, false, true]) {
    const start = cpuMs()
    for (const { shape } of queries) await matcher.match(shape, { stretch, partial: false })
    print(`A doodle against the starter library, stretch: ${stretch}`, ms((cpuMs() - start) / queries.length))
  }
  await matcher.dispose()
}

const UPRIGHT = { k: 1, rotation: 45, mirror: false }

await runParts({
  doodles,
  letters: async () => print('Letters', await overTasks(letterTasks(folder, 1, [2, 3, 4, 5, 6, 7]), UPRIGHT)),
  runs: async () => print('One-shot runs', await overTasks(oneShotRuns(folder), UPRIGHT)),
  plain,
  tidy,
  slanted,
  speed,
})
