// What the thesis proposes and leaves unmeasured:
// node scripts/run.js test/bench/thesis.ts DATA_DIR [axis] [rotation] [variants] [models] [claims]
import { join } from 'node:path'
import { createMatcher } from '../../src/index.ts'
import { readGeometry } from '../../src/input/geometry.ts'
import { axisOf } from '../../src/methods/network/gating.ts'
import { layersOf } from '../../src/methods/network/layers.ts'
import { AXES } from '../../src/methods/sks/variants/model-space.ts'
import { toOutline } from '../../src/outline/figure.ts'
import { frameOf } from '../../src/outline/frame.ts'
import { similarity, transformPath } from '../../src/outline/matrix.ts'
import { silhouette } from '../../src/outline/silhouette.ts'
import { pareDown } from '../../src/outline/pare-down.ts'
import { modelOf, rebuildingErrors } from '../methods/sks-variants.ts'
import { answers, percent, sum, within } from './accuracy.ts'
import { dataFolder, outlines } from './data.ts'

const folder = dataFolder()
const traced = new Map()
/** Of MPEG-7, every fifth shape: four a class, which is much harder than twenty. */
async function load(name) {
  if (!traced.has(name)) {
    const all = await outlines(join(folder, name))
    traced.set(name, name === 'mpeg7' ? all.filter((_, i) => i % 5 === 0) : all)
  }
  return traced.get(name)
}

const figureOf = ({ shape }) => pareDown(readGeometry(shape))
const mean = (values) => sum(values) / values.length
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]

/** Leave one out, and the CPU time of a query once the library is described. */
async function leaveOneOut(name, options) {
  const entries = await load(name)
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(entries)
  await matcher.match(entries[0].shape, options)
  const start = process.cpuUsage()
  const results = await matcher.matchLibrary({ ...options, leaveOneOut: true })
  const ms = sum(Object.values(process.cpuUsage(start))) / 1000 / entries.length
  await matcher.dispose()
  const right = results.filter(({ matches }, i) => matches[0].label === entries[i].label).length
  return { results, text: `${name} ${percent(right, entries.length)} in ${ms.toFixed(1)} ms` }
}

async function axis() {
  for (const name of ['kimia99', 'kimia216', 'mpeg7']) {
    const shapes = (await load(name)).map(figureOf).map((figure) => {
      const { axis, major, minor } = frameOf([silhouette(figure)], true)
      const apart = Math.abs(Math.asin(Math.sin(axisOf(layersOf(figure, true).F) - axis)))
      return { degrees: (apart * 180) / Math.PI, isLong: major >= 1.5 * minor }
    })
    for (const [which, some] of Object.entries({ all: shapes, elongated: shapes.filter(({ isLong }) => isLong) })) {
      const errors = some.map(({ degrees }) => degrees)
      const near = percent(errors.filter((degrees) => degrees <= 15).length, errors.length)
      const median = quantile(errors, 0.5).toFixed(1)
      console.log(
        `F layer against the principal axis, ${name}, ${some.length} ${which}: median ${median}°, ${near} within 15°`,
      )
    }
  }
}

/** The library stays as it is, and each query is turned. */
async function rotation() {
  const entries = await load('kimia99')
  for (const gating of [true, false]) {
    const cells = []
    for (const degrees of [0, 15, 30, 45, 60, 90, 135, 180]) {
      const queries = entries.map((entry) => {
        const { kind, paths } = figureOf(entry)
        const turned = paths.map((path) => transformPath(similarity((degrees * Math.PI) / 180, 1), path))
        return { ...entry, shape: toOutline({ kind, paths: turned }) }
      })
      const answered = await answers(entries, queries, ({ id }) => ({
        method: 'network',
        tuning: { gating },
        exclude: [id],
      }))
      cells.push(`${degrees}° ${within(answered, 1)}`)
    }
    console.log(`Gating ${gating ? 'on' : 'off'}: ${cells.join(', ')}`)
  }
}

const VARIANTS = [
  {},
  { curvature: 'gaussian' },
  { segments: true },
  { segments: true, curvature: 'gaussian' },
  { neighbours: true },
  { features: 'tangent' },
  { features: 'product' },
]

async function variants() {
  for (const tuning of VARIANTS) {
    const cells = []
    for (const name of ['kimia99', 'mpeg7']) cells.push((await leaveOneOut(name, { method: 'sks', tuning })).text)
    console.log(`${JSON.stringify(tuning)}: ${cells.join(', ')}`)
  }
}

async function models() {
  const figures = (await load('mpeg7')).map(figureOf)
  for (const tuning of VARIANTS) {
    const sizes = await Promise.all(figures.map(async (figure) => (await modelOf(figure, tuning)).length / AXES))
    console.log(`${JSON.stringify(tuning)}: ${mean(sizes).toFixed(0)} occupied cells a model`)
  }
  for (const tuning of [{}, { segments: true }]) {
    const errors = await Promise.all(figures.map((figure) => rebuildingErrors(figure, tuning)))
    const shown = (values) => [0.5, 0.95, 1].map((share) => percent(quantile(values, share), 1)).join(' / ')
    const both = `mean error ${shown(errors.map(mean))}, largest ${shown(errors.map((all) => Math.max(...all)))}`
    console.log(`Rebuilt from ${JSON.stringify(tuning)}, of the radius (median / 95 % / worst shape): ${both}`)
  }
}

/** Sections 3.2.2 and 3.4: the graded increment is best, and neither saturation nor a whole accumulator is needed. */
async function claims() {
  const plain = await leaveOneOut('kimia99', { method: 'sks', k: 1 })
  for (const options of [{ increment: 'exact' }, { increment: 'box' }, { saturation: true }, { accumulator: 'full' }]) {
    const { results, text } = await leaveOneOut('kimia99', { method: 'sks', k: 1, ...options })
    const change = mean(results.map(({ matches }, i) => matches[0].score - plain.results[i].matches[0].score))
    console.log(`${JSON.stringify(options)}: ${text}; the best score changes by ${change.toFixed(3)}`)
  }
}

const sections = { axis, rotation, variants, models, claims }
const named = process.argv.slice(3)
for (const name of named.length > 0 ? named : Object.keys(sections)) await sections[name]()
