// The figures of docs/methods.md: node scripts/run.js test/bench/methods.ts DATA_DIR [PART...]
// A PART is table, opencv, survey or thesis (default: all four), or one row of the table, as METHOD or METHOD:OPTION=VALUE,...
import { join } from 'node:path'
import { parseTuning } from '../../src/cli/arguments.ts'
import { METHODS } from '../../src/evaluate.ts'
import { dataFolder, mainRing, outlines } from './data.ts'
import { surveyClaims, thesisClaims } from './methods-claims.ts'
import { cpuMs, libraryOf, percent, retrieval } from './methods-measures.ts'
import { openCvLoop, sideBySide } from './peers.ts'

/** These take a tenth of a second or more on MPEG-7, so every seventh shape is a query: 200, from all over each class. */
const SLOW = ['hough', 'chain-code', 'syntactic', 'hmm', 'vmm', 'network']
const SAMPLE_STEP = 7
const TIMED_QUERIES = 20

const folder = dataFolder()
const parts = process.argv.length > 3 ? process.argv.slice(3) : ['table', 'opencv', 'survey', 'thesis']
const [kimia99, kimia216, mpeg7] = await Promise.all(
  ['kimia99', 'kimia216', 'mpeg7'].map(async (name) => libraryOf(await outlines(join(folder, name)))),
)

async function msPerQuery({ matcher, entries }, options) {
  const start = cpuMs()
  for (let i = 0; i < TIMED_QUERIES; i++) {
    const { id, shape } = entries[Math.floor((i * entries.length) / TIMED_QUERIES)]
    await matcher.match(shape, { ...options, exclude: [id] })
  }
  return Number(((cpuMs() - start) / TIMED_QUERIES).toPrecision(2))
}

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
  const { matcher, entries } = mpeg7
  const loop = await openCvLoop(entries.map(mainRing))
  const contenders = [({ shape }) => matcher.match(shape, { method: 'hu' }), (entry) => loop(mainRing(entry))]
  const queries = entries.filter((_, i) => i % SAMPLE_STEP === 0)
  const [ours, theirs] = await sideBySide(contenders, queries)
  const ratio = (theirs / ours).toFixed(1)
  console.log(
    `hu ${ours.toFixed(2)} ms a query on MPEG-7; OpenCV.js matchShapes ${theirs.toFixed(2)} ms: ${ratio} times`,
  )
}

const rows = parts.flatMap((part) =>
  part === 'table' ? Object.keys(METHODS) : ['opencv', 'survey', 'thesis'].includes(part) ? [] : part,
)
if (rows.length > 0)
  console.log('| Method | Kimia-99 | Kimia-216 | MPEG-7 | Bullseye | CPU ms, 99 shapes | 1,400 shapes |')
for (const name of rows) await row(name)
if (parts.includes('opencv')) await huBesideOpenCv()
if (parts.includes('survey')) await surveyClaims(mpeg7, SAMPLE_STEP)
if (parts.includes('thesis')) await thesisClaims(await libraryOf(await outlines(join(folder, 'squid'))))
