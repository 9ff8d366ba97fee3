// The figures of docs/methods.md: node scripts/run.js test/bench/methods.ts DATA_DIR [PART...]
// A PART is table, opencv, survey or thesis (default: all four), or one row of the table, as METHOD or METHOD:OPTION=VALUE,...
import { join } from 'node:path'
import { parseTuning } from '../../src/cli/arguments.ts'
import { METHODS } from '../../src/evaluate.ts'
import { evenSample } from '../../src/evaluate/sample.ts'
import { dataFolder, mainRing, outlines } from './data.ts'
import { surveyClaims, thesisClaims } from './methods-claims.ts'
import { libraryOf, percent, retrieval } from './methods-measures.ts'
import { openCvLoop } from './peers.ts'
import { cpuMs } from './report.ts'

/** These take a tenth of a second or more on MPEG-7, so every seventh shape is a query: 200, from all over each class. */
const SLOW = ['hough', 'chain-code', 'syntactic', 'hmm', 'vmm', 'network']
const SAMPLE_STEP = 7
const TIMED_QUERIES = 20

const folder = dataFolder()
const parts = process.argv.length > 3 ? process.argv.slice(3) : ['table', 'opencv', 'survey', 'thesis']
const [kimia99, kimia216, mpeg7] = await Promise.all(
  ['kimia99', 'kimia216', 'mpeg7'].map(async (name) => libraryOf(await outlines(join(folder, name)))),
)

async function cpuMsEach(entries, answer) {
  const start = cpuMs()
  for (const entry of evenSample(entries, TIMED_QUERIES)) await answer(entry)
  return Number(((cpuMs() - start) / TIMED_QUERIES).toPrecision(2))
}

const msPerQuery = ({ matcher, entries }, options) =>
  cpuMsEach(entries, ({ id, shape }) => matcher.match(shape, { ...options, exclude: [id] }))

async function row(name) {
  const [method, tuning] = name.split(':')
  const options = { method, tuning: tuning && parseTuning(tuning) }
  const step = SLOW.includes(method) ? SAMPLE_STEP : 1
  const [small, middling] = [await retrieval(kimia99, options), await retrieval(kimia216, options)]
  const large = await retrieval(mpeg7, options, step)
  const shares = [small.leaveOneOut, middling.leaveOneOut, large.leaveOneOut, large.bullseye].map(percent)
  const times = [await msPerQuery(kimia99, options), await msPerQuery(mpeg7, options)]
  console.log(`| \`${name}\`${step > 1 ? ' †' : ''} | ${[...shares, ...times].join(' | ')} |`)
}

async function huBesideOpenCv() {
  const loop = await openCvLoop(mpeg7.entries.map(mainRing))
  const contenders = {
    hu: () => msPerQuery(mpeg7, { method: 'hu' }),
    'OpenCV.js matchShapes': () => cpuMsEach(mpeg7.entries, (entry) => loop(mainRing(entry))),
  }
  for (const [name, time] of Object.entries(contenders)) {
    // The first round warms up.
    await time()
    console.log(`${name}: ${await time()} CPU ms a query on MPEG-7`)
  }
}

const rows = parts.flatMap((part) =>
  part === 'table' ? Object.keys(METHODS) : ['opencv', 'survey', 'thesis'].includes(part) ? [] : part,
)
if (rows.length > 0)
  console.log('| Method | Kimia-99 | Kimia-216 | MPEG-7 | Bullseye | CPU ms, 99 shapes | 1,400 shapes |')
for (const name of rows) await row(name)
if (parts.includes('opencv')) await huBesideOpenCv()
if (parts.includes('survey')) await surveyClaims(mpeg7, SAMPLE_STEP, kimia99)
if (parts.includes('thesis')) await thesisClaims(await libraryOf(await outlines(join(folder, 'squid'))))
