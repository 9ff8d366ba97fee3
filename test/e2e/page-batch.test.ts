import sharp from 'sharp'
import { expect, test } from 'vitest'
import { star } from '../engine/shapes.ts'
import { piecesOf } from '../locate/pieces.ts'
import {
  addToLibrary,
  batchOf,
  csvOf,
  labelOf,
  manyKites,
  rowOf,
  stallAt,
  switchTo,
  tile,
} from './page-library-steps.ts'
import {
  answerDialog,
  answerOf,
  downloaded,
  drop,
  eventually,
  folderOf,
  openView,
  picture,
  press,
  sees,
  useSite,
} from './visitor.ts'

const visit = useSite()

test('the table and its corrections outlast a reload, and the same files are not listed twice', async () => {
  const files = { 'é 1.png': picture(['hook'], 6), 'odd.json': JSON.stringify(star(12, 0.4)), 'torn.png': 'x' }
  const { page, folder } = await batchOf(visit, files)
  await eventually(() => labelOf(page, 'odd.json')).toMatch(/^\w+\? unknown$/)
  await rowOf(page, 'odd.json').getByRole('button', { name: 'Accept' }).dblclick({ delay: 100 })
  await press(rowOf(page, 'é 1.png'), 'Correct')
  await answerDialog(page, '<b>')
  await eventually(() => labelOf(page, 'é 1.png')).toBe('<b> corrected')

  await page.reload()
  await sees(page, '2 shapes classified against “Parts”, 0 to check')
  expect(await labelOf(page, 'odd.json')).toMatch(/^\w+ confirmed$/)
  await drop(page, folder, await folderOf('more', { 'a.png': picture(['arrow'], 6) }))
  await sees(page, '3 shapes classified')
  await sees(page, '1 file could not be read')
  expect(await labelOf(page, 'é 1.png')).toBe('<b> corrected')
  await press(rowOf(page, 'é 1.png'), 'Revert')
  await eventually(() => labelOf(page, 'é 1.png')).toBe('hook')

  await press(page, 'Clear')
  await press(page.getByRole('dialog'), 'Clear')
  await sees(page, 'Drop the shapes to classify')
  await press(page, 'Undo')
  await eventually(() => labelOf(page, 'é 1.png')).toBe('hook')
  await sees(page, '1 file could not be read')
  expect(await labelOf(page, 'odd.json')).toMatch(/ confirmed$/)
  await press(page, 'Clear')
  await press(page.getByRole('dialog'), 'Clear')
  await sees(page, 'Drop the shapes to classify')
  await page.reload()
  await drop(page, await folderOf('last', { 'a.png': picture(['arrow'], 6) }))
  await sees(page, '1 shape classified')
})

test('an outline corrected in Match goes back to its row, and a picture splits into its objects', async () => {
  const { page } = await batchOf(visit, {
    'two.tif': sharp(await picture(['cross', 'hook']))
      .tiff()
      .toBuffer(),
  })
  await press(page, 'new/two.tif')
  await page.locator('.drawing-area image').waitFor()
  await page.getByRole('combobox', { name: 'Object' }).selectOption({ label: '2: hook' })
  await eventually(() => answerOf(page)).toMatch(/^\s*hook\s*$/)
  await press(page, 'Use this outline in Batch')
  await eventually(() => labelOf(page, 'two.tif')).toBe('hook')

  await press(page, 'Split into 2 objects')
  await eventually(() => labelOf(page, 'two.tif #1')).toBe('cross')
  await press(page, 'new/two.tif #2')
  await eventually(() => page.getByRole('combobox', { name: 'Object' }).inputValue()).toBe('2: hook')
})

test('a file is known by its content, a mended file replaces its failure, and rows can be removed', async () => {
  const files = {
    'x/a.png': picture(['hook'], 6),
    'x/twin.png': picture(['hook'], 6),
    'x/torn.png': 'x',
    'bad.png': 'y',
  }
  const { page, folder } = await batchOf(visit, files)
  await sees(page, '2 shapes classified')
  await drop(page, `${folder}/x`)
  await sees(page, '2 already in the table')
  await sees(page, '2 files could not be read')
  await drop(page, await folderOf('other', { 'renamed.png': picture(['hook'], 6) }))
  await sees(page, '1 already in the table')
  await drop(page, `${await folderOf('mended', { 'torn.png': picture(['arrow'], 6) })}/torn.png`)
  await sees(page, '3 shapes classified')
  await press(page.getByRole('listitem').filter({ hasText: 'bad.png' }), 'Remove')

  await press(page, 'File')
  await rowOf(page, 'a.png').getByRole('button', { name: 'Remove' }).dblclick({ delay: 100 })
  await sees(page, 'Removed new/x/a.png')
  await rowOf(page, 'twin.png').locator(':focus').waitFor()
  expect((await csvOf(page)).map(({ file }) => file)).toEqual(['new/x/twin.png', 'torn.png'])
  await press(page, 'Undo')
  await rowOf(page, 'a.png').waitFor()
})

test('a row and its lesson change together', async () => {
  const { page } = await batchOf(visit, { 'a.png': picture(['hook'], 8) })
  const row = rowOf(page, 'a.png')
  async function say(action, label) {
    await press(row, action)
    await answerDialog(page, label)
    await eventually(() => labelOf(page, 'a.png')).toBe(`${label} corrected taught`)
  }
  async function libraryHas(text) {
    await openView(page, 'Library')
    await sees(page, text)
    await openView(page, 'Batch')
  }
  await say('Teach this', 'crook')
  await press(page, 'Undo')
  await eventually(() => labelOf(page, 'a.png')).toBe('hook')
  await press(page, 'Redo')
  await eventually(() => labelOf(page, 'a.png')).toBe('crook corrected taught')
  await say('Teach this', 'staff')
  await say('Correct', 'cane')
  await openView(page, 'Library')
  await sees(page, '10 shapes, 4 labels')
  await sees(tile(page, 'new/a.png'), 'cane')

  await openView(page, 'Batch')
  await page.reload()
  await eventually(() => labelOf(page, 'a.png')).toBe('cane corrected taught')
  await press(row, 'Revert')
  await eventually(() => labelOf(page, 'a.png')).toBe('hook')
  await libraryHas('9 shapes, 3 labels')
})

test('splitting and joining a picture drop no correction', async () => {
  const { page } = await batchOf(visit, { 'two.png': picture(['cross', 'hook']) })
  const corrections = async () =>
    (await csvOf(page))
      .filter(({ status }) => status === 'corrected')
      .map(({ label }) => label)
      .sort()
  await press(page, 'Correct')
  await answerDialog(page, 'mine')
  await press(page, 'Split into 2 objects')
  await rowOf(page, '#2').waitFor()
  expect(await corrections()).toEqual(['mine'])
  await press(rowOf(page, '#').filter({ hasNotText: 'mine' }).first(), 'Correct')
  await answerDialog(page, 'other')
  await sees(page, 'other')
  await page.getByRole('checkbox', { name: 'One row for each object' }).click()
  await sees(page, 'Split into 2 objects')
  expect(await corrections()).toEqual(['mine', 'other'])
})

test('listing the objects of a picture from Match neither doubles its rows nor overwrites them', async () => {
  const { page } = await batchOf(visit, { 'other.png': picture(['arrow'], 6) })
  const file = `${await folderOf('loose', { 'two.png': picture(['cross', 'hook']) })}/two.png`
  await sees(page, '1 shape classified')
  await drop(page, file)
  await press(page, 'Split into 2 objects')
  await press(rowOf(page, '#2'), 'Correct')
  await answerDialog(page, 'mine')
  await openView(page, 'Match')
  await page.getByLabel('Drawing area').waitFor()
  await drop(page, file)
  await press(page, 'List all 2 objects')
  await sees(page, '3 shapes classified')
  await openView(page, 'Match')
  await page.getByRole('slider', { name: 'Threshold' }).fill('0.1')
  await page.getByRole('button', { name: 'Reset' }).waitFor()
  await press(page, 'List all 2 objects')
  await sees(page, '5 shapes classified')
  await sees(page, 'mine')
})

test('an unfinished batch says so after a cancel, a switch of library and a reload, and can be finished', async () => {
  const { page } = await batchOf(visit, { 'a.png': picture(['hook'], 6) })
  await sees(page, '1 shape classified')
  const folder = await folderOf('kites', manyKites(40))
  const exporting = page.getByRole('button', { name: 'Export CSV' })
  await stallAt(page, 'kite-20.png')
  await drop(page, folder)
  await sees(page, '23 of 40')
  await press(page, 'Cancel')
  await sees(page, '17 of 41 shapes classified')
  await press(page, 'Continue')
  await sees(page, '7 of 24')
  await switchTo(page, 'Starter')
  await page.evaluate(() => resume())
  await sees(page, 'The library was closed, and 24 shapes are not classified yet')
  await switchTo(page, 'Parts')

  await page.reload()
  await sees(page, '24 shapes are not classified yet')
  expect(await exporting.isDisabled()).toBe(true)
  await drop(page, folder)
  await sees(page, /^\s*41 shapes classified against “Parts”/)
  expect((await csvOf(page)).map(({ file }) => file)).toEqual([
    'new/a.png',
    ...Array.from({ length: 40 }, (_, i) => `kites/kite-${i}.png`),
  ])
})

test('a partial match is marked in its row and in the CSV', async () => {
  const pieces = piecesOf(20)
  const [ring] = pieces[0].shape.rings
  const library = Object.fromEntries(pieces.map(({ shape }, i) => [`piece${i}/a.json`, JSON.stringify(shape)]))
  const cut = JSON.stringify({ strokes: [ring.slice(0, 0.7 * ring.length)] })
  const { page } = await batchOf(visit, { 'cut.json': cut, 'whole.json': library['piece0/a.json'] }, library)
  await eventually(() => labelOf(page, 'cut.json')).toMatch(/partial, \d\d%$/)
  const [part, all] = await csvOf(page)
  expect([part.visible < 1, all.visible]).toEqual([true, '1'])
})

test('each object is measured, in pixels until a scale is set, which later files do not inherit', async () => {
  const plates = (width) => {
    const svg = `<svg width="600" height="300"><path d="M20 20h${width}v100H20zM400 50h200v200H400z"/></svg>`
    return sharp(Buffer.from(svg)).flatten({ background: 'white' }).png().withMetadata({ density: 254 }).toBuffer()
  }
  const { page } = await batchOf(visit, { 'plates.png': plates(200) })
  await press(page, 'Split into 2 objects')
  await rowOf(page, '#2').waitFor()
  await page.getByText('Measures').click()
  await press(page, 'Area')
  const [small, large] = await csvOf(page)
  expect([small.unit, small.at_edge, large.at_edge]).toEqual(['px', 'false', 'true'])
  expect(small.area / 20_000).toBeCloseTo(1, 2)

  await rowOf(page, '#2').getByText('at the edge').waitFor()
  await press(page, 'Set scale')
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /254 dpi/ })
    .click()
  await page.getByRole('dialog').locator('button.primary').click()
  await rowOf(page, '#1').getByRole('cell', { name: 'mm' }).waitFor()
  await drop(page, await folderOf('later', { 'more.png': plates(150) }))
  await sees(page, 'Set scale for the 1 file without')
  await page.reload()
  const rows = await csvOf(page)
  expect(rows.map(({ unit }) => unit)).toEqual(['mm', 'mm', 'px'])
  expect(rows[0].width).toBeCloseTo(10, 1)
})

test('an outline that may be wrong stays doubtful when split, exported or opened, and is named when added', async () => {
  const pages = [await picture(['arrow', 'hook']), await picture(['cross', 'cross'])]
  const stack = await sharp(pages, { join: { animated: true } })
    .tiff()
    .toBuffer()
  const { page, folder } = await batchOf(visit, { 'pages.tif': stack })
  await sees(rowOf(page, 'pages.tif'), /first/)
  expect(JSON.parse(String(await downloaded(page, 'Export JSON')))[0].outlineDoubt).toMatch(/first/)
  await page.setViewportSize({ width: 320, height: 568 })
  const { x, width } = await rowOf(page, 'pages.tif').getByRole('button', { name: 'Remove' }).boundingBox()
  expect(x + width).toBeLessThan(310)

  await press(page, 'Split into 2 objects')
  await rowOf(page, '#2').waitFor()
  await page.reload()
  await rowOf(page, /first/).getByTitle('See how it was matched').first().click()
  await page.getByRole('region', { name: 'Answer' }).waitFor()
  await sees(page, 'the outline may be wrong')
  await openView(page, 'Library')
  await addToLibrary(page, folder)
  await sees(page, '1 outline may be wrong')
})
