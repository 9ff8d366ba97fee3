// The cascade's speed and size on one CPU thread, beside its peers.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { createMatcher } from '../../src/index.ts'
import { randomShape } from '../../src/outline/random-shape.ts'
import { mainRing } from './data.ts'
import { curveMatcherLoop, openCvLoop, openCvMomentsAhead, sideBySide } from './peers.ts'
import { beside, ms, print } from './report.ts'

const LARGE = 100_000
const ADDED_AT_ONCE = 5000

const oneThread = () => createMatcher({ backend: 'cpu', threads: 1 })

/** A stranger takes longest, since it is also searched for as part of a shape. */
export async function besidePeers(entries, strangers) {
  const matcher = await oneThread()
  await matcher.add(entries)
  const rings = entries.map(mainRing)
  const [openCv, curves] = [await openCvLoop(rings), curveMatcherLoop(rings)]
  const sample = entries.filter((_, i) => i % 7 === 0)
  for (const [name, queries, optionsOf] of [
    ['A query on 1,400 shapes', sample, () => ({})],
    ['  itself left out', sample, ({ id }) => ({ exclude: [id] })],
    ['  a stranger', strangers, () => ({})],
  ]) {
    const contenders = [(query) => matcher.match(query.shape, optionsOf(query)), (query) => openCv(mainRing(query))]
    const [own, peer] = await sideBySide(contenders, queries)
    print(name, ms(own), `OpenCV.js ${ms(peer)}`, `${(peer / own).toFixed(1)} × as fast`)
  }
  const ahead = await openCvMomentsAhead(rings)
  const [plain, quick] = [openCv, ahead].map((peer) => peer(mainRing(sample[0])))
  const gap = Math.max(...plain.map((distance, i) => Math.abs(distance - quick[i])))
  const [aheadMs] = await sideBySide([(query) => ahead(mainRing(query))], sample)
  print('  OpenCV.js with moments made ahead', ms(aheadMs), `its distances within ${gap.toExponential(0)}`)
  const [slowPeer] = await sideBySide([(query) => curves(mainRing(query))], sample.slice(0, 2), 0)
  print('  curve-matcher', ms(slowPeer))
  await matcher.dispose()
}

function memoryInUse() {
  globalThis.gc()
  globalThis.gc()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

const generated = (from, count) =>
  Array.from({ length: count }, (_, i) => ({
    id: `generated-${from + i}`,
    label: `kind-${from + i}`,
    shape: { points: randomShape(from + i) },
  }))

/** The same real shapes alone, and among enough generated ones to make 100,000. */
export async function atScale(entries) {
  const small = await oneThread()
  await small.add(entries)
  const before = memoryInUse()
  const large = await oneThread()
  const start = performance.now()
  await large.add(entries)
  let [seconds, latest] = [(performance.now() - start) / 1000, 0]
  while (large.size < LARGE) {
    const batch = generated(large.size, (LARGE - large.size) % ADDED_AT_ONCE || ADDED_AT_ONCE)
    const [time] = await sideBySide([() => large.add(batch)], [0], 0)
    seconds += latest = time / 1000
  }
  const memory = memoryInUse() - before
  const rates = [LARGE / seconds, ADDED_AT_ONCE / latest].map((rate) => `${rate.toFixed(0)} a second`)
  print('Adding 100,000 in batches: all, the last 5,000', ...rates)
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
  await upkeep(large)
  await Promise.all([small.dispose(), large.dispose()])
}

async function upkeep(large) {
  const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
  const file = join(folder, 'large.shapevote')
  const bytes = await large.save()
  writeFileSync(file, bytes)
  const contenders = [
    async () => (await createMatcher({ library: readFileSync(file), backend: 'cpu' })).dispose(),
    () => crc32(readFileSync(file)),
    () => large.save(),
    () => crc32(new Uint8Array(bytes)),
  ]
  const [opening, reading, saving, copying] = await sideBySide(contenders, Array.from({ length: 9 }), 1)
  rmSync(folder, { recursive: true })
  beside('Opening its file', opening, 'reading and checksumming', reading)
  beside('Saving it', saving, 'copying and checksumming', copying)
  const changes = [(entry) => large.add([entry]), ({ id, shape }) => large.remove([id]).then(() => large.match(shape))]
  const [adding, removing] = await sideBySide(changes, generated(LARGE, 21), 0)
  print('Adding one; removing one and then a query', ms(adding), ms(removing))
}
