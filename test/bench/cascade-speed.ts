// The cascade's speed and size on one CPU thread, beside its peers.
import { createMatcher } from '../../src/index.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { mainRing } from './data.ts'
import { curveMatcherLoop, openCvLoop, sideBySide } from './peers.ts'

const LARGE = 100_000
const ADDED_AT_ONCE = 5000

const ms = (time) => `${time.toFixed(2)} ms`
const oneThread = () => createMatcher({ backend: 'cpu', threads: 1 })

export async function besidePeers(entries, print) {
  const matcher = await oneThread()
  await matcher.add(entries)
  const rings = entries.map(mainRing)
  const [openCv, curves] = [await openCvLoop(rings), curveMatcherLoop(rings)]
  const queries = entries.map(({ shape }, i) => ({ shape, ring: rings[i] })).filter((_, i) => i % 7 === 0)
  const [own, peer] = await sideBySide([({ shape }) => matcher.match(shape), ({ ring }) => openCv(ring)], queries)
  const [slowPeer] = await sideBySide([({ ring }) => curves(ring)], queries.slice(0, 2), 0)
  print('A query on 1,400 shapes', ms(own))
  print('  OpenCV.js matchShapes', ms(peer), `${(peer / own).toFixed(1)} × as long`)
  print('  curve-matcher', ms(slowPeer), `${(slowPeer / own).toFixed(0)} × as long`)
  await matcher.dispose()
}

function memoryInUse() {
  globalThis.gc()
  globalThis.gc()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

/** The same real shapes alone, and among enough generated ones to make 100,000. */
export async function atScale(entries, print) {
  const small = await oneThread()
  await small.add(entries)
  const before = memoryInUse()
  const large = await oneThread()
  await large.add(entries)
  let seconds = 0
  while (large.size < LARGE) {
    const batch = Array.from({ length: (LARGE - large.size) % ADDED_AT_ONCE || ADDED_AT_ONCE }, (_, i) => {
      const seed = large.size + i
      return { id: `generated-${seed}`, label: `kind-${seed}`, shape: { points: randomShape(seed) } }
    })
    const start = performance.now()
    await large.add(batch)
    seconds = (performance.now() - start) / 1000
  }
  const memory = memoryInUse() - before
  print('Adding the last 5,000 of 100,000', `${(ADDED_AT_ONCE / seconds).toFixed(0)} a second`)
  const kilobytes = (bytes) => `${(bytes / LARGE / 1000).toFixed(2)} KB`
  print('Memory and file size a shape', kilobytes(memory), kilobytes((await large.save()).length))

  const queries = entries.filter((_, i) => i % 5 === 0)
  const right = [0, 0]
  const contenders = [small, large].map((matcher, m) => async ({ id, label, shape }) => {
    const { matches } = await matcher.match(shape, { exclude: [id] })
    right[m] += Number(matches[0].label === label)
  })
  const [onSmall, onLarge] = await sideBySide(contenders, queries, 0)
  print('A query on 100,000 shapes', ms(onLarge), `${(onLarge / onSmall).toFixed(2)} × its time on 1,400`)
  print(`  right of ${queries.length}, itself left out`, right[1], `${right[0]} on 1,400`)
  await Promise.all([small.dispose(), large.dispose()])
}
