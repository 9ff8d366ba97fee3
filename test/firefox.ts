// Goes through every view of the built page in Firefox: node scripts/run.js test/firefox.ts [cpu | gpu]
// FIREFOX names the program, if it is not `firefox`. Screenshots go to .cache/firefox. The exit status is 1 on any fault.
import { execSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { launch } from 'puppeteer-core'
import sharp from 'sharp'
import { serve, STAR } from './e2e/site.ts'
import { star } from './engine/shapes.ts'

const [backend = 'cpu'] = process.argv.slice(2)
const SHOTS = '.cache/firefox'

const site = await serve()
const browser = await launch({
  browser: 'firefox',
  executablePath: execSync(`command -v ${process.env.FIREFOX ?? 'firefox'}`, { encoding: 'utf8' }).trim(),
  defaultViewport: { width: 1280, height: 800 },
  extraPrefsFirefox: {
    'dom.webgpu.enabled': backend === 'gpu',
    'gfx.webgpu.ignore-blocklist': true,
    // Keeps the browser from calling home.
    'network.dns.disabled': true,
    'network.proxy.type': 0,
  },
})
const page = await browser.newPage()
page.setDefaultTimeout(180_000)
const faults: string[] = []
page.on('pageerror', (error) => faults.push(String(error)))
page.on('console', (message) => ['error', 'warn'].includes(message.type()) && faults.push(message.text()))

const press = (name) =>
  page.locator(`::-p-xpath(//*[self::button or self::label][normalize-space()="${name}"])`).click()
const open = (view) => page.locator(`nav a[href="#${view}"]`).click()
const sees = (pattern, selector = 'body') =>
  page.waitForFunction(
    (source, within) => new RegExp(source).test(document.querySelector(within)?.innerText ?? ''),
    { polling: 200 },
    pattern.source,
    selector,
  )

/** A GPU that fails, or gets a check wrong, hands over to the CPU without an error. */
async function expectBackend() {
  await open('speed')
  await press(backend.toUpperCase())
  await sees(backend === 'gpu' ? /The GPU was chosen/ : /The CPU was chosen/)
  if (/Answers differ/.test(await page.$eval('body', (body) => body.innerText))) throw new Error('The answers differ.')
}

/** Firefox's driver cannot drag from the disk, so the page gets the event that a drop would give. */
const drop = (files) =>
  page.evaluate(
    (contents) => {
      const dataTransfer = new DataTransfer()
      for (const [name, bytes] of contents) dataTransfer.items.add(new File([new Uint8Array(bytes)], name))
      dispatchEvent(new DragEvent('drop', { dataTransfer, cancelable: true }))
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  )

const svgOf = (tips, turn = 0) =>
  `<svg width="300" height="300" viewBox="-150 -150 300 300"><polygon transform="rotate(${turn})" points="${star(tips, 0.45).points.join(' ')}"/></svg>`
const pictureOf = (tips, turn, format) =>
  sharp(Buffer.from(svgOf(tips, turn)))
    .flatten({ background: 'white' })
    .toFormat(format)
    .toBuffer()
const FORMATS = ['png', 'jpeg', 'gif', 'webp', 'avif', 'tiff']

const VISITS = {
  async match() {
    await page.goto(`${site.url}#speed`)
    await sees(backend === 'gpu' ? /Start the race/ : /Time the CPU/)
    await expectBackend()
    await open('match')
    await press('Clear')
    const { x, y, width, height } = await (await page.$('[aria-label="Drawing area"]')).boundingBox()
    const side = Math.min(width, height)
    for (const [i, [u, v]] of STAR.entries()) {
      await page.mouse.move(x + width / 2 + (u - 0.5) * side, y + height / 2 + (v - 0.5) * side)
      if (i === 0) await page.mouse.down()
    }
    await page.mouse.up()
    await sees(/\bstar\b/, '[aria-label=Answer]')
    await press('SKS')
    await sees(/Increment/i)
    await press('Cascade')
  },
  async find() {
    await open('find')
    await sees(/\d+ shapes? found/)
  },
  async trace() {
    await open('trace')
    await sees(/The outline closes/)
  },
  async library() {
    // A new library has a new matcher, and so a new GPU device.
    await expectBackend()
    await open('library')
    await press('New library')
    await page.locator('dialog input').fill('Stars')
    await page.keyboard.press('Enter')
    await sees(/Choose files/)
    const examples = [3, 4, 7].flatMap((tips) => [1, 2].map((i) => [`tips${tips}x-${i}.svg`, svgOf(tips, 20 * i)]))
    await drop(Object.fromEntries(examples))
    await sees(/Added 6 shapes/)
    await press('Check my library')
    await sees(/100 ?%/)
  },
  async batch() {
    await open('batch')
    await sees(/Drop the shapes to classify/)
    const files = FORMATS.map(async (format, i) => [`new.${format}`, await pictureOf(7, 9 * i, format)])
    const whole = await Promise.all(files)
    const cut = whole.map(([name, bytes]) => [`cut-${name}`, bytes.subarray(0, 0.7 * bytes.length)])
    await drop(Object.fromEntries([...whole, ...cut]))
    await sees(/6 files could not be read/)
    await sees(/6 shapes classified/)
    await sees(/(tips7x[^]*){6}/)
  },
  async lab() {
    await open('lab')
    await press('Comparison')
    await press('Compare the methods')
    await sees(/Hausdorff/)
    await page.waitForSelector('.job', { hidden: true })
    await press('Methods')
    await sees(/^(?![^]*Working…)[^]*Neural network/)
  },
  async speed() {
    await open('speed')
    await press(backend === 'gpu' ? 'Start the race' : 'Time the CPU')
    await sees(backend === 'gpu' ? /Answers agree/ : /Time for one query/)
    if (await page.$('.job')) await press('Cancel')
    await open('match')
    await expectBackend()
  },
  async offline() {
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
    site.close()
    await open('library')
    await page.reload()
    await sees(/tips7x/)
  },
}

mkdirSync(SHOTS, { recursive: true })
for (const [name, visit] of Object.entries(VISITS)) {
  await visit().catch((error) => faults.push(String(error)))
  await page.screenshot({ path: `${SHOTS}/${backend}-${name}.png` })
  console.log(`${name}: ${faults.length > 0 ? faults.join('\n') : 'ok'}`)
  if (faults.splice(0).length > 0) process.exitCode = 1
}
console.log(await browser.version())
await browser.close()
site.close()
