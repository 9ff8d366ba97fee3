// Finding shapes in photos: node scripts/run.js test/bench/locate-photos.ts DATA [clutter] [empty] [patterns] [counting] [linemod]
// The score is fitted on every other background and every other MPEG-7 class. These scenes have only the others.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import sharp from 'sharp'
import { createMatcher } from '../../src/index.ts'
import { percent } from './accuracy.ts'
import { backgrounds, firstOfEachClass } from './clutter-data.ts'
import { clutteredScene } from './clutter.ts'
import { dataFolder } from './data.ts'
import { beside, cpuMs, median, ms, print, runParts } from './report.ts'
import { draw, graded, place, SIMPLE } from './scenes.ts'

const SCENES = 200
const SCENES_A_LIBRARY = 20
const TIMED_SCENES = 20

const read = (name) => readFileSync(join(dataFolder(), name))
const classes = await firstOfEachClass(dataFolder())
const shapes = classes.filter((_, i) => i % 2 === 1)
const photos = await backgrounds(dataFolder(), true)

const libraryOf = (seed) =>
  Array.from({ length: 8 }, (_, i) => shapes[(7 * Math.floor(seed / SCENES_A_LIBRARY) + i) % shapes.length])
const sceneOf = (seed, library = libraryOf(seed)) =>
  clutteredScene(
    5000 + seed,
    library,
    shapes.filter((shape) => !library.includes(shape)),
    photos,
  )

async function matcherOf(pieces) {
  const matcher = await createMatcher({ backend: 'cpu', threads: 1 })
  await matcher.add(pieces.map(({ id, label, shape }) => ({ id, label, shape })))
  return matcher
}

async function timed(work) {
  const start = cpuMs()
  return { ...(await work()), time: cpuMs() - start }
}

await runParts({
  async clutter() {
    const [shown, finds, times] = [[], [], []]
    for (let seed = 0, matcher; seed < SCENES; seed++) {
      if (seed % SCENES_A_LIBRARY === 0) matcher = await matcherOf(libraryOf(seed))
      const { picture, truth } = sceneOf(seed)
      const { found, time } = await timed(() => matcher.locate(picture))
      const marks = graded(truth, found, classes)
      shown.push(...marks.shapes)
      finds.push(...marks.finds)
      times.push(time)
    }
    const errors = finds.flatMap(({ error }) => error ?? [])
    print('Recall', `${percent(errors.length, shown.length)} of ${shown.length}`)
    print('Precision', `${percent(errors.length, finds.length)} of ${finds.length}`)
    const error = (kind) => median(errors.map((each) => each[kind])).toFixed(3)
    print('Median pose error', `${error('place')} px`, `${error('angle')}°`, `${error('scale')} %`)
    print('Median CPU time', ms(median(times)))
  },

  async empty() {
    const starter = await createMatcher({ library: readFileSync('public/libraries/starter.shapevote'), threads: 1 })
    const libraries = { 'MPEG-7': await matcherOf(classes), starter, simple: await matcherOf(SIMPLE) }
    for (const [name, matcher] of Object.entries(libraries)) {
      const labels: string[] = []
      for (const photo of photos) labels.push(...(await matcher.locate(photo)).found.map(({ label }) => label))
      print(
        `${photos.length} bare photos against the ${matcher.size} ${name} shapes`,
        `${labels.length} finds`,
        ...labels,
      )
    }
  },

  async patterns() {
    const matcher = await matcherOf([])
    const counts = {
      'lens.png': 1,
      'crosses.png': 4,
      'leds.png': 36,
      'clips.png': 3,
      'sign.jpg': 1,
      'circles.jpg': '11 drawn by hand',
    }
    for (const [name, count] of Object.entries(counts)) {
      const like = name.endsWith('.jpg') ? SIMPLE[0].shape : read(`patterns/${name.replace('.', '-pattern.')}`)
      const { found, time } = await timed(() => matcher.locate(read(`patterns/${name}`), { like }))
      print(`${name} (${count})`, found.length, ms(time))
    }
  },

  async counting() {
    const matcher = await matcherOf([])
    for (const name of ['bricks/lego22', 'pliman-flax_leaves', 'pliman-flax_grains', 'pliman-soybean_touch']) {
      const photo = read(`photos/${name}.jpg`)
      const { objects } = await matcher.read(photo)
      const counts: string[] = []
      for (const like of objects.filter((_, i) => i % Math.ceil(objects.length / 24) === 0)) {
        const { found, uncounted } = await matcher.locate(photo, { like })
        counts.push(`${found.length}+${uncounted.length}`)
      }
      print(`${name}, by each object: found + uncounted`, counts.join(' '))
    }
  },

  /** Needs Debian's python3-opencv. Its time grows in step with the shapes, so it is measured for eight. */
  async linemod() {
    const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
    const save = ({ data, width, height }, name) =>
      sharp(data, { raw: { width, height, channels: 4 } }).toFile(join(folder, `${name}.png`))
    const pictures = Array.from({ length: TIMED_SCENES }, (_, seed) => sceneOf(seed).picture)
    for (const [i, picture] of pictures.entries()) await save(picture, `scene-${i}`)
    for (const [i, piece] of libraryOf(0).entries()) {
      await save(draw([place(piece, { x: 160, y: 160, scale: 200 / piece.across })], 320).picture, `mask-${i}`)
    }
    const { status, stdout } = spawnSync('/usr/bin/python3', ['test/bench/linemod.py', folder], { encoding: 'utf8' })
    rmSync(folder, { recursive: true })
    if (status !== 0) return print('LINE-MOD', 'not measured: install python3-opencv')
    for (const library of [libraryOf(0), classes]) {
      const matcher = await matcherOf(library)
      const times: number[] = []
      for (const picture of [...pictures, ...pictures]) times.push((await timed(() => matcher.locate(picture))).time)
      beside(
        `${library.length} shapes`,
        median(times.slice(TIMED_SCENES)),
        'LINE-MOD',
        (parseFloat(stdout) * library.length) / 8,
      )
    }
  },
})
