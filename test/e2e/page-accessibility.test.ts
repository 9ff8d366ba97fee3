import { test } from 'vitest'
import { expectNoFindings } from './axe.ts'
import { matchesOf } from './site.ts'
import { drop, examples, folderOf, makeLibrary, openView, picture, press, sees, useSite } from './visitor.ts'

const visit = useSite()

test('axe finds nothing in any view, light or dark', async () => {
  const page = await visit()
  await matchesOf(page).first().waitFor()
  await expectNoFindings(page)

  const folder = await folderOf('unknowns', { 'two.png': picture(['hook', 'cross']), 'torn.png': 'x' })
  await drop(page, `${folder}/two.png`)
  await sees(page, 'List all 2 objects')
  await page.getByRole('radio', { name: 'SKS' }).click()
  await expectNoFindings(page)
  await page.getByRole('radio', { name: 'Cascade' }).click()
  await press(page, 'Teach this')
  await expectNoFindings(page)
  await press(page, 'Cancel')

  await openView(page, 'Library')
  await sees(page, 'Check my library')
  await makeLibrary(page, { ...examples(), 'arrow/misfiled.png': picture(['cross']) })
  await press(page, 'Check my library')
  await sees(page, 'Likely mislabels')
  await expectNoFindings(page)

  await openView(page, 'Batch')
  await sees(page, 'Drop the shapes to classify')
  await drop(page, folder)
  await sees(page, '1 shape classified')
  await expectNoFindings(page)

  await openView(page, 'Trace')
  await sees(page, 'The outline closes')
  await expectNoFindings(page)

  await openView(page, 'Speed')
  await press(page, 'Time the CPU')
  await sees(page, 'Time for one query')
  await press(page, 'Cancel')
  await expectNoFindings(page)
})
