// node scripts/run.js test/bench/study.ts DATA [groups] [measures] [seeds] [large]
// Times are CPU time, on one thread.
import { join } from 'node:path'
import sharp from 'sharp'
import { createMatcher } from '../../src/index.ts'
import { seededRandom } from '../../src/outline/random-shape.ts'
import { align, findDuplicates, group, measure, membersOf } from '../../src/study.ts'
import { box, drawn, ellipse, regular, sheet, star, truthOf } from '../study/drawn.ts'
import { adjustedRand, kinds } from '../study/kinds.ts'
import { dataFolder, pictures } from './data.ts'
import { beside, cpuMs, median, ms, print, runParts } from './report.ts'

async function timed(work) {
  const start = cpuMs()
  return [await work(), cpuMs() - start]
}

async function sort(name, entries) {
  const matcher = await createMatcher({ threads: 1, backend: 'cpu' })
  const [, adding] = await timed(() => matcher.add(entries))
  const [grouping, grouped] = await timed(() => group(matcher))
  const [, aligned] = await timed(() => align(matcher, membersOf(grouping)))
  const [, compared] = await timed(() => findDuplicates(matcher))
  const count = new Set(entries.map(({ label }) => label)).size
  const given = await group(matcher, { groups: count, map: false })
  print(
    `${name}: ${entries.length} in ${count} classes`,
    `${grouping.groups} groups`,
    `index ${adjustedRand(grouping.shapes).toFixed(3)}`,
    `given their number ${adjustedRand(given.shapes).toFixed(3)}`,
    `add ${ms(adding)}, group ${ms(grouped)}, align ${ms(aligned)}, duplicates ${ms(compared)}`,
  )
  await matcher.dispose()
}

const DRAWN = [
  ...[50, 30, 15].map((half) => ellipse(50, half)),
  ...[3, 4, 5, 6, 8, 12].map((corners) => regular(corners, 58)),
  box(100, 40),
  star(5, 53, 21),
]

await runParts({
  /** The constants were chosen on the classes in even places, in sorted order. */
  async groups() {
    for (const name of ['leaves', 'mpeg7']) {
      const all = pictures(join(dataFolder(), name))
      const labels = [...new Set(all.map(({ label }) => label))].sort()
      await sort(
        `${name}, held out`,
        all.filter(({ label }) => labels.indexOf(label) % 2 === 1),
      )
      await sort(name, all)
    }
  },

  async measures() {
    const matcher = await createMatcher()
    for (const isShaded of [true, false]) {
      const errors = { area: [], perimeter: [], length: [], width: [] }
      for (const points of DRAWN) {
        const truth = truthOf(points)
        for (let degrees = 0; degrees < 180; degrees += 6.7) {
          const [measures] = (await measure(matcher, await drawn(points, degrees, { isShaded }))).shapes
          for (const name in errors) errors[name].push(100 * (measures[name] / truth[name] - 1))
        }
      }
      for (const [name, all] of Object.entries(errors)) {
        const [mean, worst] = [all.reduce((a, b) => a + b) / all.length, Math.max(...all.map(Math.abs))]
        print(
          `${isShaded ? 'shaded' : 'black and white'}: ${name}`,
          `bias ${mean.toFixed(2)} %`,
          `worst ${worst.toFixed(2)} %`,
        )
      }
    }
  },

  async seeds() {
    const matcher = await createMatcher({ threads: 1 })
    for (const zoom of [1, 2]) {
      const seeds = Array.from({ length: 300 }, (_, i) => [
        ellipse(zoom * (40 + (i % 17)), zoom * (18 + (i % 11))),
        37 * i,
        [zoom * (120 + 160 * (i % 15)), zoom * (140 + 170 * Math.floor(i / 15))],
      ])
      const scan = sharp(sheet(2480 * zoom, 3508 * zoom, seeds))
        .removeAlpha()
        .linear([0.55, 0.65, 0.75], [100, 70, 40])
      const { data, info } = await scan.raw().toBuffer({ resolveWithObject: true })
      // A scanner's noise makes a file much slower to decode than a clean drawing.
      const random = seededRandom(0)
      const grainy = data.map((value) => value + 8 * (random() - 0.5))
      for (const [name, pixels, format] of [
        ['clean', data, 'jpeg'],
        ['grainy', grainy, 'jpeg'],
        ['grainy', grainy, 'png'],
      ]) {
        const file = await sharp(pixels, { raw: info })
          .toFormat(format, format === 'jpeg' ? { quality: 92 } : { compressionLevel: 1 })
          .toBuffer()
        const [decoding, measuring] = [[], []]
        for (let run = 0; run < 5; run++) {
          decoding.push((await timed(() => sharp(file).raw().toBuffer()))[1])
          const [{ shapes }, time] = await timed(() => measure(matcher, file, { objects: true }))
          if (shapes.length !== seeds.length) throw new Error(`Found ${shapes.length} seeds.`)
          measuring.push(time)
        }
        beside(`300 seeds, ${name} A4 ${format} at ${300 * zoom} dpi`, median(measuring), 'decoding', median(decoding))
      }
    }
  },

  async large() {
    await sort(
      'generated',
      kinds(200, (kind) => [20, 60, 100, 220][kind % 4]),
    )
    print('peak memory', `${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MiB`)
  },
})
