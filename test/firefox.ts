// The tour of the built page in Firefox: node scripts/run.js test/firefox.ts [cpu | gpu]
// FIREFOX names the program, if it is not `firefox`.
import { execSync } from 'node:child_process'
import { launch } from 'puppeteer-core'
import { tour } from './tour/tour.ts'

const [backend = 'cpu'] = process.argv.slice(2)

const browser = await launch({
  browser: 'firefox',
  executablePath: execSync(`command -v ${process.env.FIREFOX ?? 'firefox'}`, { encoding: 'utf8' }).trim(),
  defaultViewport: { width: 1280, height: 800 },
  extraPrefsFirefox: {
    'dom.webgpu.enabled': backend === 'gpu',
    'gfx.webgpu.ignore-blocklist': true,
    'media.navigator.streams.fake': true,
    'media.navigator.permission.disabled': true,
    // Keeps the browser from calling home.
    'network.dns.disabled': true,
    'network.proxy.type': 0,
  },
})
const page = await browser.newPage()
const driver = {
  version: await browser.version(),
  goto: (url) => page.goto(url),
  reload: () => page.reload(),
  evaluate: (work, ...args) => page.evaluate(work, ...args),
  screenshot: () => page.screenshot(),
  async drag(places) {
    for (const [i, [x, y]] of places.entries()) {
      await page.mouse.move(x, y)
      if (i === 0) await page.mouse.down()
    }
    await page.mouse.up()
  },
}
await tour('firefox', driver, backend).finally(() => browser.close())
