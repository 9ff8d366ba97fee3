import { strFromU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { describeLabelSource } from '../../src/files.ts'
import { createMatcher } from '../../src/index.ts'
import { star } from '../engine/shapes.ts'
import { addToLibrary, csvOf, librariesOf, manyKites, stallAt, switchTo, tile } from './page-library-steps.ts'
import {
  answerDialog,
  downloaded,
  drop,
  eventually,
  examples,
  folderOf,
  makeLibrary,
  openView,
  OUTLINES,
  pick,
  picture,
  press,
  sees,
  useSite,
} from './visitor.ts'

const visit = useSite()

test('build a library, check it, classify a folder, correct it and take the results away', async () => {
  const page = await visit('#library')
  const strays = { '.DS_Store': 'x', 'notes.txt': 'Collected in May', 'hook/torn.png': 'x' }
  await makeLibrary(page, { ...examples(), ...strays, 'arrow/misfiled.png': picture(['cross'], 3) })
  await sees(page, '10 shapes, 3 labels')
  await sees(page, 'Skipped 2 files')
  await sees(page, 'Parts/hook/torn.png')

  await press(page, 'Check my library')
  await press(page.getByRole('listitem').filter({ hasText: 'arrow/misfiled.png' }), 'Relabel')
  await answerDialog(page, 'cross')
  await sees(page, 'Relabelled 1 shape')
  await press(page, 'Check my library')
  await sees(page, '10 of 10')
  await sees(page, 'How far to trust the confidence')

  await openView(page, 'Match')
  // With only three labels the list is filled up with further examples, and still runs from best to worst.
  await eventually(() => page.locator('.matches .score').count()).toBe(5)
  const scores = await page.locator('.matches .score').allTextContents()
  expect(scores).toEqual(scores.toSorted().toReversed())
  const unknowns = { 'a.png': picture(['hook'], 6), 'b.png': picture(['arrow'], 7), 'c.png': picture(['none']) }
  await drop(page, await folderOf('unknowns', unknowns))
  await sees(page, '2 shapes classified')
  await sees(page, 'unknowns/c.png')
  await press(page, 'File')
  await press(page.getByRole('row').last(), 'Correct')
  await answerDialog(page, '=1+1')
  await sees(page, 'corrected')

  const rows = (await downloaded(page, 'Export CSV'))
    .toString()
    .trim()
    .split('\r\n')
    .map((line) => line.split(','))
  expect(rows.slice(1).map(([file, , label, status, nearest]) => [file, label, status, nearest])).toEqual([
    ['unknowns/a.png', 'hook', 'confident', 'hook'],
    ['unknowns/b.png', "'=1+1", 'corrected', 'arrow'],
    ['unknowns/c.png', '', 'failed', ''],
  ])
  expect(JSON.parse(await downloaded(page, 'Export JSON'))[2].error.code).toBe('blank-picture')
  expect(strFromU8(unzipSync(await downloaded(page, 'Export outlines'))['svg/unknowns/a.svg'])).toContain('<path')

  await openView(page, 'Library')
  const matcher = await createMatcher({ library: await downloaded(page, 'Export') })
  expect(await matcher.list()).toContainEqual({ id: 'arrow/misfiled.png', label: 'cross' })
  await matcher.dispose()
})

test('files dropped while a view is still loading go to that view, not into the library', async () => {
  const page = await visit('#library')
  await makeLibrary(page)
  const request = new Promise((resolve) => page.route('**/batch-view*.js', resolve))
  await openView(page, 'Batch')
  await drop(page, await folderOf('unknowns', { 'a.png': picture(['hook'], 6) }))
  await (await request).continue()
  await sees(page, '1 shape classified')
  await openView(page, 'Library')
  await sees(page, '9 shapes, 3 labels')
})

test('search, remove, undo, rename, export, delete and import', async () => {
  const page = await visit('#library')
  await makeLibrary(page)
  await page.getByRole('searchbox').fill('HOOK')
  await press(page, 'Select all')
  await press(page, 'Remove')
  await sees(page, '6 shapes, 2 labels')
  await press(page, 'Undo')
  await sees(page, '9 shapes, 3 labels')
  await press(page, 'Rename')
  await answerDialog(page, 'Fittings')
  await eventually(() => librariesOf(page)).toContain('Fittings')

  const file = await downloaded(page, 'Export')
  await press(page, 'Delete')
  await press(page.getByRole('dialog'), 'Delete')
  await eventually(() => librariesOf(page)).not.toContain('Fittings')

  const folder = await folderOf('saved', { 'cut.shapevote': file.subarray(0, -9), 'whole.shapevote': file })
  await pick(page, 'Import', `${folder}/cut.shapevote`)
  await eventually(() => page.getByRole('alert').textContent()).toContain('cut.shapevote: ')
  await pick(page, 'Import', `${folder}/whole.shapevote`)
  await sees(page, '9 shapes, 3 labels')
  expect(await librariesOf(page)).toEqual(['whole'])
})

test('a file is known by its content, whatever way it comes, but another shape under a known name is added', async () => {
  const page = await visit('#library')
  await makeLibrary(page)
  const zip = zipSync({ 'arrow/0.png': await picture(['arrow']), 'hook/0.png': await picture(['cross'], 8) })
  await addToLibrary(page, `${await folderOf('more', { 'more.zip': zip })}/more.zip`)
  await sees(page, 'Added 1 shape with 1 label. 1 already in the library.')
  await tile(page, 'hook/0.png (2)').waitFor()
  await addToLibrary(
    page,
    await folderOf('cross', { '1.png': picture(['cross'], 1), 'copy.png': picture(['hook'], 2) }),
  )
  await sees(page, 'Nothing new to add. 2 already in the library.')
  await page.getByText('2 shapes already here').click()
  await sees(page, 'cross/copy.png is here as hook/2.png, labelled “hook”')
  await sees(page, '10 shapes, 3 labels')
})

test('labels are shown, and their source chosen, before anything is saved', async () => {
  const page = await visit('#library')
  const files = { 'M6.png': picture(['hook']), 'M8.png': picture(['hook'], 1), 'M10.png': picture(['hook'], 2) }
  const folder = await folderOf('bolts', { ...files, 'plan.dwg': 'AC1032' })
  const dialog = page.getByRole('dialog')
  await drop(page, folder)
  await press(dialog, 'Cancel')
  expect(await librariesOf(page)).toEqual([])

  await drop(page, folder)
  await dialog.getByRole('combobox', { name: 'Labels from' }).selectOption(describeLabelSource('name'))
  await sees(dialog, '3 shapes with 1 label')
  await dialog.locator('.failures').first().waitFor()
  await dialog.getByRole('combobox', { name: 'Labels from' }).selectOption(describeLabelSource('whole-name'))
  await sees(dialog, '3 shapes with 3 labels')
  await press(dialog, 'Create')
  await eventually(() => page.locator('.tile .label').allInnerTexts()).toEqual(['M6', 'M8', 'M10'])
  await sees(page, 'bolts/plan.dwg')
})

test('a file of many specimens gives as many shapes, in a library and in Batch', async () => {
  const page = await visit('#library')
  const lines = Object.entries(OUTLINES).flatMap(([name, points], i) =>
    points.split(' ').map((point) => `s${i},${name},${point}`),
  )
  const file = `${await folderOf('lab', { 'all.csv': ['specimen,species,x,y', ...lines].join('\n') })}/all.csv`
  await drop(page, file)
  await press(page.getByRole('dialog'), 'Create')
  await eventually(() => page.locator('.tile .label').allInnerTexts()).toEqual(Object.keys(OUTLINES))
  await openView(page, 'Batch')
  await sees(page, 'Drop the shapes')
  await drop(page, file)
  await sees(page, '3 shapes classified')
  expect((await csvOf(page)).map(({ id, nearest_label }) => `${id} ${nearest_label}`)).toEqual([
    'all.csv#s0 arrow',
    'all.csv#s1 cross',
    'all.csv#s2 hook',
  ])
})

test('undo names its step, acts once on a double-click, and can be redone', async () => {
  const page = await visit('#library')
  await makeLibrary(page)
  await tile(page, 'cross/1.png').click()
  await page.getByRole('button', { name: 'Remove' }).dblclick()
  await sees(page, '8 shapes')
  await eventually(() => page.locator(':focus').getAttribute('title')).toBe('cross/2.png')
  await page.getByRole('button', { name: 'Undo removing 1 shape' }).dblclick({ delay: 100 })
  await sees(page, 'Undid removing 1 shape.')
  await press(page, 'Undo adding 9 shapes')
  await sees(page, '0 shapes')
  await press(page, 'Redo adding 9 shapes')
  await sees(page, '9 shapes, 3 labels')
  await page.keyboard.press('Control+Shift+Z')
  await sees(page, '8 shapes, 3 labels')
  await page.reload()
  await sees(page, '8 shapes, 3 labels')
  await addToLibrary(page, await folderOf('again', examples()))
  await sees(page, 'Added 1 shape with 1 label. 8 already in the library.')
})

test('all copies of a shape are shown with their labels, and any can go', async () => {
  const page = await visit('#library')
  await makeLibrary(page, {
    'arrow/a.png': picture(['hook']),
    'hook/b.png': picture(['hook']),
    'hook/d.png': picture(['hook']),
    'arrow/c.png': picture(['arrow']),
  })
  await press(page, 'Check my library')
  const pair = page.getByRole('group', { name: 'Duplicates' }).getByRole('listitem')
  await eventually(() => pair.locator('strong').allInnerTexts()).toEqual(['arrow', 'hook', 'hook'])
  await pair.getByTitle('Remove arrow/a.png').dblclick({ delay: 100 })
  await eventually(() => pair.locator('strong').allInnerTexts()).toEqual(['hook', 'hook'])
  await pair.getByTitle('Remove hook/d.png').click()
  await sees(page.getByRole('group', { name: 'Duplicates' }), 'All dealt with')
  await eventually(() => page.locator(':focus').getAttribute('aria-label')).toBe('Duplicates')
  await tile(page, 'hook/b.png').waitFor()
  await press(page, 'Undo removing 1 shape')
  await pair.waitFor()
})

test('duplicates past the first fifty come up as others are dealt with', async () => {
  const page = await visit('#library')
  const kinds = Array.from({ length: 52 }, (_, i) =>
    JSON.stringify(star(3 + (i % 13), 0.2 + 0.15 * Math.floor(i / 13))),
  )
  const copies = kinds.flatMap((json, i) =>
    ['kept', 'spare'].map((name) => [`kind${i}/${name}${i < 50 ? '' : '-late'}.json`, json]),
  )
  await makeLibrary(page, Object.fromEntries(copies))
  await press(page, 'Check my library')
  await sees(page, 'the first 50 of 52')
  await page.getByRole('searchbox').fill('spare.json')
  await press(page, 'Select all')
  await press(page.locator('shape-gallery'), 'Remove')
  await eventually(() => page.getByRole('group', { name: 'Duplicates' }).getByRole('listitem').count()).toBe(2)
})

test('the gallery shows where long names differ', async () => {
  const page = await visit('#library', { viewport: { width: 360, height: 640 } })
  await makeLibrary(page, {
    'Quercus_Palustris/a.png': picture(['hook']),
    'Quercus_Phillyraeoides/b.png': picture(['arrow']),
  })
  await eventually(() => page.locator('.tile .label').count()).toBe(2)
  const isCut = (labels) =>
    labels.some((label) => label.scrollWidth > label.clientWidth || label.scrollHeight > label.clientHeight + 1)
  expect(await page.locator('.tile .label').evaluateAll(isCut)).toBe(false)
})

test('a switch of library ends an import or a check in plain words', async () => {
  const page = await visit('#library')
  await makeLibrary(page)
  await stallAt(page, 'kite-20.png')
  await addToLibrary(page, await folderOf('kites', manyKites(30)))
  await sees(page, '23 of 30')
  await switchTo(page, 'Starter')
  await page.evaluate(() => resume())
  await sees(page, 'Adding files stopped when its library was closed. Nothing was added.')
  await switchTo(page, 'Icons')
  await press(page, 'Check my library')
  await switchTo(page, 'Parts')
  await sees(page, 'Checking stopped when its library was closed.')
  await sees(page, '9 shapes, 3 labels')
  expect(await page.getByRole('alert').innerText()).toBe('')
})

/** Enough shapes for a progress bar, and for the page to write a new snapshot. */
const kite = (i) => ['0,0', `50,${20 + i / 9}`, '0,200', '-50,30'].map((point) => `k${i},kite,${point}`)
const KITE_TABLE = {
  'kites.csv': ['specimen,label,x,y', ...Array.from({ length: 320 }, (_, i) => kite(i)).flat()].join('\n'),
}

test('a tab closed in mid-import leaves the library as it was; a finished import survives', async () => {
  const first = await visit('#library')
  await makeLibrary(first)
  await stallAt(first, 'kite-20.png')
  await addToLibrary(first, await folderOf('kites', manyKites(30)))
  await sees(first, '23 of 30')
  const [second, url] = [await first.context().newPage(), first.url()]
  await first.close()
  await second.goto(url)
  await sees(second, '9 shapes, 3 labels')

  await addToLibrary(second, await folderOf('table', KITE_TABLE))
  await sees(second, 'Added 320 shapes')
  await tile(second, 'arrow/0.png').click()
  await press(second, 'Remove')
  await sees(second, 'Removed 1 shape')
  await second.reload()
  await sees(second, '328 shapes, 4 labels')
  expect(await second.locator('.tile').count()).toBeLessThan(200)
})

test('a large change shows its progress, and nothing else can be removed or undone meanwhile', async () => {
  const page = await visit('#library')
  await makeLibrary(page, KITE_TABLE)
  await press(page, 'Select all')
  // The change waits for the database, as long as this transaction keeps asking.
  await page.evaluate(() => {
    indexedDB.open('shapevote').onsuccess = ({ target }) => {
      const store = target.result.transaction('changes').objectStore('changes')
      const hold = () => window.isReleased || (store.count().onsuccess = hold)
      hold()
    }
  })
  await press(page, 'Remove')
  await page.getByRole('progressbar', { name: 'Updating the library' }).waitFor()
  for (const name of ['Remove', 'Undo adding 320 shapes'])
    expect(await page.getByRole('button', { name, exact: true }).isDisabled()).toBe(true)
  await page.evaluate(() => (window.isReleased = true))
  await sees(page, '0 shapes, 0 labels')
  await press(page, 'Undo removing 320 shapes')
  await sees(page, '320 shapes, 1 label')
  await page.getByRole('progressbar').waitFor({ state: 'detached' })
})

test('a full quota gets a clear message and leaves the library whole', async () => {
  const page = await visit('#library')
  const session = await page.context().newCDPSession(page)
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(page.url()).origin, quotaSize: 400_000 })
  await makeLibrary(page)
  const ring = (phase) => Array.from({ length: 20_000 }, (_, i) => [Math.cos(phase + i / 3184), Math.sin(i / 3184)])
  const big = Object.fromEntries(
    [0.1, 0.4, 0.7].map((phase) => [`${phase}.json`, JSON.stringify({ points: ring(phase) })]),
  )
  await addToLibrary(page, await folderOf('big', big))
  await eventually(() => page.getByRole('alert').textContent()).toContain('storage is full')
  await sees(page, '9 shapes, 3 labels')
  await page.reload()
  await sees(page, '9 shapes, 3 labels')
})
