import sharp from 'sharp'
import { expect, test } from 'vitest'
import { expectNoFindings } from './axe.ts'
import {
  answerDialog,
  downloaded,
  drop,
  eventually,
  examples,
  folderOf,
  picture,
  press,
  sees,
  useSite,
} from './visitor.ts'

const visit = useSite()
const groupsOf = (page) => page.getByRole('list', { name: 'Groups' }).locator('.pile > span').allInnerTexts()
const unlabelled = () => Object.fromEntries(Object.values(examples(5)).map((file, i) => [`scan ${i}.png`, file]))

async function exported(page, choice) {
  await press(page, 'Export')
  await page.getByRole('radio', { name: choice }).check()
  return String(await downloaded(page, 'Download'))
}

test('an unlabelled folder is sorted, regrouped, named and exported, and becomes a library', async () => {
  const page = await visit('#sort')
  await drop(page, await folderOf('Parts', { ...unlabelled(), 'torn.png': 'x' }))
  await sees(page, '15 shapes in 3 groups')
  await sees(page, '1 file could not be read')
  await press(page, 'Fewer')
  await sees(page, '15 shapes in 2 groups')
  await press(page, 'More')
  await sees(page, '15 shapes in 3 groups')

  await press(page, 'Name group 1')
  await answerDialog(page, 'first')
  await press(page, 'Name group 2')
  await answerDialog(page, 'slip')
  await sees(page, 'slip')
  await press(page, 'Undo')
  await eventually(() => groupsOf(page)).toEqual(['first', 'group 2', 'group 3'].map((name) => `${name}\n5 shapes`))

  expect((await exported(page, /^Groups/)).match(/,first,/g)).toHaveLength(5)
  expect((await exported(page, /TPS/)).match(/^LM=100/gm)).toHaveLength(15)
  expect(await exported(page, /Fourier/)).toMatch(/,D20\r\n.*,first,/)
  expect((await exported(page, /matrix/)).trim().split('\n')).toHaveLength(16)

  await press(page, 'Make a library')
  await press(page, 'Create')
  await sees(page, '5 shapes, 1 label')
})

async function name(page, button, text) {
  await press(page, button)
  await answerDialog(page, text)
  await page.getByRole('button', { name: `Rename ${text}` }).waitFor()
}

test('names outlast a reload and a bad drop, are shared by tabs, and go once a library has them', async () => {
  const page = await visit('#sort')
  await drop(page, await folderOf('Parts', unlabelled()))
  await name(page, 'Name group 1', 'first')
  await drop(page, await folderOf('Torn', { 'torn.png': 'x' }))
  await sees(page, 'None of these files holds a shape')
  const other = await page.context().newPage()
  await other.goto(page.url())
  await sees(other, '5 of 15 shapes named')
  await press(other, 'Continue')
  await name(other, 'Rename first', 'better')
  await name(other, 'Name group 2', 'second')
  const expected = ['better', 'second', 'group 3'].map((name) => `${name}\n5 shapes`)
  await eventually(() => groupsOf(page)).toEqual(expected)
  await press(page, 'Undo')
  await sees(page, 'Left 5 shapes that another tab has named since')

  await page.reload()
  await press(page, 'Continue')
  await eventually(() => groupsOf(page)).toEqual(expected)
  await press(other, 'Close')
  await sees(other, '10 of 15 shapes named')
  await press(page, 'Make a library')
  await press(page, 'Create')
  await sees(page, '10 shapes, 2 labels')
  await other.getByText('10 of 15 shapes named').waitFor({ state: 'detached' })
})

test('names that the browser will not store are not left without a warning', async () => {
  const page = await visit('#sort')
  await drop(page, await folderOf('Parts', unlabelled()))
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError')
    }
  })
  await name(page, 'Name group 1', 'first')
  await sees(page, 'would not store your names')
  await press(page, 'Close')
  await sees(page, 'Leave these names?')
})

test('coloured by label, the list is the legend, and a library can keep the labels that were not changed', async () => {
  const page = await visit('#sort')
  await drop(page, await folderOf('Parts', examples(5)))
  await page.getByRole('radio', { name: 'Label' }).click()
  const labels = page.getByRole('list', { name: 'Labels' })
  await eventually(() => labels.locator('.pile > span').allInnerTexts()).toEqual(
    ['arrow', 'cross', 'hook'].map((label) => `${label}\n5 shapes in 1 group`),
  )
  await labels.getByText('hook').click()
  await sees(page, '5 shapes selected')

  await press(page, 'Name…')
  await answerDialog(page, 'group 1')
  await sees(page, 'Choose another name')
  await press(page, 'Name…')
  await answerDialog(page, 'crook')
  await press(page, 'Make a library')
  await page.getByRole('radio', { name: /Keep their own labels/ }).check()
  await press(page, 'Create')
  await sees(page, '15 shapes, 3 labels')
  await sees(page.locator('shape-gallery'), 'crook')
  expect(await page.locator('shape-gallery').innerText()).not.toMatch(/group \d/)
})

test('the map draws the objects of one picture, zooms, and selects by lasso; copies are listed', async () => {
  const page = await visit('#sort')
  const folder = await folderOf('scan', { 'tray.png': picture(['hook', 'hook', 'arrow', 'hook', 'cross']) })
  await drop(page, `${folder}/tray.png`)
  await sees(page, 'Near-duplicates: 3 shapes in 1 set')
  const map = page.getByRole('img', { name: 'Map of the shapes' })
  async function coloured() {
    const pixels = await sharp(await map.screenshot())
      .removeAlpha()
      .raw()
      .toBuffer()
    return pixels.filter((red, i) => i % 3 === 0 && Math.abs(red - pixels[i + 2]) > 40).length
  }
  await eventually(coloured).toBeGreaterThan(2000)
  const before = await coloured()
  await press(page, '−')
  await eventually(coloured).toBeLessThan(before / 2)

  await page.getByRole('radio', { name: 'Lasso' }).click()
  const { x, y, width, height } = await map.boundingBox()
  await page.mouse.move(x + 5, y + 5)
  await page.mouse.down()
  for (const [u, v] of [
    [width - 5, 5],
    [width - 5, height - 5],
    [5, height - 5],
  ])
    await page.mouse.move(x + u, y + v)
  await page.mouse.up()
  await sees(page, '5 shapes selected')
  await expectNoFindings(page)
  await press(page, 'Name…')
  await answerDialog(page, 'all')
  await eventually(() => groupsOf(page)).toEqual(['all\n5 shapes'])
})

test('a line dragged along a ruler sets the scale of Batch, whatever the zoom', async () => {
  const page = await visit('#batch')
  await drop(
    page,
    await folderOf('scan', { 'a wide one.png': picture(['hook', 'hook']), 'cross.png': picture(['cross']) }),
  )
  await page.getByRole('radio', { name: 'Measures' }).click()
  await press(page, 'Set scale')
  await page.getByLabel('Picture', { exact: true }).selectOption('scan/cross.png')
  await page.locator('scale-ruler canvas[width="240"]').waitFor()
  await page.getByLabel('Zoom').fill('2')
  const { x, y, width } = await page.locator('scale-ruler canvas').boundingBox()
  // Half of the picture's 240 pixels.
  await page.mouse.move(x + width / 4, y + 20)
  await page.mouse.down()
  await page.mouse.move(x + (3 * width) / 4, y + 20)
  await page.mouse.up()
  await page.getByLabel('The line is').fill('30')
  await eventually(async () => Number(await page.getByLabel('Pixels a millimetre').inputValue())).toBeCloseTo(4, 1)
  await press(page, 'Use this scale')
  // The cross covers 11,200 pixels.
  await page.getByRole('cell', { name: /^(69[5-9]|70[0-5])/ }).waitFor()
})
