// What SKS must show: node scripts/run.js test/bench/sks.ts DATA_DIR [thesis] [dss] [speed] [oracle]
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMatcher } from '../../src/index.ts'
import { digitised } from '../../src/methods/sks/contour.ts'
import { pairs, segmentEnd } from '../reference/dss.ts'
import { denseTable, describe, incrementTable, lookUps, oracleScore } from '../reference/sks.ts'
import { circleError, libraryOf, randomFigures, segmentsOf } from '../sks/library.ts'
import { dataFolder, mainRing, outlines } from './data.ts'
import { openCvLoop, sideBySide } from './peers.ts'
import { invariance, loadSquid, ROTATIONS, SCALES, similarityTable } from './sks-thesis.ts'
import { readGeometry } from '../../src/input/geometry.ts'
import { packFigure, unpackFigure } from '../../src/library/record.ts'
import { pareDown } from '../../src/outline/pare-down.ts'

const folder = dataFolder()
const { cpu } = await libraryOf([])
/** Every 7th shape of MPEG-7 is a query. */
const isQuery = (_, i) => i % 7 === 0
let traced
const mpeg7 = () => (traced ??= outlines(join(folder, 'mpeg7')))

function must(met, line) {
  console.log(`${met ? 'met   ' : 'MISSED'} ${line}`)
  if (!met) process.exitCode = 1
}

async function thesis() {
  const squid = loadSquid(folder)
  for (const { threshold, ours, thesis, correlation } of await similarityTable(squid)) {
    const line = `Table 4.2 at ${threshold}: ${ours} against ${thesis}, rank correlation ${correlation.toFixed(3)}`
    if (threshold > 60) console.log(`       ${line}`)
    else must(correlation >= 0.9 && Math.max(ours / thesis, thesis / ours) <= 1.5, line)
  }
  for (const [name, changes] of Object.entries({ 'Rotation (4.2.1)': ROTATIONS, 'Scale (4.2.2)': SCALES })) {
    const { trials, mismatches, lowest } = await invariance(squid, changes)
    must(mismatches === 0, `${name}: ${mismatches} mismatches in ${trials}, lowest score ${lowest.toFixed(2)}`)
  }
}

async function dss() {
  const agrees = []
  for (const outline of randomFigures(20).map(digitised)) {
    const points = pairs(outline.pixels)
    for (const [i, [back, forward]] of (await segmentsOf(outline, cpu)).entries()) {
      agrees.push(back === segmentEnd(points, i, -1), forward === segmentEnd(points, i, 1))
    }
  }
  must(agrees.every(Boolean), `DSS: ${agrees.filter(Boolean).length} of ${agrees.length} segments as by brute force`)
  const radii = [5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100]
  const errors = await Promise.all(radii.map((radius) => circleError(radius, cpu)))
  const listed = radii.map((radius, i) => `${radius}: ${errors[i].toFixed(4)}`).join(', ')
  must(errors.at(-1) < errors[0] / 10, `Error of mean curvature by radius (A.4): ${listed}`)
}

/** Run in a process of its own, which holds nothing but a library from standard input. Prints its resident megabytes. */
async function resident() {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1, library: readFileSync(0) })
  const ids = (await matcher.list()).filter(isQuery).map(({ id }) => id)
  for (const { shape } of await matcher.get(ids)) await matcher.match(shape, { method: 'sks' })
  console.log(Math.round(process.memoryUsage().rss / 1e6))
  await matcher.dispose()
}

async function speed() {
  const shapes = await mpeg7()
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(shapes)
  const match = ({ shape }) => matcher.match(shape, { method: 'sks' })
  const input = await matcher.save()
  const megabytes = Number(execFileSync(process.execPath, [process.argv[1], folder, 'resident'], { input }))
  must(megabytes <= 200, `Memory of a whole process that queries ${shapes.length} shapes: ${megabytes} MB`)
  const loop = await openCvLoop(shapes.map(mainRing))
  const [ours, theirs] = await sideBySide([match, (entry) => loop(mainRing(entry))], shapes.filter(isQuery))
  const times = `${ours.toFixed(2)} ms, OpenCV.js ${theirs.toFixed(2)} ms`
  must(theirs >= 2 * ours, `One query on one thread: ${times}; ${(theirs / ours).toFixed(1)} times as fast`)
  await matcher.dispose()
}

/** Each query is left out of the library, or the best match would be itself. */
async function oracle() {
  const shapes = await mpeg7()
  const pointsOf = ({ shape }) => describe(unpackFigure(packFigure(pareDown(readGeometry(shape)))), cpu)
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(shapes)
  const queries = []
  for (const entry of shapes.filter(isQuery)) {
    const { matches } = await matcher.match(entry.shape, { method: 'sks', exclude: [entry.id] })
    queries.push({ id: entry.id, matches, lists: lookUps(await pointsOf(entry)), scores: new Map() })
  }
  await matcher.dispose()
  const increments = incrementTable()
  for (const model of shapes) {
    const table = denseTable(await pointsOf(model))
    for (const { id, lists, scores } of queries)
      if (id !== model.id) scores.set(model.id, oracleScore(lists, table, increments))
  }
  const gaps = queries.flatMap(({ matches, scores }) =>
    matches.map(({ id, score }) => Math.abs(score - scores.get(id))),
  )
  must(Math.max(...gaps) <= 0.02, `Largest gap to the oracle in ${gaps.length} scores: ${Math.max(...gaps).toFixed(4)}`)
  const found = queries.filter(({ matches, scores }) =>
    matches.some(({ id }) => scores.get(id) === Math.max(...scores.values())),
  )
  must(
    found.length >= 0.99 * queries.length,
    `The oracle's best is in the first five: ${found.length} of ${queries.length}`,
  )
}

const sections = { thesis, dss, speed, oracle, resident }
const named = process.argv.slice(3)
for (const name of named.length > 0 ? named : ['thesis', 'dss', 'speed', 'oracle']) await sections[name]()
