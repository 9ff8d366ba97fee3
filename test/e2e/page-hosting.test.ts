import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { BUILT_PAGE, draw, serve, STAR } from './site.ts'
import { answerOf, drop, eventually, folderOf, openView, picture, sees, useSite } from './visitor.ts'

const visit = useSite()

/** A tab on a copy of the site, which the browser has stored. */
async function storedSite() {
  const folder = await folderOf('site', { '.keep': '' })
  cpSync(BUILT_PAGE, folder, { recursive: true })
  const host = await serve(folder)
  onTestFinished(host.close)
  const page = await visit('', { url: host.url, serviceWorkers: 'allow' })
  await eventually(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated')
  return { folder, host, page }
}

/** Replaces the site with a release in which every built file has another name. */
function release(folder) {
  const names = readdirSync(`${folder}/assets`)
  const renamed = (text) => names.reduce((all, name) => all.replaceAll(name, `next-${name}`), text)
  const edit = (name, change) => writeFileSync(`${folder}/${name}`, change(readFileSync(`${folder}/${name}`, 'utf8')))
  for (const name of names) {
    if (name.endsWith('.js')) edit(`assets/${name}`, renamed)
    renameSync(`${folder}/assets/${name}`, `${folder}/assets/next-${name}`)
  }
  edit('index.html', (text) => renamed(text).replace('<body>', '<body data-release="next">'))
  edit('service-worker.js', (text) => renamed(text).replace(/"id":"\w+"/, '"id":"next"'))
}

test('a new release replaces the stored one, but not under a tab that still runs the old', async () => {
  const { folder, host, page: oldTab } = await storedSite()
  release(folder)
  const page = await oldTab.context().newPage()
  await page.goto(host.url)
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready
    await registration.update()
    while (registration.installing || registration.waiting || registration.active.state !== 'activated')
      await new Promise((resolve) => setTimeout(resolve, 50))
  })
  await page.reload()
  await eventually(() => answerOf(page)).toBe('fish')
  const releases = async () => (await page.evaluate(() => caches.keys())).map((name) => name.split(' ').at(-1))
  expect(await releases()).toEqual([expect.anything(), 'next'])

  await drop(oldTab, `${await folderOf('pictures', { 'one.png': picture(['arrow']) })}/one.png`)
  await eventually(() => answerOf(oldTab)).toBe('arrow')
  await openView(oldTab, 'Library')
  await sees(oldTab, 'Check my library')
  await oldTab.close()

  host.close()
  await page.reload()
  expect(await page.locator('body').getAttribute('data-release')).toBe('next')
  await eventually(() => answerOf(page)).toBe('fish')
  await draw(page, STAR)
  await eventually(() => answerOf(page)).toBe('star')
  await eventually(releases).toEqual(['next'])
})

test.each([
  ['answers 503', (response) => response.writeHead(503).end('Down for repairs')],
  ['never answers', () => {}],
  ['stalls in mid-answer', (response) => response.writeHead(200, { 'content-type': 'text/html' }).write('<p>')],
])('the stored page opens where the host %s', async (_, fault) => {
  const { host, page } = await storedSite()
  host.failWith(fault)
  await page.reload()
  await eventually(() => answerOf(page)).toBe('fish')
})
