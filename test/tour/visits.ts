// The page's main jobs, in the order of the tour. Each starts from what the one before left.
import { readFileSync } from 'node:fs'
import sharp from 'sharp'
import { BUILT_PAGE, STAR } from '../e2e/site.ts'
import { star } from '../engine/shapes.ts'
import type { Visitor } from './tour.ts'

const FORMATS = ['png', 'jpeg', 'gif', 'webp', 'avif', 'tiff']

const svgOf = (tips, turn = 0) =>
  `<svg width="300" height="300" viewBox="-150 -150 300 300"><polygon transform="rotate(${turn})" points="${star(tips, 0.45).points.join(' ')}"/></svg>`
const pictureOf = (tips, turn, format) =>
  sharp(Buffer.from(svgOf(tips, turn)))
    .flatten({ background: 'white' })
    .toFormat(format)
    .toBuffer()

/** A driver cannot drag from the disk, so the page gets the event that a drop would give. */
function dispatchDrop(contents) {
  const dataTransfer = new DataTransfer()
  for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name))
  dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }))
}

export function visitsOf({ goto, reload, evaluate, drag, until, press, open, sees }: Visitor, site, backend: string) {
  const drop = (files) =>
    evaluate(
      dispatchDrop,
      files.map(([name, content]) => [name, [...Buffer.from(content)]]),
    )
  const answers = (label) => sees(new RegExp(`^${label}\\b`), '[aria-label=Answer]')
  const idle = () => until('the work to end', () => !document.querySelector('.job'))
  const race = backend === 'gpu' ? 'Start the race' : 'Time the CPU'

  /** A GPU that fails, or gets a check wrong, hands over to the CPU without an error. */
  async function expectBackend() {
    await open('Speed')
    await sees(new RegExp(race))
    await press(backend.toUpperCase())
    await sees(new RegExp(`The ${backend.toUpperCase()} was chosen`))
    await sees(/^(?![^]*Answers differ)/)
  }

  return {
    async match() {
      await goto(site.url)
      await answers('fish')
      await expectBackend()
      await open('Match')
      await press('Clear')
      const { x, y, width, height } = await evaluate(() =>
        document.querySelector('.drawing-area').getBoundingClientRect().toJSON(),
      )
      const side = Math.min(width, height)
      await drag(STAR.map(([u, v]) => [x + width / 2 + (u - 0.5) * side, y + height / 2 + (v - 0.5) * side]))
      await answers('star')
      await press('SKS')
      await sees(/Increment/)
      await press('Cascade')
      await reload()
      await answers('star')
      await expectBackend()
      await open('Match')
      await answers('star')
    },
    async picture() {
      await drop([['five.png', await pictureOf(5, 10, 'png')]])
      await sees(/five\.png/)
      await until('the picture under its outline', () => !!document.querySelector('.drawing-area image'))
      await answers('star')
    },
    async camera() {
      await press('Camera')
      await sees(/\d+ frames a second/)
      await press('Stop camera')
      await answers('star')
    },
    async find() {
      await open('Find')
      await sees(/\d+ shapes? found/)
    },
    async trace() {
      await open('Trace')
      await sees(/The outline closes/)
    },
    async library() {
      // A new library has a new matcher, and so a new GPU device.
      await expectBackend()
      await open('Library')
      await press('New library')
      await until('a dialog', () => (document.querySelector('dialog input') ?? {}).value !== undefined)
      await evaluate(() => void (document.querySelector('dialog input').value = 'Stars'))
      await press('Create')
      await sees(/Choose files/)
      await drop([3, 4, 7].flatMap((tips) => [1, 2].map((i) => [`tips${tips}x-${i}.svg`, svgOf(tips, 20 * i)])))
      await press('Add')
      await sees(/Added 6 shapes/)
      await press('Check my library')
      await sees(/100 ?%/)
    },
    async imported() {
      // A private window refuses to store a Blob.
      await drop([['Imported.shapevote', readFileSync(`${BUILT_PAGE}/libraries/starter-preview.shapevote`)]])
      await sees(/Imported Imported/)
      await reload()
      await sees(/Imported/, '.heading')
      await sees(/triangle/)
      await evaluate(() => {
        const list = document.querySelector('header select')
        list.value = 'Stars'
        list.dispatchEvent(new Event('change'))
      })
      await sees(/tips7x/)
    },
    async batch() {
      await open('Batch')
      await sees(/Drop the shapes to classify/)
      const whole = await Promise.all(
        FORMATS.map(async (format, i) => [`new.${format}`, await pictureOf(7, 9 * i, format)]),
      )
      await drop([...whole, ...whole.map(([name, bytes]) => [`cut-${name}`, bytes.subarray(0, 0.7 * bytes.length)])])
      await sees(new RegExp(`${FORMATS.length} files could not be read`))
      await sees(new RegExp(`${FORMATS.length} shapes classified`))
      await sees(new RegExp(`(tips7x[^]*){${FORMATS.length}}`))
    },
    async sort() {
      await open('Sort')
      await sees(/Drop shapes to sort/)
      await drop([3, 7].flatMap((tips) => [1, 2, 3, 4].map((i) => [`${tips}${i}.svg`, svgOf(tips, 10 * i)])))
      await sees(/8 shapes/)
      await idle()
    },
    async lab() {
      await open('Lab')
      await press('Comparison')
      await press('Compare the methods')
      await sees(/Hausdorff/)
      await idle()
      await press('Methods')
      await sees(/^(?![^]*Working…)[^]*Neural network/)
    },
    async speed() {
      await open('Speed')
      await press(race)
      await sees(backend === 'gpu' ? /Answers agree/ : /Time for one query/)
      await evaluate(() => document.querySelector('.job button')?.click())
      await idle()
      await expectBackend()
    },
    async offline() {
      await evaluate(() => navigator.serviceWorker.ready.then(() => {}))
      site.close()
      await open('Library')
      await reload()
      await sees(/tips7x/)
      await open('Batch')
      await sees(/new\.png/)
    },
  }
}
