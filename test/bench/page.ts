// The built page on the CPU path: bytes before the first answer, and updates while the pen moves.
// npm run build && node scripts/run.js test/bench/page.ts
import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import type { Page } from 'playwright'
import { BUILT_PAGE, launch, matchesOf, serve } from '../e2e/site.ts'

const DRAWING_MS = 5000
/** A common mouse reports 125 times a second. */
const POINTER_MS = 8
const LONG_TASK_MS = 50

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

/** Counts the screen's frames that show a new answer, and notes long tasks. */
function watch(ms: number): Promise<{ updates: number; frames: number; longTasks: number[] }> {
  const tally = { updates: 0, frames: 0, longTasks: [] as number[] }
  const panel = document.querySelector('drawing-panel') as Element & { answer: unknown }
  const observer = new PerformanceObserver((list) =>
    tally.longTasks.push(...list.getEntries().map((task) => task.duration)),
  )
  observer.observe({ type: 'longtask' })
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
  const moveTo = (share: number) => {
    const angle = 2 * Math.PI * share
    const radius = height * (0.3 + 0.12 * Math.cos(5 * angle))
    return page.mouse.move(x + width / 2 + radius * Math.cos(angle), y + height / 2 + radius * Math.sin(angle))
  }
  await moveTo(0)
  await page.mouse.down()
  const start = performance.now()
  const moves: Promise<void>[] = []
  const timer = setInterval(() => moves.push(moveTo((performance.now() - start) / DRAWING_MS)), POINTER_MS)
  const tally = await page.evaluate(watch, DRAWING_MS)
  clearInterval(timer)
  await Promise.all(moves)
  await page.mouse.up()
  return tally
}

const [site, browser] = await Promise.all([serve(), launch()])
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 680 }, serviceWorkers: 'block' })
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
    await page.getByRole('button', { name: 'Example' }).click()
    await matchesOf(page).first().waitFor()
    const { updates, frames, longTasks } = await drawFlower(page)
    const perSecond = (total: number) => ((1000 * total) / DRAWING_MS).toFixed(1)
    const longest = longTasks.length > 0 ? `, the longest ${Math.max(...longTasks)} ms` : ''
    console.log(
      `${method}: ${perSecond(updates)} updates a second in ${perSecond(frames)} frames; ${longTasks.length} main-thread tasks over ${LONG_TASK_MS} ms${longest}`,
    )
  }
} finally {
  await browser.close()
  site.close()
}
