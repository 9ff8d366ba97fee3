import { strFromU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import {
  answerDialog,
  downloaded,
  drop,
  eventually,
  examples,
  folderOf,
  makeLibrary,
  openView,
  pick,
  picture,
  press,
  sees,
  useSite,
} from './visitor.ts'

const visit = useSite()
const tile = (page, id) => page.locator(`.tile[title="${id}"]`)
const librariesOf = (page) => page.getByRole('combobox', { name: 'Library' }).locator('option').allTextContents()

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
  expect(await librariesOf(page)).toEqual(['Starter', 'Icons', 'whole'])
})

test('the same files are not added twice, but another shape under a known name is', async () => {
  const page = await visit('#library')
  await makeLibrary(page)
  const zip = zipSync({ 'arrow/0.png': await picture(['arrow']), 'hook/0.png': await picture(['cross']) })
  await drop(page, `${await folderOf('more', { 'more.zip': zip })}/more.zip`)
  await sees(page, 'Added 1 shape with 1 label. 1 already in the library.')
  await tile(page, 'hook/0.png (2)').waitFor()
})

test('two tabs that change a library at once both keep their changes', async () => {
  const first = await visit('#library')
  await makeLibrary(first)
  const second = await first.context().newPage()
  await second.goto(first.url())
  await tile(first, 'arrow/0.png').click()
  await tile(second, 'hook/0.png').click()
  await Promise.all([press(first, 'Remove'), press(second, 'Remove')])
  for (const page of [first, second]) await sees(page, '7 shapes, 3 labels')
  await second.reload()
  await sees(second, '7 shapes, 3 labels')
})

/** Enough outline files to take a while, and for the page to write a new snapshot. */
const manyKites = (count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, i) => [
      `kite-${i}.json`,
      `{"points":[[0,0],[50,${20 + i / 9}],[0,200],[-50,30]]}`,
    ]),
  )

/** Holds up the reading of one file until the page calls `resume()`, so that a job is sure to be under way. */
const stallAt = (page, name) =>
  page.evaluate((name) => {
    const { arrayBuffer } = File.prototype
    const resumed = new Promise((resolve) => (window.resume = resolve))
    File.prototype.arrayBuffer = async function () {
      if (this.name === name) await resumed
      return arrayBuffer.call(this)
    }
  }, name)

test('a cancelled batch keeps the rows that were done', async () => {
  const page = await visit('#batch')
  await stallAt(page, 'kite-20.json')
  await drop(page, await folderOf('kites', manyKites(40)))
  await sees(page, '23 of 40')
  await press(page, 'Cancel')
  await page.evaluate(() => resume())
  await page.getByRole('progressbar').waitFor({ state: 'detached' })
  await sees(page, '16 shapes classified')
})

test('a tab closed in mid-import leaves the library as it was; a finished import survives', async () => {
  const first = await visit('#library')
  await makeLibrary(first)
  const kites = await folderOf('kites', manyKites(320))
  await stallAt(first, 'kite-100.json')
  await drop(first, kites)
  await sees(first, '103 of 320')
  const [second, url] = [await first.context().newPage(), first.url()]
  await first.close()
  await second.goto(url)
  await sees(second, '9 shapes, 3 labels')

  await drop(second, kites)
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
  await makeLibrary(page, manyKites(320))
  await press(page, 'Select all')
  // The change waits for the database, as long as this transaction keeps asking.
  await page.evaluate(() => {
    indexedDB.open('shapevote').onsuccess = ({ target }) => {
      const store = target.result.transaction('changes', 'readwrite').objectStore('changes')
      const hold = () => window.isReleased || (store.count().onsuccess = hold)
      hold()
    }
  })
  await press(page, 'Remove')
  await page.getByRole('progressbar', { name: 'Updating the library' }).waitFor()
  for (const name of ['Remove', 'Undo last change'])
    expect(await page.getByRole('button', { name, exact: true }).isDisabled()).toBe(true)
  await page.evaluate(() => (window.isReleased = true))
  await sees(page, '0 shapes, 0 labels')
  await press(page, 'Undo last change')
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
  await drop(page, await folderOf('big', big))
  await eventually(() => page.getByRole('alert').textContent()).toContain('storage is full')
  await sees(page, '9 shapes, 3 labels')
  await page.reload()
  await sees(page, '9 shapes, 3 labels')
})
