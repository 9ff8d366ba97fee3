// Formats, outlines, photo counts and reading speed: node scripts/run.js test/bench/input.ts DATA_DIR
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { outlineToCsv, outlineToSvg } from '../../src/files.ts'
import { createMatcher } from '../../src/index.ts'
import { decode } from '../../src/input/formats/decode.ts'
import { median } from '../../src/raster/quantile.ts'
import { readShape } from '../../src/input/read-shape.ts'
import { Bitmap } from '../../src/outline/bitmap.ts'
import { bytesOf, toBmp, toPnm } from '../input/fixtures.ts'
import { dataFolder, outlines, pictures } from './data.ts'
import { cpuMs } from './report.ts'

const data = dataFolder()
const report = (passed, text) => {
  console.log(`${passed ? 'met   ' : 'MISSED'} ${text}`)
  if (!passed) process.exitCode = 1
}
/** In milliseconds of CPU. */
async function timed(work) {
  const start = cpuMs()
  await work()
  return cpuMs() - start
}

const files = readdirSync(join(data, 'formats'), { recursive: true }).filter((name) =>
  /\.(png|jpg|gif|webp|bmp|tiff|pbm)$/.test(name),
)
const wrong = []
for (const name of files) {
  const decodes = await decode(readFileSync(join(data, 'formats', name))).then(
    () => true,
    () => false,
  )
  if (decodes === /pngsuite.x/.test(name)) wrong.push(name)
}
report(
  wrong.length === 0,
  `formats: ${files.length - wrong.length} of ${files.length} decode, or are refused if invalid ${wrong}`,
)

/** The overlap, as intersection over union, between the outline found and the pixels of the known tone. */
async function agreement(shape, isLight) {
  const { figure } = await readShape(shape)
  if (figure.kind !== 'rings') return 0
  const { data: grey, info } = await sharp(shape).extractChannel(0).raw().toBuffer({ resolveWithObject: true })
  const found = new Bitmap(info.width + 1, info.height).fill(figure.paths)
  let both = 0
  let either = 0
  grey.forEach((value, i) => {
    const [truth, inside] = [value > 110 === isLight, found.has(i % info.width, Math.floor(i / info.width))]
    both += +(truth && inside)
    either += +(truth || inside)
  })
  return both / either
}
for (const [set, isLight] of [
  ['mpeg7', true],
  ['leaf-scans', false],
]) {
  const overlaps = []
  for (const { id, shape } of pictures(join(data, set))) overlaps.push({ id, share: await agreement(shape, isLight) })
  const worst = overlaps.reduce((a, b) => (b.share < a.share ? b : a))
  // The outline leaves out pinholes, of which a few silhouettes have hundreds.
  const text = `median ${median(overlaps.map(({ share }) => share)).toFixed(4)}, least ${worst.share.toFixed(2)} (${worst.id})`
  report(worst.share > 0.85, `${set}: overlap of ${overlaps.length} outlines with their pixels, ${text}`)
}

const COUNTS = { ToolsSmall: 9, flax_leaves: 15, la_leaves: 6, mult_leaves: 3, potato_leaves: 3, shadow: 1, coins: 24 }
const photos = pictures(join(data, 'photos'))
const photo = (name) => photos.find(({ id }) => id.includes(name)).shape
for (const [name, count] of Object.entries(COUNTS)) {
  const found = (await readShape(photo(name))).objects().length
  report(found === count, `${name}: ${found} objects of ${count}`)
}

const mpeg7 = pictures(join(data, 'mpeg7'))
const traced = await outlines(join(data, 'mpeg7'))
async function library(entries) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(entries)
  return matcher
}
const decoding = await timed(async () => {
  for (const { shape } of mpeg7) await sharp(shape).raw().toBuffer()
})
const adding = await timed(async () => (await library(traced)).dispose())
let matcher
const building = await timed(async () => (matcher = await library(mpeg7)))
const times = `${building.toFixed(0)} ms; decoding ${decoding.toFixed(0)} ms, adding outlines ${adding.toFixed(0)} ms`
report(building <= 2 * (decoding + adding), `build from the MPEG-7 files, one thread: ${times}`)

const FORMS = {
  ...Object.fromEntries(
    ['png', 'jpeg', 'webp', 'tiff'].map((format) => [format, ({ shape }) => sharp(shape).toFormat(format).toBuffer()]),
  ),
  fax: ({ shape }) =>
    sharp(shape).threshold(110).toColourspace('b-w').tiff({ compression: 'ccittfax4', bitdepth: 1 }).toBuffer(),
  negative: ({ shape }) => sharp(shape).negate({ alpha: false }).png().toBuffer(),
  bmp: async ({ shape }) => toBmp(await decode(shape)),
  pbm: async ({ shape }) => toPnm(await decode(shape), 4),
  svg: (_, outline) => bytesOf(outlineToSvg(outline)),
  csv: (_, outline) => bytesOf(outlineToCsv(outline)),
  json: (_, outline) => bytesOf(JSON.stringify(outline)),
}
for (const [form, encode] of Object.entries(FORMS)) {
  let [same, count, gap] = [0, 0, 0]
  for (let i = 0; i < mpeg7.length; i += 20, count++) {
    const [original] = (await matcher.match(mpeg7[i].shape)).matches
    const [copy] = (await matcher.match(await encode(mpeg7[i], traced[i].shape))).matches
    same += +(copy.label === original.label)
    gap = Math.max(gap, Math.abs(copy.score - original.score))
  }
  report(
    same === count && gap <= 0.02,
    `as ${form}: ${same} of ${count} keep their label; scores within ${gap.toFixed(4)}`,
  )
}

for (const name of ['la_leaves', 'sev_leaf']) {
  const jpeg = await sharp(photo(name)).resize(3024, 4032, { fit: 'fill' }).jpeg({ quality: 92 }).toBuffer()
  const [decodes, matches] = [[], []]
  for (let round = 0; round < 21; round++) {
    decodes.push(await timed(() => sharp(jpeg).raw().toBuffer()))
    matches.push(await timed(() => matcher.match(jpeg)))
  }
  const [alone, whole] = [median(decodes), median(matches)]
  report(
    whole <= 1.5 * alone,
    `${name} at 12 megapixels: classified in ${whole.toFixed(0)} ms, decoded in ${alone.toFixed(0)} ms`,
  )
}
await matcher.dispose()
