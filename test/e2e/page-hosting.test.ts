import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { BUILT_PAGE, draw, serve, STAR } from './site.ts'
import { answerOf, eventually, folderOf, openView, sees, useSite } from './visitor.ts'

const visit = useSite()

async function hostCopy() {
  const folder = await folderOf('site', { '.keep': '' })
  cpSync(BUILT_PAGE, folder, { recursive: true })
  const host = await serve(folder)
  onTestFinished(host.close)
  return { folder, ...host }
}

test('after one visit it works offline, and a new release replaces the stored one', async () => {
  const { folder, url, close } = await hostCopy()
  const page = await visit('', { url, serviceWorkers: 'allow' })
  const cacheNames = () => page.evaluate(() => caches.keys())
  await eventually(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated')
  const [old] = await cacheNames()

  const edit = (name, from, to) =>
    writeFileSync(`${folder}/${name}`, readFileSync(`${folder}/${name}`, 'utf8').replace(from, to))
  edit('index.html', '<body>', '<body data-release="next">')
  edit('service-worker.js', /"id":"\w+"/, '"id":"next"')
  await page.reload()
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()))
  await eventually(cacheNames).toEqual([old.replace(/\w+$/, 'next')])

  close()
  await page.reload()
  expect(await page.locator('body').getAttribute('data-release')).toBe('next')
  await eventually(() => answerOf(page)).toBe('fish')
  await draw(page, STAR)
  await eventually(() => answerOf(page)).toBe('star')
  await openView(page, 'Library')
  await sees(page, 'Check my library')
})
