import sharp from 'sharp'
import { expect, test } from 'vitest'
import { star } from '../engine/shapes.ts'
import {
  answerDialog,
  answerOf,
  drop,
  eventually,
  folderOf,
  makeLibrary,
  openView,
  picture,
  press,
  sees,
  useSite,
} from './visitor.ts'

const visit = useSite()
const rowOf = (page, name) => page.getByRole('row').filter({ hasText: name })
const labelOf = async (page, name) => (await rowOf(page, name).getByRole('cell').nth(1).innerText()).trim()

async function batchOf(files) {
  const page = await visit('#library')
  await makeLibrary(page)
  await openView(page, 'Batch')
  await sees(page, 'Drop the shapes to classify')
  const folder = await folderOf('new', files)
  await drop(page, folder)
  return { page, folder }
}

test('the table and its corrections outlast a reload, and the same files are not listed twice', async () => {
  const files = { 'é 1.png': picture(['hook'], 6), 'odd.json': JSON.stringify(star(12, 0.4)), 'torn.png': 'x' }
  const { page, folder } = await batchOf(files)
  await eventually(() => labelOf(page, 'odd.json')).toMatch(/^\w+\? unknown$/)
  await press(rowOf(page, 'odd.json'), 'Accept')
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
  await page.reload()
  await drop(page, await folderOf('last', { 'a.png': picture(['arrow'], 6) }))
  await sees(page, '1 shape classified')
})

test('an outline corrected in Match goes back to its row, and a picture splits into its objects', async () => {
  const { page } = await batchOf({
    'two.tif': sharp(await picture(['cross', 'hook']))
      .tiff()
      .toBuffer(),
  })
  await press(page, 'new/two.tif')
  await page.locator('.drawing-area image').waitFor()
  await page.getByRole('combobox', { name: 'Object' }).selectOption({ label: '2: hook' })
  await eventually(() => answerOf(page)).toBe('hook')
  await press(page, 'Use this outline in Batch')
  await eventually(() => labelOf(page, 'two.tif')).toBe('hook')

  await press(page, 'Split into 2 objects')
  await eventually(() => labelOf(page, 'two.tif #1')).toBe('cross')
  await press(page, 'new/two.tif #2')
  await eventually(() => page.getByRole('combobox', { name: 'Object' }).inputValue()).toBe('2: hook')
})
