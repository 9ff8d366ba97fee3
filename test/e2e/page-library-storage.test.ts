import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { star } from '../engine/shapes.ts'
import { addToLibrary, csvOf, labelOf, librariesOf, manyKites, rowOf, switchTo, tile } from './page-library-steps.ts'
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

async function visitWith(hash, script, options?) {
  const page = await visit('icon.svg', options)
  await page.addInitScript(script)
  await page.goto(new URL(`./${hash}`, page.url()).href)
  return page
}

/**
 * All that the page of version 0.1.0 had stored after: a lesson to Starter; "Parts" made from `examples()`; "Fittings"
 * imported from its export, with a removal undone, a removal and a new label; and a Batch table with corrections.
 */
const FIRST_LAYOUT = gunzipSync(readFileSync('test/e2e/fixtures/page-storage-1.json.gz')).toString()

async function restore(json) {
  const revive = (_, value) => {
    if (!value?.type || !value.values) return value
    return value.type === 'Blob' ? new Blob([new Uint8Array(value.values)]) : new window[value.type](value.values)
  }
  const stored = JSON.parse(json, revive)
  Object.assign(localStorage, stored.localStorage)
  for (const { name, version, stores } of stored.databases) {
    const request = indexedDB.open(name, version)
    request.onupgradeneeded = () => {
      for (const [storeName, records] of Object.entries(stores)) {
        const store = request.result.createObjectStore(storeName)
        for (const [key, value] of records) store.put(value, key)
      }
    }
    await new Promise((resolve) => (request.onsuccess = resolve))
    request.result.close()
  }
}

test('libraries and a Batch table in the first layout open whole, and can be worked on', async () => {
  const page = await visit('icon.svg')
  await page.evaluate(restore, FIRST_LAYOUT)
  await page.goto(new URL('./#library', page.url()).href)
  await sees(page, '8 shapes, 4 labels')
  expect(await librariesOf(page)).toEqual(['Fittings', 'Parts'])
  const matcher = await createMatcher({ library: await downloaded(page, 'Export') })
  expect((await matcher.list()).map(({ id, label }) => `${id} ${label}`).sort()).toEqual([
    'arrow/0.png arrow',
    'arrow/1.png arrow',
    'arrow/2.png arrow',
    'cross/0.png cross',
    'cross/2.png cross',
    'hook/0.png hook',
    'hook/1.png hook',
    'hook/2.png crochet é',
  ])
  expect((await matcher.match(await picture(['cross'], 7))).matches[0].label).toBe('cross')
  await matcher.dispose()
  await switchTo(page, 'Starter')
  await page.getByRole('heading', { name: 'Starter' }).waitFor()
  await eventually(async () => {
    await page.getByRole('searchbox').fill('my cog')
    return tile(page, 'first/cog.json').count()
  }).toBe(1)
  await switchTo(page, 'Parts')
  await sees(page, '9 shapes, 3 labels')
  await addToLibrary(page, await folderOf('Parts', examples()))
  await sees(page, 'Nothing new to add. 9 already')

  await openView(page, 'Batch')
  await sees(page, '6 shapes classified against “Starter” and “Fittings”')
  await sees(page, 'Skipped 1 file')
  expect(
    (await csvOf(page)).map(({ file, object, label, status, score }) => [file, object, label, status, score].join()),
  ).toEqual([
    'first/cog.json,,my cog,corrected,0.3737',
    'new/a.png,,hook,confident,1',
    'new/b.png,,dart,corrected,1',
    'new/odd.json,,cross,confirmed,0.2319',
    'new/two.png,1,cross,confident,1',
    'new/two.png,2,left hook,corrected,1',
    'new/torn.png,,,failed,',
  ])
  await drop(
    page,
    await folderOf('new', {
      'a.png': picture(['none', 'cross']),
      'b.png': picture(['arrow'], 7),
      'torn.png': picture(['cross'], 7),
    }),
  )
  await press(page, 'Classify again')
  await sees(page, '8 shapes classified against “Parts”,')
  expect(await labelOf(page, 'two.png #2')).toBe('left hook corrected')
  expect(await page.getByText('could not be read').count()).toBe(0)
})

test.each([true, false])('the first write of any kind asks for persistence (granted: %s)', async (isGranted) => {
  const page = await visitWith(
    '#batch',
    `window.asked = 0
    navigator.storage.persisted = async () => false
    navigator.storage.persist = async () => ++asked && ${isGranted}`,
  )
  await sees(page, 'Drop the shapes')
  expect(await page.evaluate('asked')).toBe(0)
  await drop(page, await folderOf('new', { 'a.json': JSON.stringify(star(5, 0.4)) }))
  await sees(page, '1 shape classified')
  expect(await page.evaluate('asked')).toBe(1)
  expect(await page.getByText('has not promised to keep your work').count()).toBe(Number(!isGranted))
})

test('a library is stored where IndexedDB refuses a Blob, as in a private tab of Safari', async () => {
  const page = await visitWith('#library', () => {
    const { put } = IDBObjectStore.prototype
    IDBObjectStore.prototype.put = function (value, key) {
      if (value instanceof Blob) throw new DOMException('Error preparing Blob/File data', 'UnknownError')
      return put.call(this, value, key)
    }
  })
  await makeLibrary(page)
  const folder = await folderOf('saved', { 'copy.shapevote': await downloaded(page, 'Export') })
  await pick(page, 'Import', `${folder}/copy.shapevote`)
  await sees(page, 'Imported')
  await page.reload()
  await page.getByRole('heading', { name: 'copy' }).waitFor()
  await sees(page, '9 shapes, 3 labels')
})

test('Batch works while its database will not open, and stores everything once it does', async () => {
  const page = await visitWith('#batch', () => {
    const { open } = IDBFactory.prototype
    IDBFactory.prototype.open = function (name, version) {
      if (!sessionStorage.isMended) throw new DOMException('Connection lost', 'UnknownError')
      return open.call(this, name, version)
    }
  })
  await drop(page, await folderOf('new', { 'a.png': picture(['hook']), 'b.png': picture(['arrow']) }))
  await sees(page, '2 shapes classified')
  await sees(page, 'The browser would not store this table')
  await page.evaluate(() => (sessionStorage.isMended = true))
  await press(rowOf(page, 'a.png'), 'Correct')
  await answerDialog(page, 'mine')
  await page.getByText('The browser would not store this table').waitFor({ state: 'detached' })
  await page.reload()
  await sees(page, /^\s*2 shapes classified/)
  expect(await labelOf(page, 'a.png')).toMatch(/^mine corrected/)
})

test.each([
  [true, 2],
  [false, 8],
])('on a phone (%s), %i files are read at once', async (isMobile, most) => {
  const countReads = () => {
    const { arrayBuffer } = File.prototype
    window.reads = 0
    File.prototype.arrayBuffer = function () {
      return this.name.startsWith('kite') ? new Promise(() => window.reads++) : arrayBuffer.call(this)
    }
    Object.defineProperty(navigator, 'deviceMemory', { value: 8 })
  }
  const page = await visitWith('#batch', countReads, { isMobile, hasTouch: isMobile })
  await drop(page, await folderOf('kites', manyKites(12)))
  await sees(page, '0 of 12')
  await eventually(() => page.evaluate('reads')).toBeGreaterThan(0)
  expect(await page.evaluate('reads')).toBe(most)
})
