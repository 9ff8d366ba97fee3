import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { createMatcher } from '../../src/index.ts'
import { BUILT_PAGE, draw, serve, STAR } from './site.ts'
import { answerOf, eventually, folderOf, openView, picture, sees, useSite } from './visitor.ts'

const visit = useSite()

async function hostCopy(files = {}) {
  const folder = await folderOf('site', { '.keep': '', ...files })
  cpSync(BUILT_PAGE, folder, { recursive: true, force: false })
  const host = await serve(folder)
  onTestFinished(host.close)
  return { folder, ...host }
}

test('libraries.json puts a library of one’s own on the page', async () => {
  const matcher = await createMatcher()
  await matcher.add([{ id: 'hook', label: 'hook', shape: await picture(['hook']) }])
  const library = await matcher.save()
  await matcher.dispose()
  const { url } = await hostCopy({
    'parts.shapevote': library,
    'libraries.json': '[{"name":"Parts","url":"parts.shapevote"}]',
  })
  const page = await visit('', { url })
  await eventually(() => answerOf(page)).toBe('hook')
})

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
