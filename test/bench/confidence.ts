// How far `label` and `confidence` can be trusted: node scripts/run.js test/bench/confidence.ts DATA [PART...]
// Each row counts only queries of kinds that scripts/fit-odds.ts has not seen, unless it says "all".
import { starterEntries } from '../../scripts/libraries/starter.ts'
import { sourcesOf } from '../../scripts/odds/data-sets.ts'
import { fittedKinds } from '../../scripts/odds/syllabus.ts'
import { kindsOf } from '../../scripts/odds/worlds.ts'
import { evenSample } from '../../src/evaluate/sample.ts'
import { calibrationErrorOf } from '../../src/evaluate/trust.ts'
import { statusOf } from '../../src/files.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { createMatcher } from '../../src/index.ts'
import { percent, split } from './accuracy.ts'
import { dataFolder } from './data.ts'
import { print, runParts } from './report.ts'

const MOST_DOODLES = 500
const SMALL_LIBRARIES = 100
const STRANGERS_EACH = 20

const traced = new Map()

/** Each entry says whether its kind was held out. */
async function setOf(name) {
  if (traced.has(name)) return traced.get(name)
  const entries = sourcesOf(dataFolder(), name)
  const fitted = new Set(fittedKinds(name, kindsOf(entries)).flat())
  for (const entry of entries) {
    entry.isHeldOut = !fitted.has(entry)
    if (entry.shape instanceof Uint8Array) entry.shape = toOutline((await readShape(entry.shape)).figure)
  }
  return traced.set(name, entries).get(name)
}

/** Each query's `open` result, by default, and unless `both` is false its `closed` one, with `unknown: false`. */
async function ask(library, queries, options = {}, both = true) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(library.map(({ id, label, shape }) => ({ id, label, shape })))
  const answers = []
  for (const query of queries) {
    const match = (unknown) => matcher.match(query.shape, { ...options, k: 1, exclude: [query.id], unknown })
    // One letter is nothing but dots.
    const open = await match(true).catch((error) => (error.code === 'empty-shape' ? undefined : Promise.reject(error)))
    if (!open) continue
    const isRight = open.matches[0].label === query.label
    answers.push({ ...query, open, isRight, status: statusOf(open), closed: both && (await match(false)) })
  }
  await matcher.dispose()
  return answers
}

const share = (items, test) => (items.length > 0 ? percent(items.filter(test).length, items.length) : 'none')
const isConfident = ({ status }) => status === 'confident'

function row(name, answers) {
  const right = answers.filter(({ isRight }) => isRight)
  const closed = answers.map(({ closed: { label, confidence }, ...query }) => ({
    confidence,
    isRight: label === query.label,
  }))
  print(
    `${name} (${answers.length})`,
    `label right ${share(closed, ({ isRight }) => isRight)}`,
    `right ones refused ${share(right, ({ status }) => status === 'unknown')}`,
    `confident ones right ${share(answers.filter(isConfident), ({ isRight }) => isRight)}`,
    `right ones confident ${share(right, isConfident)}`,
    `calibration error ${calibrationErrorOf(closed).toFixed(3)}`,
  )
}

function report(name, answers) {
  const heldOut = answers.filter(({ isHeldOut }) => isHeldOut)
  if (heldOut.length > 0) row(name, heldOut)
  if (heldOut.length < answers.length) row(`${name}, all`, answers)
}

const firstFive = async (name) => split(await setOf(name), (place) => place < 5)
const leftOut = async (name) => report(name, await ask(await setOf(name), await setOf(name)))
const someHeldOut = (entries) =>
  evenSample(
    entries.filter(({ isHeldOut }) => isHeldOut),
    MOST_DOODLES,
  )

async function specimens() {
  for (const name of ['hands', 'leaves']) report(name, await ask(...(await firstFive(name))))
  for (const name of ['otoliths', 'trilobites', 'bottles', 'molars', 'hearts']) await leftOut(name)
}

async function drawings() {
  const [letters, answers] = [await setOf('letters'), []]
  for (const alphabet of new Set(letters.map(({ label }) => label.split('/')[0]))) {
    const by = (from, to) =>
      letters.filter(({ label, writer }) => label.startsWith(alphabet) && writer >= from && writer <= to)
    answers.push(...(await ask(by(1, 1), by(2, 7), { rotation: 45, mirror: false })))
  }
  report('letters', answers)
  report('doodles of 20 kinds', await ask(...(await firstFive('quickdraw'))))
  const [library, queries] = await firstFive('doodles')
  report('doodles of 345 kinds', await ask(library, someHeldOut(queries)))
  const starter = await starterEntries()
  const labels = new Set(starter.map(({ label }) => label))
  report(
    'starter doodles',
    await ask(starter, someHeldOut((await setOf('doodles')).filter(({ label }) => labels.has(label)))),
  )
}

async function strangers() {
  const [library, queries] = split(await setOf('mpeg7'), (place, kind) => kind % 2 === 0 && place < 10)
  const labels = new Set(library.map(({ label }) => label))
  const answers = await ask(library, queries, {}, false)
  for (const [name, some] of Object.entries({ '': answers.filter(({ isHeldOut }) => isHeldOut), ', all': answers })) {
    const [known, others] = [true, false].map((is) => some.filter(({ label }) => labels.has(label) === is))
    print(
      `unknown shapes${name}`,
      `known ones named ${share(known, ({ open, label }) => open.label === label)}`,
      `strangers refused ${share(others, ({ status }) => status === 'unknown')}`,
      `strangers confident ${share(others, isConfident)}`,
    )
  }
}

async function small() {
  const random = seededRandom(1)
  const draw = (entries, count) => Array.from({ length: count }, () => entries[Math.floor(random() * entries.length)])
  for (const name of ['mpeg7', 'leaves', 'doodles']) {
    const [entries, answers] = [(await setOf(name)).filter(({ isHeldOut }) => isHeldOut), []]
    for (let i = 0; i < SMALL_LIBRARIES; i++) {
      const library = [...new Set(draw(entries, 1 + (i % 5)))]
      const others = entries.filter(({ label }) => library.every((entry) => entry.label !== label))
      answers.push(...(await ask(library, draw(others, STRANGERS_EACH), {}, false)))
    }
    const refused = share(answers, ({ status }) => status === 'unknown')
    print(`strangers to one to five of ${name}`, `confident ${share(answers, isConfident)}`, `refused ${refused}`)
  }
}

await runParts({ specimens, mpeg7: () => leftOut('mpeg7'), drawings, strangers, small })
