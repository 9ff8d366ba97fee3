// What the tests of libraries, Batch, tabs and storage share.
import { readFileSync } from 'node:fs'
import Papa from 'papaparse'
import sharp from 'sharp'
import { answerDialog, downloaded, drop, folderOf, makeLibrary, openView, press, sees } from './visitor.ts'

export const tile = (page, id) => page.locator(`.tile[title="${id}"]`)
export const rowOf = (page, name) => page.getByRole('row').filter({ hasText: name })
export const labelOf = async (page, name) => (await rowOf(page, name).getByRole('cell').nth(1).innerText()).trim()
const libraryList = (page) => page.getByRole('combobox', { name: 'Library' })
const BUILT_IN = JSON.parse(readFileSync('public/libraries.json', 'utf8')).map(({ name }) => name)

/** The user's own. */
export const librariesOf = async (page) =>
  (await libraryList(page).locator('option').allTextContents()).filter((name) => !BUILT_IN.includes(name))

export async function switchTo(page, name) {
  await libraryList(page).selectOption(name)
}

export async function addToLibrary(page, path) {
  await drop(page, path)
  await press(page.getByRole('dialog'), 'Add')
}

export async function relabel(page, id, label) {
  if ((await tile(page, id).getAttribute('aria-pressed')) !== 'true') await tile(page, id).click()
  await press(page, 'Relabel')
  await answerDialog(page, label)
}

/** The Batch table of these files, against the library "Parts". */
export async function batchOf(visit, files, library?) {
  const page = await visit('#library')
  await makeLibrary(page, library)
  await openView(page, 'Batch')
  await sees(page, 'Drop the shapes to classify')
  const folder = await folderOf('new', files)
  await drop(page, folder)
  return { page, folder }
}

export const csvOf = async (page) =>
  Papa.parse<Record<string, string>>((await downloaded(page, 'Export CSV')).toString().trim(), { header: true }).data

export async function anotherTab(page) {
  const tab = await page.context().newPage()
  await tab.goto(page.url())
  return tab
}

/** Small pictures, no two alike. */
export function manyKites(count) {
  const kite = (i) => `<svg width="64" height="64"><path d="M32 2 ${44 + (i % 18)} ${10 + i / 9} 32 62 8 20z"/></svg>`
  const png = (i) =>
    sharp(Buffer.from(kite(i)))
      .flatten({ background: 'white' })
      .png()
      .toBuffer()
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`kite-${i}.png`, png(i)]))
}

/** Holds up the reading of one file until the page calls `resume()`, so that work is sure to be under way. */
export const stallAt = (page, name) =>
  page.evaluate((name) => {
    const { arrayBuffer } = File.prototype
    const resumed = new Promise((resolve) => (window.resume = resolve))
    File.prototype.arrayBuffer = async function () {
      if (this.name === name) await resumed
      return arrayBuffer.call(this)
    }
  }, name)
