// Small objects in large pictures, by accuracy and by CPU time: node scripts/run.js test/bench/detail.ts DATA_DIR [times]
import { join } from 'node:path'
import sharp from 'sharp'
import { createMatcher } from '../../src/index.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { signedArea } from '../../src/outline/measure.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { split } from './accuracy.ts'
import { dataFolder, pictures } from './data.ts'
import { beside, cpuMs, median } from './report.ts'

/** Rounds in which the compiler's own threads are still busy. */
const WARMING = 15

const random = seededRandom(3)
const [library, queries] = split(pictures(join(dataFolder(), 'leaves')), (place) => place < 5)

const cropped = ({ shape }) => sharp(shape).resize(400, 400, { fit: 'contain' }).png().toBuffer()
function onCanvas(picture) {
  const [left, top] = [3600, 2600].map((room) => Math.floor(random() * room))
  return sharp(picture).extend({ left, top, right: 3600 - left, bottom: 2600 - top, background: '#000' })
}

async function cpuTime(work) {
  const start = cpuMs()
  await work()
  return cpuMs() - start
}

async function race(name, file, read) {
  const [decodes, reads] = [[], []]
  for (let round = 0; round < WARMING + 11; round++) {
    decodes.push(await cpuTime(() => sharp(file).raw().toBuffer()))
    reads.push(await cpuTime(() => read(file)))
  }
  beside(name, median(reads.slice(WARMING)), 'decoding', median(decodes.slice(WARMING)))
}

/** 300 ellipses on A4, each of 3 × 1.2 mm radius. */
function seeds(perMm) {
  const ellipses = Array.from({ length: 300 }, (_, i) => {
    const [x, y] = [12 + 13 * (i % 15) + 3 * random(), 12 + 14 * Math.floor(i / 15) + 3 * random()]
    return `<ellipse rx="3" ry="1.2" fill="#c9b27c" transform="translate(${x} ${y}) rotate(${180 * random()})"/>`
  })
  const size = `width="${Math.round(210 * perMm)}" height="${Math.round(297 * perMm)}" viewBox="0 0 210 297"`
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect x="-1" y="-1" width="212" height="299" fill="#1c2678"/>${ellipses.join('')}</svg>`
  return sharp(Buffer.from(svg)).removeAlpha()
}

const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
await matcher.add(library)
for (const format of ['png', 'jpeg']) {
  const leaf = await onCanvas(await cropped(queries[0]))
    .removeAlpha()
    .toFormat(format)
    .toBuffer()
  await race(`a leaf on 12 megapixels of ${format}, traced`, leaf, readShape)
  await race(`a leaf on 12 megapixels of ${format}, matched`, leaf, (file) => matcher.match(file))
  for (const dpi of [300, 600]) {
    const scan = await seeds(dpi / 25.4)
      .toFormat(format)
      .toBuffer()
    const objects = (await readShape(scan)).objects()
    const errors = objects.map(({ paths }) => signedArea(paths[0]) / (Math.PI * 3 * 1.2 * (dpi / 25.4) ** 2) - 1)
    const found = `${objects.length} seeds, area off by ${(100 * median(errors)).toFixed(2)} %, at ${dpi} dpi as ${format}`
    await race(found, scan, async (file) => (await readShape(file)).objects())
  }
}

if (process.argv[3] !== 'times') {
  const some = split(queries, (place) => place < 2)[0]
  const right = { cropped: 0, 'on 12 megapixels': 0 }
  for (const [i, query] of some.entries()) {
    const small = await cropped(query)
    const large = await onCanvas(small)
      .toFormat(...(i % 2 ? ['png', { compressionLevel: 1 }] : ['jpeg', { quality: 90 }]))
      .toBuffer()
    for (const [name, file] of [
      ['cropped', small],
      ['on 12 megapixels', large],
    ]) {
      right[name] += +((await matcher.match(file)).matches[0].label === query.label)
    }
  }
  console.log(`of ${some.length} leaves 400 pixels across, right:`, right)
}
await matcher.dispose()
