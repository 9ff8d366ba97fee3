// The cascade's figures: node scripts/run.js test/bench/cascade.ts DATA [accuracy] [stages] [speed] [scale]
import { join } from 'node:path'
import { starterEntries } from '../../scripts/libraries/starter.ts'
import {
  answers,
  bullseye,
  bullseyeOfPairs,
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
  print('MPEG-7 bullseye', await bullseye(mpeg7))
  // The sieve passes on twice `k`, and a pose is fitted for each of `k`, so the matrix is the way to score every pair.
  print('  without reranking, every pair scored', await bullseyeOfPairs(mpeg7))
  print('MPEG-7 leave one out', within(await leftOut(mpeg7), 1))
  print('Kimia-99 hits', sum(hits(await leftOut(await outlines(data('kimia99')), { k: 10 }), 10)))
  const leaves = await answers(...split(await outlines(data('leaves')), (place) => place < 5))
  print('Leaves', within(leaves, 1))
  for (const [classes, half] of [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]) {
    const { right, refused } = await unknowns(mpeg7, classes, half)
    const name = `Unknown shapes (${classes ? 'even' : 'odd'} classes, ${half ? 'last' : 'first'} ten)`
    print(name, `${percent(right, 1)} right`, `${percent(refused, 1)} refused`)
  }
  const oneExample = await answers(...split(mpeg7, (place) => place === 0))
  print('MPEG-7, one example a class', within(oneExample, 1))
  for (const set of ['dollar1', 'mmg']) {
    print(`Gestures, ${set}`, within(await gestures(drawings(data(`strokes/${set}.ndjson`))), 1))
  }
  const doodles = drawings(data('strokes/quickdraw.ndjson'))
  const fiveAClass = await answers(...split(doodles, (place) => place < 5))
  const starter = await answers(await starterEntries(), doodles)
  print('Doodles, five a class: first, first three', within(fiveAClass, 1), within(fiveAClass, 3))
  print('Doodles against the starter library: the same', within(starter, 1), within(starter, 3))
}

await runParts({
  accuracy,
  stages: () => stages(mpeg7),
  speed: async () => besidePeers(mpeg7, await outlines(data('leaves'))),
  scale: () => atScale(mpeg7),
})
