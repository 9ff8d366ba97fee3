// Find on Chromium's fake camera, on the CPU: node scripts/run.js test/bench/locate-live.ts DATA. Build the page first.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import sharp from 'sharp'
import { QUIET_FLAGS } from '../../scripts/chromium.js'
import { cameraFlags, filmOf } from '../e2e/film.ts'
import { launch, serve } from '../e2e/site.ts'
import { backgrounds, firstOfEachClass } from './clutter-data.ts'
import { clutteredScene } from './clutter.ts'
import { dataFolder } from './data.ts'
import { median, print } from './report.ts'

const SECONDS = 10

const [shapes, photos] = [await firstOfEachClass(dataFolder()), await backgrounds(dataFolder(), true)]
const { picture, truth } = clutteredScene(0, shapes, shapes, photos)
const folder = mkdtempSync(join(tmpdir(), 'shapevote-'))
const film = join(folder, 'camera.mjpeg')
writeFileSync(
  film,
  await filmOf([
    sharp(picture.data, { raw: { ...picture, channels: 4 } })
      .png()
      .toBuffer(),
  ]),
)
const [browser, site] = await Promise.all([launch([...QUIET_FLAGS, ...cameraFlags(film)]), serve()])
const page = await browser.newPage()

async function measure(name) {
  await page.waitForTimeout(2000)
  const longest = page.evaluate(async (ms) => {
    const durations = [0]
    const observer = new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map(({ duration }) => duration)),
    )
    observer.observe({ entryTypes: ['longtask'] })
    await new Promise((resolve) => setTimeout(resolve, ms))
    return Math.max(...durations)
  }, 1000 * SECONDS)
  const rates = []
  for (let i = 0; i < SECONDS; i++) {
    await page.waitForTimeout(1000)
    rates.push(parseInt((await page.getByText(/^Live, at/).innerText()).slice('Live, at'.length)))
  }
  const task = (await longest) ? `longest task ${await longest} ms` : 'no task over 50 ms'
  print(name, `${median(rates)} frames a second`, task, await page.locator('.finds h2').innerText())
}

await page.goto(`${site.url}#find`)
await page
  .getByText(/shapes? found/)
  .first()
  .waitFor()
await page.getByRole('button', { name: 'Camera' }).click()
await page.getByText(/^Live, at/).waitFor()
await page.getByRole('radio', { name: 'Votes' }).click()
await measure('The starter library')

const stage = (await page.locator('.stage .over').boundingBox())!
const [{ x, y, across }] = truth
const corner = (side): [number, number] => [
  stage.x + ((x + side * across) * stage.width) / 640,
  stage.y + ((y + side * across) * stage.height) / 480,
]
await page.mouse.move(...corner(-0.5))
await page.mouse.down()
await page.mouse.move(...corner(0.5), { steps: 2 })
await page.mouse.up()
await measure('A dragged box')
await browser.close()
site.close()
rmSync(folder, { recursive: true })
