// What the page's tests share: a fresh visitor for each test, the things that one does, and files to bring.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import sharp from 'sharp'
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest'
import { launch, serve } from './site.ts'

/** `visit` opens the page with empty storage. The test fails on any uncaught error, or any request outside `url` and `elsewhere`. */
export function useSite(flags?) {
  let browser, site
  beforeAll(async () => ([browser, site] = await Promise.all([launch(flags), serve()])))
  afterAll(async () => {
    await browser?.close()
    site?.close()
  })
  return async function visit(hash = '', { url = site.url, elsewhere = url, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 640 },
      serviceWorkers: 'block',
      ...options,
    })
    const faults: string[] = []
    context.on('weberror', (event) => faults.push(event.error().message))
    context.on(
      'request',
      (request) =>
        [url, elsewhere].some((start) => request.url().startsWith(start)) ||
        /^(blob|data):/.test(request.url()) ||
        faults.push(request.url()),
    )
    onTestFinished(async () => {
      await context.close()
      expect(faults).toEqual([])
    })
    const page = await context.newPage()
    await page.goto(url + hash)
    return page
  }
}

export const eventually = (read) => expect.poll(read, { timeout: 30_000 })
export const answerOf = (page) => page.getByRole('region', { name: 'Answer' }).getByRole('heading').textContent()
export const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click()
export const openView = (page, name) => page.getByRole('navigation').getByRole('link', { name }).click()
export const sees = (page, text) => page.getByText(text).first().waitFor()

export async function pick(page, button, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, button)])
  await chooser.setFiles(files)
}

/** Drops files and folders from the disk on the middle of the page. */
export async function drop(page, ...files) {
  await page.locator('main > :not(.notices)').waitFor()
  const session = await page.context().newCDPSession(page)
  const drag = { x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } }
  for (const type of ['dragEnter', 'dragOver', 'drop']) await session.send('Input.dispatchDragEvent', { type, ...drag })
}

export async function answerDialog(page, text) {
  const field = page.getByRole('dialog').locator('input')
  await field.fill(text)
  await field.press('Enter')
}

export async function downloaded(page, button, scope = page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(scope, button)])
  return readFileSync(await download.path())
}

export const OUTLINES = {
  arrow: '-40,-12 5,-12 5,-32 42,0 5,32 5,12 -40,12',
  cross: '-10,-40 10,-40 10,-10 40,-10 40,10 10,10 10,40 -10,40 -10,10 -40,10 -40,-10 -10,-10',
  hook: '-30,-36 -14,-36 -14,18 18,18 18,-4 32,-4 32,34 -30,34',
}

/** Black shapes side by side on white; each `variant` is turned and squeezed differently. */
export function picture(names, variant = 0) {
  const shapes = names.map((name, i) => {
    const transform = `translate(${120 + 240 * i} 120) rotate(${37 * variant}) scale(2 ${2 - 0.08 * (variant % 5)})`
    return `<polygon points="${OUTLINES[name]}" transform="${transform}"/>`
  })
  const svg = `<svg width="${240 * names.length}" height="240">${shapes.join('')}</svg>`
  return sharp(Buffer.from(svg)).flatten({ background: 'white' }).png().toBuffer()
}

/** Writes files into a new folder of this name, which goes when the test ends. */
export async function folderOf(name, files) {
  const root = mkdtempSync(join(tmpdir(), 'shapevote-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name, path)), { recursive: true })
    writeFileSync(join(root, name, path), await content)
  }
  return join(root, name)
}

/** A folder for each label, with this many pictures in each. */
export const examples = (each = 3) =>
  Object.fromEntries(
    Object.keys(OUTLINES).flatMap((name) =>
      Array.from({ length: each }, (_, i) => [`${name}/${i}.png`, picture([name], i)]),
    ),
  )

/** Makes the library "Parts" from nine examples, in the Library view. */
export async function makeLibrary(page, files = examples()) {
  await drop(page, await folderOf('Parts', files))
  await press(page.getByRole('dialog'), 'Create')
  await sees(page, /^Added \d+ shapes/)
}
