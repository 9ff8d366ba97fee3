// The page's work on a folder of labelled pictures, in seconds of the whole browser's CPU time and of the clock.
//   node scripts/run.js test/bench/page-library.ts FOLDER
import { resolve } from 'node:path'
import { launch, matchesOf, serve } from '../e2e/site.ts'

const [browser, site] = await Promise.all([launch(), serve()])
const page = await browser.newPage({ serviceWorkers: 'block' })
page.setDefaultTimeout(300_000)
const system = await browser.newBrowserCDPSession()
const folder = resolve(process.argv.at(-1)!)

const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click()
const sees = (text: RegExp) => page.getByText(text).first().waitFor()
const openView = (name: string) => page.locator(`nav [href="#${name}"]`).click()

async function cpuSeconds() {
  const { processInfo } = await system.send('SystemInfo.getProcessInfo')
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0)
}

async function time(name: string, work: () => Promise<unknown>) {
  const [cpu, start] = [await cpuSeconds(), performance.now()]
  await work()
  const seconds = [(await cpuSeconds()) - cpu, (performance.now() - start) / 1000]
  console.log(name.padEnd(24), ...seconds.map((value) => value.toFixed(2).padStart(7)))
  // Whatever is left for later, such as a snapshot, should not count against the next job.
  await page.waitForTimeout(4000)
}

async function chooseFolder(button: string) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(button)])
  await chooser.setFiles(folder)
}

await page.goto(`${site.url}#library`)
await page.locator('.tile').first().waitFor()
console.log(''.padEnd(24), '    CPU', '  clock')
await time('make a library', async () => {
  await chooseFolder('New from a folder')
  await press('Create')
  await sees(/^Added/)
})
const size = (await page.locator('.heading p').innerText()).trim()
await press('Select all')
await time('remove all', () => press('Remove').then(() => sees(/^Removed/)))
await time('undo that', () => press('Undo').then(() => page.getByText(size).waitFor()))
await time('first match', () => openView('match').then(() => matchesOf(page).first().waitFor()))
await openView('batch')
await time('classify the folder', async () => {
  await chooseFolder('Choose a folder')
  await page.locator('button:enabled', { hasText: 'Export CSV' }).waitFor()
})
await time('export it', () => Promise.all([page.waitForEvent('download'), press('Export CSV')]))
await time('add it to Batch again', async () => {
  await chooseFolder('Add a folder')
  await page.getByRole('progressbar').waitFor()
  await page.getByRole('progressbar').waitFor({ state: 'detached' })
})
await time('measure and export it', async () => {
  await page.getByText('Measures').click()
  await Promise.all([page.waitForEvent('download'), press('Export CSV')])
})
console.log(size)
await browser.close()
site.close()
