// The cascade's figures: node scripts/run.js test/bench/cascade.ts DATA [accuracy] [stages] [speed] [scale]
import { join } from 'node:path'
import { starterEntries } from '../../scripts/libraries/starter.ts'
import {
  answers,
  bullseye,
  bullseyeOfPairs,
  calibration,
  gestures,
  hits,
  leftOut,
  percent,
  split,
  sum,
  unknowns,
  within,
} from './accuracy.ts'
import { atScale, besidePeers } from './cascade-speed.ts'
import { stages } from './cascade-stages.ts'
import { dataFolder, drawings, outlines } from './data.ts'
import { print, runParts } from './report.ts'

const data = (name) => join(dataFolder(), name)
const mpeg7 = await outlines(data('mpeg7'))

async function accuracy() {
  const judged = {}
  print('MPEG-7 bullseye', await bullseye(mpeg7))
  // The sieve passes on twice `k`, and a pose is fitted for each of `k`, so the matrix is the way to score every pair.
  print('  without reranking, every pair scored', await bullseyeOfPairs(mpeg7))
  print('MPEG-7 leave one out', within((judged['MPEG-7'] = await leftOut(mpeg7)), 1))
  print(
    'Kimia-99 hits',
    sum(hits((judged['Kimia-99'] = await leftOut(await outlines(data('kimia99')), { k: 10 })), 10)),
  )
  judged.Leaves = await answers(...split(await outlines(data('leaves')), (place) => place < 5))
  print('Leaves', within(judged.Leaves, 1))
  for (const [classes, half] of [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]) {
    const { answered, right, refused } = await unknowns(mpeg7, classes, half)
    judged['Unknown shapes'] ??= answered
    const name = `Unknown shapes (${classes ? 'even' : 'odd'} classes, ${half ? 'last' : 'first'} ten)`
    print(name, `${percent(right, 1)} right`, `${percent(refused, 1)} refused`)
  }
  judged['One example a class'] = await answers(...split(mpeg7, (place) => place === 0))
  print('MPEG-7, one example a class', within(judged['One example a class'], 1))
  for (const set of ['dollar1', 'mmg']) {
    print(`Gestures, ${set}`, within((judged[set] = await gestures(drawings(data(`strokes/${set}.ndjson`)))), 1))
  }
  const doodles = drawings(data('strokes/quickdraw.ndjson'))
  judged.Doodles = await answers(...split(doodles, (place) => place < 5))
  judged.Starter = await answers(await starterEntries(), doodles)
  print('Doodles, five a class: first, first three', within(judged.Doodles, 1), within(judged.Doodles, 3))
  print('Doodles against the starter library: the same', within(judged.Starter, 1), within(judged.Starter, 3))

  console.log('\nConfidence below 0.5 | to 0.9 | above')
  for (const [name, answered] of Object.entries(judged)) console.log(name.padEnd(20), calibration(answered))
}

await runParts({
  accuracy,
  stages: () => stages(mpeg7),
  speed: async () => besidePeers(mpeg7, await outlines(data('leaves'))),
  scale: () => atScale(mpeg7),
})
