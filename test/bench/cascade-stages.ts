// What each stage of the cascade adds on one labelled set, and how the peers do on it.
import { CpuBackend } from '../../src/backend/cpu/cpu-backend.ts'
import { Heap } from '../../src/backend/heap.ts'
import { BASIS } from '../../src/methods/cascade/basis.ts'
import { ANY_POSE, compare } from '../../src/methods/cascade/compare.ts'
import { CLOSED, PLAIN, VOTE } from '../../src/methods/cascade/comparison.ts'
import { describe } from '../../src/methods/cascade/describe.ts'
import { Descriptions } from '../../src/methods/cascade/descriptions.ts'
import { readGeometry } from '../../src/input/geometry.ts'
import { pareDown } from '../../src/outline/pare-down.ts'
import { scorer } from './accuracy.ts'
import { mainRing } from './data.ts'
import { curveMatcherLoop, openCvLoop } from './peers.ts'
import { print } from './report.ts'

export async function stages(entries) {
  const heap = await Heap.create()
  const [cpu, library] = [new CpuBackend(heap), new Descriptions(heap)]
  const rows = entries.map(({ shape }) => describe(heap, pareDown(readGeometry(shape)), BASIS))
  for (const row of rows) library.append(row)
  const costs = {
    'The vote alone': (pair) => pair.least(VOTE),
    'The closed alignment alone': (pair) => pair.least(CLOSED),
    'The plain alignment alone': (pair) => pair.least(PLAIN),
    'All evidence': (pair) => pair.cost,
  }
  const scorers = Object.fromEntries(
    ['The signature alone', ...Object.keys(costs)].map((name) => [name, scorer(entries)]),
  )
  for (const [q, row] of rows.entries()) {
    const { steps, keys } = library.sieve([row])
    const [nearness] = await cpu.run(steps, [keys])
    scorers['The signature alone'].add(
      q,
      nearness.map((key) => ~key),
    )
    const [pairs] = await compare(cpu, library.details, [row], [rows.map((_, slot) => slot)], ANY_POSE)
    for (const [name, costOf] of Object.entries(costs)) scorers[name].add(q, pairs.map(costOf))
  }
  for (const [name, { figures }] of Object.entries(scorers)) print(name, ...figures())

  const rings = entries.map(mainRing)
  for (const [name, distancesTo, stride] of [
    ['OpenCV.js matchShapes', await openCvLoop(rings), 1],
    ['curve-matcher, every 41st query', curveMatcherLoop(rings), 41],
  ]) {
    const { add, figures } = scorer(entries)
    for (let q = 0; q < rings.length; q += stride) add(q, distancesTo(rings[q]))
    print(name, ...figures())
  }
}
