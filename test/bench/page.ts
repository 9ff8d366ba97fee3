// The built page on the CPU path: bytes before the first answer, and updates while the pen moves. Or each everyday
// action on a large library. Or Match on a camera that plays a photo, shaking it a little.
// npm run build && node scripts/run.js test/bench/page.ts [large LIBRARY | camera PHOTO]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { chromium, type Page } from 'playwright'
import sharp from 'sharp'
import { findChromium, QUIET_FLAGS } from '../../scripts/chromium.js'
import { cameraFlags, filmOf } from '../e2e/film.ts'
import { BUILT_PAGE, matchesOf, serve } from '../e2e/site.ts'
import { ms, print } from './report.ts'

const DRAWING_MS = 5000
/** A common mouse reports 125 times a second. */
const POINTER_MS = 8
const LONG_TASK_MS = 50
const PATIENCE_MS = 120_000

/** Resolves with the time at which the first match is listed. */
const firstAnswer = () =>
  new Promise<number>((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('.matches li')) return
      observer.disconnect()
      resolve(Date.now())
    })
    observer.observe(document, { childList: true, subtree: true })
  })

/** Counts the screen's frames that show a new answer. */
function watch(ms: number): Promise<{ updates: number; frames: number }> {
  const tally = { updates: 0, frames: 0 }
  const panel = document.querySelector('drawing-panel') as Element & { answer: unknown }
  const end = performance.now() + ms
  let shown = panel.answer
  return new Promise((resolve) =>
    requestAnimationFrame(function frame(now) {
      tally.frames++
      if (panel.answer !== shown) tally.updates++
      shown = panel.answer
      if (now < end) requestAnimationFrame(frame)
      else resolve(tally)
    }),
  )
}

/** Draws a flower, petal by petal, at the pace of a real mouse: it does not wait for the page. */
async function drawFlower(page: Page) {
  const { x, y, width, height } = (await page.getByLabel('Drawing area').boundingBox())!
  // Straight to the browser: Playwright's own mouse would take a quarter of a core from the page.
  const session = await page.context().newCDPSession(page)
  const send = (type, share: number) => {
    const angle = 2 * Math.PI * share
    const radius = height * (0.3 + 0.12 * Math.cos(5 * angle))
    const place = { x: x + width / 2 + radius * Math.cos(angle), y: y + height / 2 + radius * Math.sin(angle) }
    return session.send('Input.dispatchMouseEvent', { type, button: 'left', clickCount: 1, ...place })
  }
  await send('mousePressed', 0)
  const start = performance.now()
  const moves: Promise<unknown>[] = []
  const timer = setInterval(() => moves.push(send('mouseMoved', (performance.now() - start) / DRAWING_MS)), POINTER_MS)
  const tally = await page.evaluate(watch, DRAWING_MS)
  clearInterval(timer)
  await Promise.all(moves)
  await send('mouseReleased', 1)
  return tally
}

function noteLongTasks() {
  window.longTasks = []
  const note = (list) => window.longTasks.push(...list.getEntries().map((task) => task.duration))
  new PerformanceObserver(note).observe({ type: 'longtask' })
}

/** Those since it was last called. */
async function longTasksOf(page: Page) {
  const tasks = await page.evaluate(() => new Promise(requestAnimationFrame).then(() => window.longTasks.splice(0)))
  const longest = tasks.length > 0 ? `, the longest ${ms(Math.max(...tasks))}` : ''
  return `${tasks.length} main-thread tasks over ${LONG_TASK_MS} ms${longest}`
}

async function timeDrawing(page: Page, name: string) {
  await longTasksOf(page)
  const { updates, frames } = await drawFlower(page)
  const perSecond = (total: number) => ((1000 * total) / DRAWING_MS).toFixed(1)
  print(name, `${perSecond(updates)} updates a second in ${perSecond(frames)} frames`, await longTasksOf(page))
}

async function starter(page: Page) {
  await page.goto(site.url, { waitUntil: 'commit' })
  const answeredAt = await page.evaluate(firstAnswer)
  const early = site.requests.filter(({ at }) => at <= answeredAt).map(({ path }) => path)
  const files = [...new Set(early)].map((path) => `${BUILT_PAGE}${path === '/' ? '/index.html' : path}`)
  const kilobytes = (paths: string[]) =>
    Math.round(paths.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0) / 1000)
  const library = kilobytes(files.filter((path) => path.endsWith('.shapevote')))
  console.log(
    `Before the first answer: ${kilobytes(files)} KB gzipped in ${files.length} files, ${library} KB of it the library`,
  )

  await page.getByText('still loading').waitFor({ state: 'detached' })
  for (const method of ['Cascade', 'SKS']) {
    await page.getByRole('radio', { name: method }).click()
    await page.getByRole('button', { name: 'Clear' }).click()
    // SKS first describes the library, and the old matches stay until it has.
    await matchesOf(page).first().waitFor({ state: 'detached' })
    await page.getByRole('button', { name: 'Example' }).click()
    await matchesOf(page).first().waitFor()
    await timeDrawing(page, method)
  }
}

async function large(page: Page, library: string) {
  // By CSS: a search by role runs on the page's main thread, and would count among its long tasks.
  const press = (hasText) => page.locator('button:not(.tile)', { hasText }).click()
  const sees = (hasText) => page.locator('[role=status]', { hasText }).waitFor()
  const search = page.locator('[type=search]')
  const tiles = page.locator('.tile:has(path[d])')
  const counts = page.locator('.heading p').first()
  async function time(name: string, act: () => Promise<unknown>) {
    await longTasksOf(page)
    const start = performance.now()
    await act()
    print(name, ms(performance.now() - start), await longTasksOf(page))
  }
  /** Until the page shows that the library's counts are other than they were. */
  const change = (name: string, act: () => Promise<unknown>) =>
    time(name, async () => {
      const hasNotText = (await counts.textContent())!
      await act()
      await counts.filter({ hasNotText }).filter({ hasText: 'label' }).waitFor()
    })
  async function answer(button: string, label: string) {
    await press(button)
    await page.locator('dialog input').fill(label)
    await page.keyboard.press('Enter')
  }
  const reload = () => time('reload, until the gallery shows', () => page.reload().then(() => tiles.first().waitFor()))

  await page.goto(`${site.url}#library`)
  await tiles.first().waitFor()
  await time('import, until the gallery shows', async () => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press('Import')])
    await chooser.setFiles(library)
    await sees('Imported')
    await tiles.first().waitFor()
  })
  console.log((await counts.innerText()).trim())
  await reload()
  await time('scroll to 20 places', async () => {
    for (let place = 20; place-- > 0;) {
      const hasNotText = await tiles.first().locator('.small').innerText()
      await page.evaluate((share) => scrollTo(0, share * document.body.scrollHeight), place / 20)
      await tiles
        .first()
        .filter({ hasNotText: new RegExp(`${hasNotText}\\s*$`) })
        .waitFor()
    }
  })
  await time('type a search', async () => {
    await search.pressSequentially((await tiles.first().getAttribute('title'))!)
    await sees(/shapes? found/)
  })
  await search.clear()
  await tiles.nth(1).click()
  await time('relabel one', () => answer('Relabel', 'one').then(() => sees('Relabelled 1 shape')))
  await change('remove one', () => press('Remove'))
  await change('undo that', () => press(/^\s*Undo \w/))
  await time('export', () => Promise.all([page.waitForEvent('download').then((file) => file.path()), press('Export')]))

  await time('first match', async () => {
    await page.locator('nav [href="#match"]').click()
    await matchesOf(page).first().waitFor()
  })
  await timeDrawing(page, 'drawing')
  await time('teach the drawing', () => answer('Teach this', 'flower').then(() => sees('Added to')))

  await page.locator('nav [href="#library"]').click()
  await press('Select all')
  await change('relabel all', () => answer('Relabel', 'all'))
  await change('undo that', () => press(/^\s*Undo \w/))
  await reload()
  await press('Select all')
  await change('remove all', () => press('Remove'))
}

/** The same photo at 640 × 480, from 30 slightly different places. */
async function shakyFilm(photo: string) {
  const wide = await sharp(photo).rotate().resize(660, 500).toBuffer()
  const shift = (i: number, turn: number) => Math.round(10 + 10 * Math.sin((turn * 2 * Math.PI * i) / 30))
  const frame = (_, i: number) => sharp(wide).extract({ left: shift(i, 1), top: shift(i, 2), width: 640, height: 480 })
  return filmOf(Array.from({ length: 30 }, (_, i) => frame(_, i).toBuffer()))
}

async function camera(page: Page) {
  await page.goto(`${site.url}#match`)
  await matchesOf(page).first().waitFor()
  await page.getByRole('button', { name: 'Camera' }).click()
  await page.getByText('frames a second').waitFor()
  await longTasksOf(page)
  const rates: number[] = []
  const labels: string[] = []
  for (let i = 0; i < 20; i++) {
    await page.waitForTimeout(DRAWING_MS / 20)
    rates.push(Number((await page.locator('.hint').innerText()).match(/(\d+) frames/)![1]))
    labels.push(await page.locator('.answer h2').innerText())
  }
  const changes = labels.filter((label, i) => i > 0 && label !== labels[i - 1]).length
  const median = rates.sort((a, b) => a - b)[10]
  print('camera', `${median} frames a second`, `${changes} changes of label`, await longTasksOf(page))
}

const [part = 'starter', file] = process.argv.slice(2)
const site = await serve()
// A profile on disk: a private window keeps its database in memory.
const profile = mkdtempSync(join(tmpdir(), 'shapevote-'))
const film = join(profile, 'camera.mjpeg')
if (part === 'camera') writeFileSync(film, await shakyFilm(file))
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: findChromium(),
  args: [...QUIET_FLAGS, ...(part === 'camera' ? cameraFlags(film) : [])],
  viewport: { width: 1366, height: 680 },
  serviceWorkers: 'block',
})
try {
  browser.setDefaultTimeout(PATIENCE_MS)
  await browser.addInitScript(noteLongTasks)
  await { starter, large, camera }[part](browser.pages()[0], file)
} finally {
  await browser.close()
  site.close()
  rmSync(profile, { recursive: true })
}
