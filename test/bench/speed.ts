// Everyday work beside its floor: npm run build && node scripts/run.js test/bench/speed.ts DATA [sizes] [command] [workers] [formats] [exports]
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { gzipSync } from 'node:zlib'
import sharp from 'sharp'
import { build } from 'vite'
import { outlineToCsv, outlineToSvg, resultsToCsv } from '../../src/files.ts'
import { createMatcher } from '../../src/index.ts'
import { decode } from '../../src/input/formats/decode.ts'
import { bytesOf, toBmp, toPnm } from '../input/fixtures.ts'
import { dataFolder, outlines, pictures } from './data.ts'
import { sideBySide } from './peers.ts'
import { beside, print, runParts } from './report.ts'

const COMMAND = 'dist/node/cli.js'
const data = (name) => join(dataFolder(), name)
const repeats = (count) => Array.from({ length: count })

const builder = await createMatcher()
await builder.add(pictures(data('mpeg7')))
const library = await builder.save()
await builder.dispose()

/** A built module and all that it imports at once. */
function withImports(path, found = new Set()) {
  if (found.has(path)) return found
  found.add(path)
  for (const [, name] of readFileSync(path, 'utf8').matchAll(/(?:from|import)\s*["'](\.\/[^"']+)["']/g)) {
    withImports(join(dirname(path), name), found)
  }
  return found
}

async function sizes() {
  const gzipped = (paths) => [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0)
  const core = withImports('dist/browser/worker.js', withImports('dist/browser/index.js'))
  print('The core entry point and its worker, gzipped', `${(gzipped(core) / 1000).toFixed(0)} KB`)
  const root = mkdtempSync(join(tmpdir(), 'shapevote-'))
  writeFileSync(join(root, 'index.html'), '<script type="module" src="./main.js"></script>')
  const entry = JSON.stringify(resolve('dist/browser/index.js'))
  writeFileSync(join(root, 'main.js'), `import { createMatcher } from ${entry}\ncreateMatcher()`)
  await build({ root, configFile: false, logLevel: 'error' })
  const emitted = readdirSync(join(root, 'dist/assets')).map((name) => join(root, 'dist/assets', name))
  print('All that a default Vite build emits', `${(gzipped(emitted) / 1000).toFixed(0)} KB`)
  rmSync(root, { recursive: true })
  print('OpenCV.js', `${(gzipped(['node_modules/@techstark/opencv-js/dist/opencv.js']) / 1000).toFixed(0)} KB`)
}

async function command() {
  const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
  const [file, picture, outline] = ['mpeg7.shapevote', 'query.png', 'query.json'].map((name) => join(folder, name))
  writeFileSync(file, library)
  const { shape } = pictures(data('kimia216'))[0]
  writeFileSync(picture, shape)
  writeFileSync(outline, JSON.stringify((await outlines(data('kimia216')))[0].shape))
  const node =
    (...words) =>
    () =>
      execFileSync(process.execPath, words)
  const match = (input) => node(COMMAND, 'match', input, '-l', file, '--json')
  const runs = [match(picture), node('-e', 'require("sharp")'), match(outline), node('-e', '0')]
  const [ofPicture, withSharp, ofOutline, bare] = await sideBySide(runs, repeats(21), 2)
  beside('shapevote match, one picture', ofPicture, 'Node loading sharp', withSharp)
  beside('shapevote match, one outline file', ofOutline, 'node -e 0', bare)
  rmSync(folder, { recursive: true })
}

/** Each batch is a new matcher's first, so it pays for starting its helper. */
async function workers() {
  const shapes = (await outlines(data('mpeg7'))).map(({ shape }) => shape)
  const batch = (threads) => async () => {
    const matcher = await createMatcher({ library, backend: 'cpu', threads })
    await matcher.matchMany([...shapes, ...shapes])
    await matcher.dispose()
  }
  const [one, two] = await sideBySide([batch(1), batch(2)], repeats(3), 0)
  beside(`A batch of ${2 * shapes.length} on one thread`, one, 'on two', two)
}

const pixelsBySharp = (bytes) => sharp(bytes).raw().toBuffer()
const bySharp = (format) => ({ encode: (png) => sharp(png).toFormat(format).toBuffer(), floor: pixelsBySharp })
const numbersIn = (bytes) =>
  new TextDecoder()
    .decode(bytes)
    .split(/[\s,]+/)
    .map(Number)
const FORMATS = {
  ...Object.fromEntries(['png', 'jpeg', 'gif', 'webp', 'tiff'].map((format) => [format, bySharp(format)])),
  bmp: { encode: async (png) => toBmp(await decode(png)), floor: decode },
  pgm: { encode: async (png) => toPnm(await decode(png), 5), floor: decode },
  svg: { encode: (_, outline) => bytesOf(outlineToSvg(outline)), floor: pixelsBySharp },
  csv: { encode: (_, outline) => bytesOf(outlineToCsv(outline)), floor: numbersIn },
  json: {
    encode: (_, outline) => bytesOf(JSON.stringify(outline)),
    floor: (bytes) => JSON.parse(new TextDecoder().decode(bytes)),
  },
}

/** The floor of matching a file is to decode it, and to match the same shape from its outline. */
async function formats() {
  const matcher = await createMatcher({ library, backend: 'cpu', threads: 1 })
  const leaves = pictures(data('leaves')).filter((_, i) => i % 30 === 0)
  for (const side of [500, 1600]) {
    const sources = []
    for (const { shape } of leaves) {
      const png = await sharp(shape).resize(side, side, { fit: 'inside' }).png().toBuffer()
      sources.push({ png, outline: (await matcher.read(png)).shape })
    }
    for (const [name, { encode, floor }] of Object.entries(FORMATS)) {
      const files = []
      for (const { png, outline } of sources) files.push({ bytes: await encode(png, outline), outline })
      const contenders = [
        ({ bytes }) => matcher.match(bytes),
        async ({ bytes, outline }) => [await floor(bytes), await matcher.match(outline)],
      ]
      const [own, least] = await sideBySide(contenders, [...files, ...files])
      beside(`match, ${name}, ${side} pixels across`, own, 'its floor', least)
    }
  }
  await matcher.dispose()
}

async function exports() {
  const matcher = await createMatcher({ library, backend: 'cpu' })
  const results = await matcher.matchLibrary()
  await matcher.dispose()
  const rows = repeats(100_000).map((_, i) => ({ file: `${i}.png`, ...results[i % results.length] }))
  const [own, least] = await sideBySide([() => resultsToCsv(rows), () => JSON.stringify(rows)], repeats(3), 1)
  beside('100,000 results as CSV', own, 'JSON.stringify', least)
}

await runParts({ sizes, command, workers, formats, exports })
