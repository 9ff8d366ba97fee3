// Finding shapes in scenes: node scripts/run.js test/bench/locate.ts DATA [scenes] [others] [photos] [partial] [opencv]
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import sharp from 'sharp'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { percent } from './accuracy.ts'
import { dataFolder, outlines } from './data.ts'
import { cpuMs, median, print } from './report.ts'
import { asPiece, cutAway, draw, graded, noise, place, randomScene, SIMPLE } from './scenes.ts'

const SCENES = 300
const TIMED_SCENES = 40
const OTHER_SCENES = 80
const PILES = 20
/** Every so many MPEG-7 shapes are cut. */
const CUT_STRIDE = 5

const data = (name) => join(dataFolder(), name)
const wants = (part) => process.argv.length <= 3 || process.argv.includes(part)
const shareOf = (items, test) => `${percent(items.filter(test).length, items.length)} of ${items.length}`
const solid = async (name) => (await outlines(data(name))).filter(({ shape }) => shape.rings).map(asPiece)

async function matcherOf(pieces) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(pieces.map(({ id, label, shape }) => ({ id, label, shape })))
  return matcher
}

async function report(name, matcher, pieces, count, sceneOf) {
  const [shapes, finds] = [[], []]
  for (let seed = 0; seed < count; seed++) {
    const { picture, truth } = sceneOf(seed)
    const marks = graded(truth, (await matcher.locate(picture)).found, pieces)
    shapes.push(...marks.shapes)
    finds.push(...marks.finds)
  }
  const recall = (from, to) =>
    shareOf(
      shapes.filter(({ visible }) => visible >= from && visible < to),
      ({ isFound }) => isFound,
    )
  const error = (kind) => median(finds.flatMap(({ error }) => error?.[kind] ?? [])).toFixed(3)
  console.log(name)
  print('  Recall, at least 70 % visible', recall(0.7, 2))
  print('  Recall, 50 to 70 % visible', recall(0.5, 0.7))
  print(
    '  Precision',
    shareOf(finds, ({ error }) => error),
  )
  // A symmetric shape has several right angles.
  if (pieces === SIMPLE) return
  print('  Median pose error', `${error('angle')}°`, `${error('place')} px`, `${error('scale')} %`)
}

/** The median CPU time from pixels to finds, once the library is indexed. */
async function timeOf(matcher, sceneOf) {
  const times = []
  for (let seed = 0; seed < TIMED_SCENES; seed++) {
    const { picture } = sceneOf(seed)
    times.push(await cpuMsOf(() => matcher.locate(picture)))
  }
  return median(times)
}

/** On the first scene with at least five shapes, with one of them as the template. Needs Debian's python3-opencv. */
async function compareWithOpenCv(matcher, sceneOf) {
  let seed = 0
  while (sceneOf(seed).truth.length < 5) seed++
  const { picture, truth } = sceneOf(seed)
  const { piece, scale } = truth.find(({ isStranger }) => !isStranger)
  const side = Math.ceil(2 * piece.frame.radius * scale) + 20
  const template = draw([place(piece, { x: side / 2, y: side / 2, scale })], side).picture
  const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
  const files = ['scene.png', 'template.png'].map((name) => join(folder, name))
  for (const [i, { data, width, height }] of [picture, template].entries()) {
    await sharp(data, { raw: { width, height, channels: 4 } }).toFile(files[i])
  }
  const { status, stdout } = spawnSync('/usr/bin/python3', ['test/bench/guil.py', ...files], { encoding: 'utf8' })
  rmSync(folder, { recursive: true })
  if (status !== 0) return print('GeneralizedHoughGuil', 'not measured: install python3-opencv')
  const [seconds, finds] = stdout.split(' ').map(Number)
  const ms = await timeOf(matcher, () => ({ picture }))
  print(`GeneralizedHoughGuil, one template, ${truth.length} shapes`, `${seconds.toFixed(1)} s`, `${finds} finds`)
  print('  The same scene against all 70', `${ms.toFixed(0)} ms`, `${((1000 * seconds) / ms).toFixed(0)} × as fast`)
}

async function cpuMsOf(work) {
  const start = cpuMs()
  await work()
  return cpuMs() - start
}

/** Other libraries, simple shapes, and pictures of nothing. */
async function others(all, few) {
  const every = (pieces, stride, first) => pieces.filter((_, i) => i % stride === first)
  const leaves = await solid('leaves')
  for (const [name, library, strangers] of [
    ['the eighth of each MPEG-7 class, half of them mirrored', every(all, 20, 7), leaves],
    ['one leaf of each species', every(leaves, 10, 3), all],
    ['a circle, a square, a bar and a triangle', SIMPLE, all],
  ]) {
    const sceneOf = (seed) => randomScene(SCENES + seed, library, strangers, { mirror: true })
    await report(`${OTHER_SCENES} scenes against ${name}`, await matcherOf(library), library, OTHER_SCENES, sceneOf)
  }
  const animals = all.filter(({ label }) => /^(bat|bird|camel|cattle|chicken|deer|dog|elephant|horse|rat)$/.test(label))
  const herds = Array.from({ length: TIMED_SCENES }, (_, seed) => randomScene(seed, animals, animals))
  for (const piece of SIMPLE) {
    const matcher = await matcherOf([piece])
    let finds = 0
    for (const { picture } of herds) finds += (await matcher.locate(picture)).found.length
    print(`A ${piece.id} alone, in ${herds.flatMap(({ truth }) => truth).length} animals`, `${finds} finds`)
  }
  await few.locate(herds[0].picture)
  for (const [name, picture] of Object.entries({
    Blank: noise(1024, 1, () => 0),
    'Grey noise': noise(1024, 1, (value) => 255 * value),
    'Black and white noise': noise(1024, 1, (value) => 255 * Math.round(value)),
    'The same in blocks of 4 pixels': noise(1024, 4, (value) => 255 * Math.round(value)),
  })) {
    let found
    const ms = await cpuMsOf(async () => ({ found } = await few.locate(picture)))
    print(name, `${found.length} finds`, `${ms.toFixed(0)} ms`)
  }
}

/** Means, with all that the first query has to build. Each query is a library shape, with itself left out. */
async function costOfPartial(matcher, pieces) {
  const meanOf = async (partial) =>
    (await cpuMsOf(async () => {
      for (const { id, shape } of pieces) await matcher.match(shape, { exclude: [id], partial })
    })) / pieces.length
  await meanOf(false)
  const [without, withIt] = [await meanOf(false), await meanOf(true)]
  print('match on whole shapes, mean', `${withIt.toFixed(1)} ms`, `${without.toFixed(1)} ms with partial: false`)
}

if (['scenes', 'others', 'opencv', 'partial'].some(wants)) {
  const all = await solid('mpeg7')
  const firsts = all.filter(({ label }, i) => label !== all[i - 1]?.label)
  const strangers = [...(await solid('leaves')), ...(await solid('kimia99'))]
  const sceneOf = (seed) => randomScene(seed, firsts, strangers)
  const [few, many] = [await matcherOf(firsts), await matcherOf(all)]
  if (wants('scenes')) {
    await report(`${SCENES} scenes against ${few.size} shapes`, few, firsts, SCENES, sceneOf)
    const { picture } = sceneOf(0)
    const first = await cpuMsOf(() => many.locate(picture))
    const [small, large] = [await timeOf(few, sceneOf), await timeOf(many, sceneOf)]
    print(`A scene against ${few.size}, one CPU thread`, `${small.toFixed(0)} ms`)
    print(`The same against ${many.size}`, `${large.toFixed(0)} ms`, `${(large / small).toFixed(2)} × the time`)
    print('  The first call, which indexes them', `${first.toFixed(0)} ms`)
  }
  if (wants('others')) await others(all, few)
  if (wants('opencv')) await compareWithOpenCv(few, sceneOf)
  const pieces = all.filter((_, i) => i % CUT_STRIDE === 0)
  if (wants('partial')) await costOfPartial(many, pieces)
  for (const how of wants('partial') ? ['cut', 'bite', 'chord', 'open'] : []) {
    const answers = []
    for (const [seed, piece] of pieces.entries()) {
      const [first] = (await many.match(cutAway(piece, 0.3, how, seed))).matches
      answers.push({ isLabel: first.label === piece.label, isItself: first.id === piece.id })
    }
    const figures = [`its label ${shareOf(answers, (a) => a.isLabel)}`, `itself ${shareOf(answers, (a) => a.isItself)}`]
    print(`match, first place, 30 % of the outline gone (${how})`, ...figures)
  }
}

if (wants('photos')) {
  const reader = await matcherOf([])
  async function objectsIn(name) {
    const { objects } = await reader.read(readFileSync(data(name)))
    return objects.map((shape, i) => asPiece({ id: `${i}`, label: `${i}`, shape }))
  }
  const photo = 'photos/pliman-soybean_touch.jpg'
  const objects = await objectsIn(photo)
  const counts = []
  for (const bean of objects.filter(({ across }) => across < 1.3 * median(objects.map((each) => each.across)))) {
    counts.push((await (await matcherOf([bean])).locate(readFileSync(data(photo)))).found.length)
  }
  print('Beans (30), given each lone one in turn', counts.join(' '))

  const tools = await objectsIn('photos/imagingbook-ToolsSmall.png')
  function pile(seed) {
    const random = seededRandom(seed)
    const pose = () => ({ x: 260 + 500 * random(), y: 260 + 500 * random(), angle: 360 * random() - 180 })
    return draw(
      tools.map((tool) => place(tool, pose())),
      1024,
    )
  }
  await report(`${PILES} piles of the ${tools.length} tools`, await matcherOf(tools), tools, PILES, pile)
}
