// The thesis's own experiments, on SQUID.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { DISTORTIONS } from '../../src/evaluate/distortions.ts'
import { countsAbove } from '../../src/evaluate/thresholds.ts'
import { createMatcher } from '../../src/index.ts'
import { pictures } from './data.ts'

const AS_WRITTEN = { method: 'sks', mirror: false }
const sum = (values) => values.reduce((a, b) => a + b, 0)

/** Spearman's, with ties at their mean rank. */
function rankCorrelation(first, second) {
  const centredRanks = (values) => values.map((value) => sum(values.map((other) => Math.sign(value - other))))
  const dot = (p, q) => sum(p.map((value, i) => value * q[i]))
  const [a, b] = [centredRanks(first), centredRanks(second)]
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))
}

export function loadSquid(folder) {
  const shapes = pictures(join(folder, 'squid'))
  const [header, ...rows] = readFileSync(join(folder, 'squid-table-4.2.tsv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'))
  const models = rows.map(([name, ...counts]) => ({
    ...shapes.find(({ id }) => id === `${name}.png`),
    counts: counts.map(Number),
  }))
  return { shapes, models, thresholds: header.slice(1).map(Number) }
}

async function matchAgainst(models, shapes, k) {
  const matcher = await createMatcher({ backend: 'cpu' })
  await matcher.add(models.map(({ id, shape }) => ({ id, shape })))
  const results = await matcher.matchMany(shapes, { ...AS_WRITTEN, k })
  await matcher.dispose()
  return results
}

/** Table 4.2: for each threshold, how many of all shapes score above it against each model. */
export async function similarityTable({ shapes, models, thresholds }) {
  const results = await matchAgainst(
    models,
    shapes.map(({ shape }) => shape),
    models.length,
  )
  const matches = results.flatMap((result) => result.matches)
  return thresholds.map((threshold, column) => {
    const ours = models.map(({ id }) => countsAbove(matches, id)[column])
    const theirs = models.map(({ counts }) => counts[column])
    return { threshold, ours: sum(ours), thesis: sum(theirs), correlation: rankCorrelation(ours, theirs) }
  })
}

export const ROTATIONS = DISTORTIONS.rotation.values
  .filter((degrees) => degrees !== 0)
  .map((degrees) => (picture) => sharp(picture).rotate(degrees, { background: 'white' }).toBuffer())
export const SCALES = DISTORTIONS.scale.values
  .filter((scale) => scale !== 1)
  .map((scale) => async (picture) => {
    const { width } = await sharp(picture).metadata()
    return sharp(picture)
      .resize(Math.round(width * scale))
      .toBuffer()
  })

/** Sections 4.2.1 and 4.2.2, on the twelve models that have the fewest look-alikes in the thesis's table. */
export async function invariance({ models }, changes) {
  const twelve = models.toSorted((a, b) => a.counts.at(-1) - b.counts.at(-1)).slice(0, 12)
  const changed = await Promise.all(twelve.flatMap(({ shape }) => changes.map((change) => change(shape))))
  const firsts = (await matchAgainst(twelve, changed, 1)).map(({ matches }) => matches[0])
  const wrong = firsts.filter((first, i) => first?.id !== twelve[Math.floor(i / changes.length)].id)
  return {
    trials: firsts.length,
    mismatches: wrong.length,
    lowest: Math.min(...firsts.map((first) => first?.score ?? 0)),
  }
}
